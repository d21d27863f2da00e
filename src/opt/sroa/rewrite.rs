//! Replaces the loads and stores of promoted allocas with reads and writes of their cells.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use smallvec::SmallVec;

use super::layout::{Layout, Layouts};
use super::survey::{Address, Survey};
use super::{Field, derives_address, has_byte_lanes};
use crate::analysis::LoopNest;
use crate::ir::{Align, Body, Builder, Flags, GepTerm, Op, Replacements, Type, Types, Value};
use crate::opt::utils::ssa::{SsaForm, Variable, Variables};

/// Also drops the promoted allocas, and all that computes addresses in them.
pub fn replace_accesses(
    body: &mut Body,
    types: &Types,
    nest: &LoopNest,
    survey: &Survey,
    layouts: &Layouts,
    mut variables: Variables,
) {
    let mut replacements = Replacements::default();
    // The variable part of each address, in bytes.
    let mut indices = SecondaryMap::<Value, PackedOption<Value>>::new();
    for &block in nest.cfg.reverse_postorder() {
        let insts = body.take_insts(block);
        let mut b = Builder::new(body, block);
        for inst in insts {
            let op = b.body.op(inst);
            let pointer = match (op, b.body.operands(inst)) {
                (Op::Alloca(..), _) | (_, []) => inst,
                (_, &[first, ..]) => first,
            };
            let promoted =
                survey.addresses[pointer].and_then(|address| Some((address, layouts[address.alloca].as_ref()?)));
            let Some((address, layout)) = promoted else {
                b.keep(inst);
                continue;
            };

            b.span = b.body[inst].span;
            let index = indices[pointer].expand();
            let mut access =
                CellAccess { b: &mut b, types, variables: &mut variables, layout, address, index, first_lane: None };
            match (op, layout) {
                (_, Layout::Unread) => {}
                (Op::Load(_), _) => replacements.insert(inst, access.read(Field { offset: 0, ty: access.b.ty(inst) })),
                (Op::Store(_), _) => access.write(0, access.b.body.operand(inst, 1)),
                (Op::Gep(_), Layout::Vector(..)) => {
                    indices[inst] = add_variable_terms(&mut b, types, inst, index).into()
                }
                _ if derives_address(op) => indices[inst] = index.into(),
                _ => {}
            }
        }
    }
    variables.finish(body, nest, SsaForm::Minimal, replacements);
}

/// Adds the variable terms of a `getelementptr` to `sum`, in bytes.
fn add_variable_terms(b: &mut Builder, types: &Types, gep: Value, mut sum: Option<Value>) -> Option<Value> {
    for term in b.body.gep_terms(gep, types).collect::<Vec<_>>() {
        let GepTerm::Scaled { index, stride } = term else { continue };
        let index = b.sext_or_trunc(index, Type::I32);
        let is_shift = stride.is_power_of_two() && stride < 1 << 31;
        let bytes = if is_shift { b.shl(index, stride.ilog2()) } else { b.mul(index, stride) };
        // With `nsw`, `simplify` cancels this shift against the one that turns bytes back into lanes.
        if b.body[gep].flags.intersects(Flags::INBOUNDS | Flags::NSW) {
            b.body[bytes].flags = Flags::NSW;
        }
        sum = Some(match sum {
            Some(sum) => b.add(sum, bytes),
            None => bytes,
        });
    }
    sum
}

/// A cell that an access touches: a variable, or one lane of a variable that is a vector.
#[derive(Clone, Copy)]
struct CellRef {
    ty: Type,
    variable: Variable,
    lane: Option<Value>,
}

/// One load or store. Offsets count from its address.
struct CellAccess<'a, 'b> {
    b: &'a mut Builder<'b>,
    types: &'a Types,
    variables: &'a mut Variables,
    layout: &'a Layout,
    address: Address,
    /// The variable part of the address, in bytes.
    index: Option<Value>,
    /// In a vector layout, the lane at the address, once it has been computed.
    first_lane: Option<Value>,
}

impl CellAccess<'_, '_> {
    fn read(&mut self, field: Field) -> Value {
        if field.ty.is_aggregate() {
            let mut aggregate = self.b.body.undef(field.ty);
            for (member, index) in field.members(self.types).zip(0..) {
                let member = self.read(member);
                aggregate = self.b.insert_value(aggregate, member, index);
            }
            return aggregate;
        }

        let cells = self.cells_of(field);
        if self.goes_by_lanes(field, &cells) {
            let mut vector = self.b.body.undef(field.ty);
            for (lane, index) in field.lanes().zip(0u32..) {
                let lane = self.read(lane);
                vector = self.b.insert_element(vector, lane, index);
            }
            return vector;
        }

        // The cells are joined into one integer, the first lowest.
        let wide = self.integer_type(field.ty);
        let mut value = self.read_cell(cells[0]);
        let mut position = cells[0].ty.bits();
        for &cell in &cells[1..] {
            let piece = self.read_cell(cell);
            let low = reinterpret(self.b, value, wide);
            let piece = reinterpret(self.b, piece, wide);
            let high = self.b.shl(piece, position);
            value = self.b.or(low, high);
            position += cell.ty.bits();
        }
        reinterpret(self.b, value, field.ty)
    }

    fn write(&mut self, offset: i64, value: Value) {
        let field = Field { offset, ty: self.b.ty(value) };
        if field.ty.is_aggregate() {
            for (member, index) in field.members(self.types).zip(0..) {
                let part = self.b.extract_value(value, index, member.ty);
                self.write(member.offset, part);
            }
            return;
        }

        let cells = self.cells_of(field);
        if self.goes_by_lanes(field, &cells) {
            for (lane, index) in field.lanes().zip(0u32..) {
                let element = self.b.extract_element(value, index);
                self.write(lane.offset, element);
            }
            return;
        }

        // The value is cut up as one integer, the first cell lowest.
        let wide = self.integer_type(field.ty);
        let bits = if cells.len() == 1 { value } else { reinterpret(self.b, value, wide) };
        let mut position = 0u32;
        for cell in cells {
            let piece = if position == 0 { bits } else { self.b.lshr(bits, position) };
            let piece = reinterpret(self.b, piece, cell.ty);
            self.write_cell(cell, piece);
            position += cell.ty.bits();
        }
    }

    /// The integer that takes as many bytes in memory as `ty`.
    fn integer_type(&self, ty: Type) -> Type {
        Type::Int(8 * self.types.store_size(ty) as u32)
    }

    /// The cells that hold a scalar or a vector, in order.
    fn cells_of(&mut self, field: Field) -> SmallVec<[CellRef; 4]> {
        let end = field.end(self.types);
        match *self.layout {
            Layout::Unread => unreachable!("its accesses are dropped"),
            Layout::Cells(ref cells) => {
                let first = cells.partition_point(|cell| cell.offset < self.address.offset + field.offset);
                let touched = cells[first..].iter().take_while(|cell| cell.offset < self.address.offset + end);
                touched.map(|cell| CellRef { ty: cell.ty, variable: cell.variable, lane: None }).collect()
            }
            Layout::Vector(vector, variable) => {
                let lane_size = Align::of((vector.scalar_bits() / 8).into());
                let first = self.first_lane.unwrap_or_else(|| self.compute_first_lane(lane_size));
                self.first_lane = Some(first);
                let mut cells = SmallVec::new();
                for lane in field.offset >> lane_size.log2()..end >> lane_size.log2() {
                    cells.push(CellRef { ty: vector.scalar(), variable, lane: Some(self.b.add(first, lane)) });
                }
                cells
            }
        }
    }

    /// `(index + offset) / lane_size`
    fn compute_first_lane(&mut self, lane_size: Align) -> Value {
        let offset = self.address.offset;
        let shift = lane_size.log2();
        let Some(index) = self.index else { return self.b.int(Type::I32, offset >> shift) };
        if self.address.index_align >= Some(lane_size) {
            let lanes = self.b.ashr(index, shift);
            self.b.add(lanes, offset >> shift)
        } else {
            let bytes = self.b.add(index, offset);
            self.b.ashr(bytes, shift)
        }
    }

    /// Whether a vector is better handled lane by lane than as one integer.
    fn goes_by_lanes(&self, field: Field, cells: &[CellRef]) -> bool {
        let starts_a_cell = |lane: Field| match self.layout {
            Layout::Cells(all) => {
                all.binary_search_by_key(&(self.address.offset + lane.offset), |it| it.offset).is_ok()
            }
            _ => true,
        };
        cells.len() > 1 && has_byte_lanes(field.ty) && field.lanes().all(starts_a_cell)
    }

    fn read_cell(&mut self, cell: CellRef) -> Value {
        let value = self.variables.read(self.b.body, cell.variable, self.b.block);
        match cell.lane {
            Some(lane) => self.b.extract_element(value, lane),
            None => value,
        }
    }

    fn write_cell(&mut self, cell: CellRef, mut value: Value) {
        if let Some(lane) = cell.lane {
            let vector = self.variables.read(self.b.body, cell.variable, self.b.block);
            value = self.b.insert_element(vector, value, lane);
        }
        self.variables.write(cell.variable, self.b.block, value);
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
        bits = b.zext_or_trunc(bits, Type::Int(ty.bits()));
    }
    if ty.is_ptr() {
        bits = b.bitcast(bits, ty.as_int());
        b.inttoptr(bits, ty)
    } else {
        b.bitcast(bits, ty)
    }
}
