//! Calls, and a callable function's own parameters and result.

use super::Builder;
use super::memory::Place as Memory;
use crate::abi::Inputs;
use crate::abi::calls::{self, Place, Places};
use crate::dag::machine::{Machine, Operand};
use crate::dag::node::{Kind, Node, Order, Pieces, Shift, Unit};
use crate::diag::{Error, Result};
use crate::fold::Format;
use crate::ir::{Access, AddrSpace, Align, CallSite, Op, Param, ParamAttrs, Type, Value};
use crate::isa::Reg;
use crate::mir::{self, Effect};

/// The most that is copied for one `byval` argument, which bounds the code of a call.
const MAX_BYVAL_BYTES: u64 = 16384;
const SLOT: Align = Align::of(4);

/// Whether a parameter is extended to a dword, and by its sign.
fn extension(param: &Param) -> Option<bool> {
    let is_extended = param.attrs.intersects(ParamAttrs::ZEROEXT | ParamAttrs::SIGNEXT);
    (is_extended && matches!(param.ty, Type::Int(..32))).then_some(param.attrs.contains(ParamAttrs::SIGNEXT))
}

fn in_vgprs(dwords: &[Node]) -> Vec<Operand> {
    (0..).zip(dwords).map(|(index, &dword)| Operand::Fixed(dword, Reg::vgpr(index, 1))).collect()
}

impl Builder<'_, '_> {
    /// The dwords in which a value is passed. Without 16-bit instructions, a 16-bit float goes as a float.
    fn encode(&mut self, value: Value, param: &Param) -> Pieces {
        let (processor, mut dwords) = (self.dag.target.processor, Pieces::new());
        for (leaf, _, pieces) in self.leaf_pieces(value) {
            if calls::is_packed(leaf, processor) {
                dwords.extend(self.pack_bits(&pieces, leaf));
                continue;
            }
            dwords.extend(pieces.into_iter().map(|piece| match (leaf.scalar(), extension(param)) {
                (Type::Int(bits), Some(signed)) => self.resize(&[piece], bits, 32, signed)[0],
                (Type::I1, _) => self.dag.bool_to_int(piece, 1),
                (Type::Half, _) if !processor.has_16_bit_insts => self.dag.convert(piece, Format::Half, Format::Single),
                (Type::BFloat, _) if !processor.has_16_bit_insts => self.dag.shift_by(Shift::Left, piece, 16),
                _ => piece,
            }));
        }
        dwords
    }

    /// The inverse of [`Builder::encode`].
    fn decode(&mut self, mut dwords: &[Node], ty: Type) -> Pieces {
        let (processor, mut pieces) = (self.dag.target.processor, Pieces::new());
        for (leaf, _) in self.leaves(ty) {
            let own = dwords.split_off(..calls::dwords(leaf, self.types, processor) as usize).expect("enough dwords");
            if calls::is_packed(leaf, processor) {
                pieces.extend(self.unpack_bits(own, leaf));
                continue;
            }
            pieces.extend(own.iter().map(|&dword| match leaf.scalar() {
                Type::I1 => self.dag.int_to_bool(dword),
                Type::Half if !processor.has_16_bit_insts => self.dag.convert(dword, Format::Single, Format::Half),
                Type::BFloat if !processor.has_16_bit_insts => self.dag.shift_by(Shift::Logical, dword, 16),
                _ => dword,
            }));
        }
        pieces
    }

    fn byval_layout(&self, param: &Param) -> Result<(u32, Align)> {
        let size = self.types.size(param.pointee);
        if size > MAX_BYVAL_BYTES {
            return Err(Error::plain(format!("a 'byval' argument is past the limit of {MAX_BYVAL_BYTES} bytes")));
        }
        Ok((size as u32, param.align.unwrap_or(self.types.align(param.pointee))))
    }

    pub(super) fn receive_parameters(&mut self) -> Result<()> {
        let processor = self.dag.target.processor;
        let mut places = Places::new(self.function.result.ty, self.types, processor);
        self.result_pointer = places.result_in_memory.then(|| self.incoming(Reg::vgpr(0, 1)));
        for (&arg, param) in self.body.args.iter().zip(&self.function.params) {
            if param.attrs.contains(ParamAttrs::BYVAL) {
                if param.ty != Type::Ptr(AddrSpace::Private) {
                    return Err(Error::plain("a 'byval' parameter must point to private memory (address space 5)"));
                }
                let (size, align) = self.byval_layout(param)?;
                let address = self.frame_address(places.bytes(size, align));
                self.define(arg, &[address]);
                continue;
            }
            let count = calls::dwords(param.ty, self.types, processor);
            let receive = |_| match places.dword(param) {
                Place::Reg(reg) => self.incoming(reg),
                Place::Stack(offset) => {
                    let address = self.frame_address(offset);
                    let dword = self.load(Memory::private(address, SLOT, Order::Invariant), 0, Type::I32)[0];
                    if self.is_uniform(arg) { self.dag.scalar_copy(dword) } else { dword }
                }
            };
            let dwords: Pieces = (0..count).map(receive).collect();
            let pieces = self.decode(&dwords, param.ty);
            self.define(arg, &pieces);
            self.charge_for_work(self.function.span)?;
        }
        self.stack_object(places.stack.into(), SLOT).map(drop)
    }

    pub(super) fn leave(&mut self, inst: Value) {
        if self.function.is_kernel() {
            return;
        }
        let mut results = Pieces::new();
        match (self.body.operands(inst), self.result_pointer) {
            (&[value], Some(pointer)) => self.store_value(Memory::private(pointer, SLOT, Order::Plain), value),
            (&[value], None) => results = self.encode(value, &self.function.result),
            _ => {}
        }
        self.dag.selected(Machine::pseudo(mir::Op::Return, &[], &in_vgprs(&results)).with_effect(Effect::Ordered));
    }

    pub(super) fn call(&mut self, inst: Value, site: &CallSite) -> Result<Pieces> {
        let (processor, ty) = (self.dag.target.processor, self.body.ty(inst));
        let (target, wanted) = match self.body.op(inst) {
            Op::Call(callee, _) => {
                let function = &self.context.module.functions[callee];
                if function.is_kernel() || function.variadic {
                    return Err(Error::plain(format!(
                        "'{}' is a kernel or variadic, so it cannot be called",
                        function.name
                    )));
                }
                (self.callee_address(callee), self.context.usages[callee].inputs)
            }
            _ => (self.pieces(*self.body.operands(inst).last().expect("a callee")), Inputs::of_unknown(None)),
        };
        let target = self.dag.resize(&target, 32 * target.len() as u32, 2, false);
        let mut sources = vec![Operand::Banked(self.dag.tuple(&target), mir::Bank::Scalar)];

        let mut places = Places::new(ty, self.types, processor);
        let result_pointer = places
            .result_in_memory
            .then(|| self.stack_object(self.types.size(ty), self.types.align(ty).max(SLOT)))
            .transpose()?;
        sources.extend(in_vgprs(result_pointer.as_slice()));
        let outgoing = Memory::private(self.outgoing_arguments(), Align::of(calls::STACK_ALIGN), Order::Volatile);
        for (&arg, param) in self.body.operands(inst).iter().zip(&site.params) {
            self.charge_for_work(self.body[inst].span)?;
            if param.attrs.contains(ParamAttrs::BYVAL) {
                let (size, align) = self.byval_layout(param)?;
                let (source, start) = (self.place(inst, arg, Access::plain(align))?, places.bytes(size, align));
                for offset in (0..size).step_by(16) {
                    let ty = Type::Int(8 * (size - offset).min(16));
                    let pieces = self.load(source, offset.into(), ty);
                    self.store(outgoing, (start + offset).into(), ty, &pieces);
                }
                continue;
            }
            for dword in self.encode(arg, param) {
                match places.dword(param) {
                    Place::Reg(reg) => sources.push(Operand::Fixed(dword, reg)),
                    Place::Stack(offset) => self.store(outgoing, offset.into(), Type::I32, &[dword]),
                }
            }
        }
        for (input, reg) in Inputs::PASSED.into_iter().filter(|row| wanted.contains(row.0)) {
            sources.push(Operand::Fixed(self.input(input), reg));
        }
        if wanted.has_items() {
            sources.push(Operand::Fixed(self.packed_work_items(wanted), Inputs::PASSED_ITEMS));
        }

        let count = if result_pointer.is_some() { 0 } else { calls::dwords(ty, self.types, processor) };
        let results: Pieces = (0..count).map(|_| self.dag.temporary(Kind::DWORD, Unit::Vector)).collect();
        self.dag.selected(Machine::pseudo(mir::Op::Call, &in_vgprs(&results), &sources).with_effect(Effect::Ordered));
        self.versions.write_all();
        Ok(match result_pointer {
            Some(pointer) => self.load_value(Memory::private(pointer, SLOT, Order::Plain), ty),
            None => self.decode(&results, ty),
        })
    }
}
