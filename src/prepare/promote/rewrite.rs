//! Replaces the loads and stores of promoted allocas with reads and writes of their cells.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use smallvec::SmallVec;

use super::layout::{Layout, Layouts};
use super::survey::{Address, Survey};
use super::{derives_address, has_byte_lanes, lanes};
use crate::ir::{Align, Body, Builder, Flags, GepStep, Op, Replacements, Type, Types, Value};
use crate::prepare::flow::Flow;
use crate::prepare::ssa::{self, Variable, Variables};

pub fn run(body: &mut Body, types: &Types, flow: &Flow, survey: &Survey, layouts: &Layouts, mut variables: Variables) {
    let mut replacements = Replacements::default();
    // The variable part of each address, in bytes.
    let mut indices = SecondaryMap::<Value, PackedOption<Value>>::new();
    for &block in flow.cfg.reverse_postorder() {
        let insts = body.take_insts(block);
        let mut b = Builder::new(body, block);
        for inst in insts {
            let op = b.body.op(inst);
            let pointer =
                if matches!(op, Op::Alloca(..)) { Some(inst) } else { b.body.operands(inst).first().copied() };
            let promoted = pointer.and_then(|pointer| {
                let address = survey.addresses[pointer]?;
                Some((address, layouts[address.slot].as_ref()?, indices[pointer].expand()))
            });
            let Some((address, layout, index)) = promoted else {
                b.keep(inst);
                continue;
            };
            b.span = b.body[inst].span;
            let mut access =
                Access { b: &mut b, types, variables: &mut variables, layout, address, index, first_lane: None };
            match (op, layout) {
                (_, Layout::Unread) => {}
                (Op::Load(_), _) => replacements.insert(inst, access.read(0, access.b.ty(inst))),
                (Op::Store(_), _) => access.write(0, access.b.body.operand(inst, 1)),
                (Op::Gep(_), Layout::Vector(..)) => indices[inst] = add_indices(&mut b, types, inst, index).into(),
                _ if derives_address(op) => indices[inst] = index.into(),
                _ => {}
            }
        }
    }
    variables.finish(body, flow, ssa::Form::Minimal, replacements);
}

/// Adds the variable steps of a `getelementptr` to `sum`.
fn add_indices(b: &mut Builder, types: &Types, gep: Value, mut sum: Option<Value>) -> Option<Value> {
    for step in b.body.gep_steps(gep, types).collect::<Vec<_>>() {
        if let GepStep::Scaled(index, stride) = step
            && b.body.signed_int(index).is_none()
        {
            let index = b.resize(index, Type::I32, true);
            let is_shift = stride.is_power_of_two() && stride < 1 << 31;
            let bytes = if is_shift { b.shl(index, stride.ilog2()) } else { b.mul(index, stride) };
            if b.body[gep].flags.intersects(Flags::INBOUNDS | Flags::NSW) {
                b.body[bytes].flags = Flags::NSW;
            }
            sum = Some(sum.map_or(bytes, |sum| b.add(sum, bytes)));
        }
    }
    sum
}

/// One cell of an access: its type, its variable, and its lane if that is a vector.
type Part = (Type, Variable, Option<Value>);

/// One load or store. Offsets count from its address.
struct Access<'a, 'b> {
    b: &'a mut Builder<'b>,
    types: &'a Types,
    variables: &'a mut Variables,
    layout: &'a Layout,
    address: Address,
    index: Option<Value>,
    first_lane: Option<Value>,
}

impl Access<'_, '_> {
    fn parts(&mut self, offset: i64, ty: Type) -> SmallVec<[Part; 4]> {
        let (start, size) = (self.address.offset + offset, self.types.store_size(ty) as i64);
        match *self.layout {
            Layout::Unread => unreachable!("its accesses are dropped"),
            Layout::Cells(ref cells) => {
                let from_start = cells[cells.partition_point(|cell| cell.offset < start)..].iter();
                from_start
                    .take_while(|cell| cell.offset < start + size)
                    .map(|cell| (cell.ty, cell.variable, None))
                    .collect()
            }
            Layout::Vector(vector, variable) => {
                let unit = Align::of((vector.scalar_bits() / 8).into());
                let first = self.first_lane.unwrap_or_else(|| self.first_lane(unit));
                self.first_lane = Some(first);
                let lane = |lane: i64| (vector.scalar(), variable, Some(self.b.add(first, lane)));
                (offset >> unit.log2()..(offset + size) >> unit.log2()).map(lane).collect()
            }
        }
    }

    fn first_lane(&mut self, unit: Align) -> Value {
        let (offset, shift) = (self.address.offset, unit.log2());
        let Some(bytes) = self.index else { return self.b.int(Type::I32, offset >> shift) };
        if self.address.variable >= Some(unit) {
            let lanes = self.b.ashr(bytes, shift);
            self.b.add(lanes, offset >> shift)
        } else {
            let bytes = self.b.add(bytes, offset);
            self.b.ashr(bytes, shift)
        }
    }

    /// Whether a vector is better handled lane by lane than as one integer.
    fn goes_by_lanes(&self, offset: i64, ty: Type, parts: &[Part]) -> bool {
        let starts_cell = |(at, _): (i64, Type)| match self.layout {
            Layout::Cells(cells) => cells.binary_search_by_key(&(self.address.offset + at), |cell| cell.offset).is_ok(),
            _ => true,
        };
        parts.len() > 1 && has_byte_lanes(ty) && lanes(offset, ty).all(starts_cell)
    }

    fn read(&mut self, offset: i64, ty: Type) -> Value {
        if ty.is_aggregate() {
            let types = self.types;
            let members = types.members(ty).take_while(|_| types.size(ty) > 0).zip(0..);
            return members.fold(self.b.body.undef(ty), |whole, ((member, at), index)| {
                let member = self.read(offset + at as i64, member);
                self.b.insert_value(whole, member, index)
            });
        }
        let parts = self.parts(offset, ty);
        if self.goes_by_lanes(offset, ty, &parts) {
            return lanes(offset, ty).zip(0u32..).fold(self.b.body.undef(ty), |whole, ((at, lane), index)| {
                let lane = self.read(at, lane);
                self.b.insert_element(whole, lane, index)
            });
        }
        let wide = Type::Int(8 * self.types.store_size(ty) as u32);
        let mut value = self.get(parts[0]);
        let mut position = parts[0].0.bits();
        for &part in &parts[1..] {
            let piece = self.get(part);
            let [low, piece] = [value, piece].map(|bits| reinterpret(self.b, bits, wide));
            let high = self.b.shl(piece, position);
            value = self.b.or(low, high);
            position += part.0.bits();
        }
        reinterpret(self.b, value, ty)
    }

    fn write(&mut self, offset: i64, value: Value) {
        let (ty, types) = (self.b.ty(value), self.types);
        if ty.is_aggregate() {
            for ((member, at), index) in types.members(ty).take_while(|_| types.size(ty) > 0).zip(0..) {
                let member = self.b.extract_value(value, index, member);
                self.write(offset + at as i64, member);
            }
            return;
        }
        let parts = self.parts(offset, ty);
        if self.goes_by_lanes(offset, ty, &parts) {
            for ((at, _), index) in lanes(offset, ty).zip(0u32..) {
                let lane = self.b.extract_element(value, index);
                self.write(at, lane);
            }
            return;
        }
        let wide = Type::Int(8 * types.store_size(ty) as u32);
        let bits = if parts.len() == 1 { value } else { reinterpret(self.b, value, wide) };
        let mut position = 0u32;
        for part in parts {
            let piece = if position == 0 { bits } else { self.b.lshr(bits, position) };
            let piece = reinterpret(self.b, piece, part.0);
            self.set(part, piece);
            position += part.0.bits();
        }
    }

    fn get(&mut self, (_, variable, lane): Part) -> Value {
        let value = self.variables.read(self.b.body, variable, self.b.block);
        lane.map_or(value, |lane| self.b.extract_element(value, lane))
    }

    fn set(&mut self, (_, variable, lane): Part, mut value: Value) {
        if let Some(lane) = lane {
            let vector = self.variables.read(self.b.body, variable, self.b.block);
            value = self.b.insert_element(vector, value, lane);
        }
        self.variables.write(variable, self.b.block, value);
    }
}

/// The value of another type that has the same low bits, and zeros above.
fn reinterpret(b: &mut Builder, value: Value, ty: Type) -> Value {
    let from = b.ty(value);
    if from == ty {
        return value;
    }
    let mut bits = if from.is_ptr() { b.ptrtoint(value, from.as_int()) } else { value };
    if from.bits() != ty.bits() {
        bits = b.bitcast(bits, Type::Int(from.bits()));
        bits = b.resize(bits, Type::Int(ty.bits()), false);
    }
    bits = b.bitcast(bits, if ty.is_ptr() { ty.as_int() } else { ty });
    b.inttoptr(bits, ty)
}
