//! Calls, and a callable function's own parameters and result. [`crate::abi::calls`] says where each dword goes.

use super::Builder;
use super::memory::MemoryRef;
use crate::abi::Inputs;
use crate::abi::calls::{self, ArgAssigner, ArgLocation};
use crate::dag::inst::Operand;
use crate::dag::memory::Strictness;
use crate::dag::node::{Node, Pieces, Shape, Unit};
use crate::diag::{Error, Result};
use crate::fold::Format;
use crate::ir::{Access, AddrSpace, Align, CallSite, Op, Param, ParamAttrs, Sign, Type, Value};
use crate::isa::{Bank, Reg};
use crate::mir;

/// The most that is copied for one `byval` argument, which bounds the code of a call.
const MAX_BYVAL_BYTES: u64 = 16384;
/// A `byval` argument is copied this many bytes at a time.
const BYVAL_STEP: u32 = 16;
const SLOT_ALIGN: Align = Align::of(4);

/// The memory that a `byval` parameter points to.
struct ByVal {
    size: u32,
    align: Align,
}

/// What a call jumps to.
struct Callee {
    address: Node,
    /// The start-up registers that it may read.
    inputs: Inputs,
}

/// How a parameter is extended to a dword, if it is.
fn extension(param: &Param) -> Option<Sign> {
    match param.ty {
        Type::Int(..32) if param.attrs.contains(ParamAttrs::SIGNEXT) => Some(Sign::Signed),
        Type::Int(..32) if param.attrs.contains(ParamAttrs::ZEROEXT) => Some(Sign::Unsigned),
        _ => None,
    }
}

/// The pieces of a buffer pointer, or of a vector of them, in the order in which they are passed: all descriptors, and
/// then all offsets. Each pointer's own first piece is its offset.
fn buffer_pointer_order(ty: Type) -> impl Iterator<Item = usize> {
    let pieces = 0..ty.bits() as usize / 32;
    let per_pointer = ty.scalar_bits() as usize / 32;
    pieces.clone().filter(move |piece| piece % per_pointer != 0).chain(pieces.step_by(per_pointer))
}

/// Fixes some dwords to the VGPRs from v0 on.
fn in_vgprs(dwords: &[Node]) -> Vec<Operand> {
    (0..).zip(dwords).map(|(index, &dword)| Operand::Fixed(dword, Reg::vgpr(index, 1))).collect()
}

/// Values as the calling convention passes them.
impl Builder<'_, '_> {
    fn encode_argument(&mut self, value: Value, param: &Param) -> Pieces {
        let mut dwords = Pieces::new();
        for (leaf, pieces) in self.leaf_pieces(value) {
            if leaf.ty.space() == Some(AddrSpace::Buffer) {
                dwords.extend(buffer_pointer_order(leaf.ty).map(|piece| pieces[piece]));
                continue;
            }
            if calls::is_packed(leaf.ty, self.dag.target.processor) {
                dwords.extend(self.pack_bits(&pieces, leaf.ty));
                continue;
            }
            for piece in pieces {
                dwords.push(self.encode_piece(piece, leaf.ty.scalar(), extension(param)));
            }
        }
        dwords
    }

    /// Without 16-bit instructions, a 16-bit float is passed as a float.
    fn encode_piece(&mut self, piece: Node, ty: Type, extension: Option<Sign>) -> Node {
        let promotes = !self.dag.target.processor.has_16_bit_insts;
        match (ty, extension) {
            (Type::Int(bits), Some(sign)) => self.resize(&[piece], bits, 32, sign)[0],
            (Type::I1, _) => self.dag.bool_to_int(piece, 1),
            (Type::Half, _) if promotes => self.dag.convert(piece, Format::Half, Format::Single),
            (Type::BFloat, _) if promotes => self.dag.shl(piece, 16),
            _ => piece,
        }
    }

    /// The inverse of [`Builder::encode_argument`].
    fn decode_argument(&mut self, mut dwords: &[Node], ty: Type) -> Pieces {
        let processor = self.dag.target.processor;
        let mut pieces = Pieces::new();
        for leaf in self.leaves(ty) {
            let count = calls::dwords(leaf.ty, self.types, processor) as usize;
            let own = dwords.split_off(..count).expect("enough dwords");
            if leaf.ty.space() == Some(AddrSpace::Buffer) {
                let mut sorted = Pieces::from_slice(own);
                for (piece, &dword) in buffer_pointer_order(leaf.ty).zip(own) {
                    sorted[piece] = dword;
                }
                pieces.extend(sorted);
                continue;
            }
            if calls::is_packed(leaf.ty, processor) {
                pieces.extend(self.unpack_bits(own, leaf.ty));
                continue;
            }
            for &dword in own {
                pieces.push(self.decode_piece(dword, leaf.ty.scalar()));
            }
        }
        pieces
    }

    fn decode_piece(&mut self, dword: Node, ty: Type) -> Node {
        let promotes = !self.dag.target.processor.has_16_bit_insts;
        match ty {
            Type::I1 => self.dag.test_bits(dword, 1),
            Type::Half if promotes => self.dag.convert(dword, Format::Single, Format::Half),
            Type::BFloat if promotes => self.dag.lshr(dword, 16),
            _ => dword,
        }
    }

    fn byval(&self, param: &Param) -> Result<ByVal> {
        let size = self.types.size(param.pointee);
        if size > MAX_BYVAL_BYTES {
            return Err(Error::plain(format!("a 'byval' argument is past the limit of {MAX_BYVAL_BYTES} bytes")));
        }
        Ok(ByVal { size: size as u32, align: param.align.unwrap_or(self.types.align(param.pointee)) })
    }
}

/// The callee's side.
impl Builder<'_, '_> {
    pub(super) fn receive_parameters(&mut self) -> Result<()> {
        let mut assigner = ArgAssigner::new(self.function.result.ty, self.types, self.dag.target.processor);
        if assigner.result_in_memory {
            self.result_pointer = Some(self.live_in(Reg::vgpr(0, 1)));
        }

        for (&arg, param) in self.body.args.iter().zip(&self.function.params) {
            let pieces = if param.attrs.contains(ParamAttrs::BYVAL) {
                self.receive_byval(param, &mut assigner)?
            } else {
                self.receive_value(arg, param, &mut assigner)
            };
            self.define(arg, &pieces);
            self.charge_for_work(self.function.span)?;
        }

        // The arguments on the stack are the start of the frame.
        self.stack_object(assigner.stack.into(), SLOT_ALIGN)?;
        Ok(())
    }

    fn receive_byval(&mut self, param: &Param, assigner: &mut ArgAssigner) -> Result<Pieces> {
        if param.ty != Type::Ptr(AddrSpace::Private) {
            return Err(Error::plain("a 'byval' parameter must point to private memory (address space 5)"));
        }
        let ByVal { size, align } = self.byval(param)?;
        let address = self.frame_address(assigner.bytes(size, align));
        Ok(Pieces::from_slice(&[address]))
    }

    fn receive_value(&mut self, arg: Value, param: &Param, assigner: &mut ArgAssigner) -> Pieces {
        let mut dwords = Pieces::new();
        for _ in 0..calls::dwords(param.ty, self.types, self.dag.target.processor) {
            dwords.push(match assigner.dword(param) {
                ArgLocation::Reg(reg) => self.live_in(reg),
                ArgLocation::Stack(offset) => {
                    let slot = MemoryRef::private(self.frame_address(offset), SLOT_ALIGN, Strictness::Invariant);
                    let dword = self.load(slot, 0, Type::I32)[0];
                    if self.is_uniform(arg) { self.dag.scalar_copy(dword) } else { dword }
                }
            });
        }
        self.decode_argument(&dwords, param.ty)
    }

    /// A kernel needs nothing here, since its last block ends the wave.
    pub(super) fn return_from_function(&mut self, inst: Value) {
        if self.function.is_kernel() {
            return;
        }
        let mut results = Pieces::new();
        if let &[value] = self.body.operands(inst) {
            match self.result_pointer {
                Some(pointer) => self.store_value(MemoryRef::private(pointer, SLOT_ALIGN, Strictness::Plain), value),
                None => results = self.encode_argument(value, &self.function.result),
            }
        }
        self.dag.add_ordered_pseudo(mir::Op::Return, &[], &in_vgprs(&results));
    }
}

/// The caller's side.
impl Builder<'_, '_> {
    pub(super) fn call(&mut self, inst: Value, site: &CallSite) -> Result<Pieces> {
        let processor = self.dag.target.processor;
        let ty = self.body.ty(inst);
        let callee = self.callee(inst)?;
        let mut sources = vec![Operand::InBank(callee.address, Bank::Scalar)];

        let mut assigner = ArgAssigner::new(ty, self.types, processor);
        let mut result_pointer = None;
        if assigner.result_in_memory {
            let pointer = self.stack_object(self.types.size(ty), self.types.align(ty).max(SLOT_ALIGN))?;
            sources.extend(in_vgprs(&[pointer]));
            result_pointer = Some(pointer);
        }
        self.pass_arguments(inst, site, &mut assigner, &mut sources)?;
        self.pass_inputs(callee.inputs, &mut sources);

        let mut results = Pieces::new();
        if result_pointer.is_none() {
            for _ in 0..calls::dwords(ty, self.types, processor) {
                results.push(self.dag.temporary(Shape::DWORD, Unit::Vector));
            }
        }
        self.dag.add_ordered_pseudo(mir::Op::Call, &in_vgprs(&results), &sources);
        self.versions.write_all();

        Ok(match result_pointer {
            Some(pointer) => self.load_value(MemoryRef::private(pointer, SLOT_ALIGN, Strictness::Plain), ty),
            None => self.decode_argument(&results, ty),
        })
    }

    fn callee(&mut self, call: Value) -> Result<Callee> {
        let (pointer, inputs) = if let Op::Call(id, _) = self.body.op(call) {
            let function = &self.context.module.functions[id];
            if function.is_kernel() || function.variadic {
                let name = &function.name;
                return Err(Error::plain(format!("'{name}' is a kernel or variadic, so it cannot be called")));
            }
            (self.callee_address(id), self.context.usages[id].inputs)
        } else {
            let pointer = *self.body.operands(call).last().expect("a callee");
            (self.pieces(pointer), Inputs::of_unknown(None))
        };
        let address = self.dag.resize(&pointer, 32 * pointer.len() as u32, 2, Sign::Unsigned);
        Ok(Callee { address: self.dag.tuple(&address), inputs })
    }

    /// Stores the arguments that go on the stack, and adds the others to `sources`.
    fn pass_arguments(
        &mut self,
        call: Value,
        site: &CallSite,
        assigner: &mut ArgAssigner,
        sources: &mut Vec<Operand>,
    ) -> Result<()> {
        let stack = MemoryRef::private(self.outgoing_arguments(), Align::of(calls::STACK_ALIGN), Strictness::Volatile);
        for (&arg, param) in self.body.operands(call).iter().zip(&site.params) {
            self.charge_for_work(self.body[call].span)?;
            if param.attrs.contains(ParamAttrs::BYVAL) {
                let ByVal { size, align } = self.byval(param)?;
                let source = self.memory_ref(call, arg, Access::plain(align))?;
                self.copy_bytes(source, stack, assigner.bytes(size, align), size);
                continue;
            }
            for dword in self.encode_argument(arg, param) {
                match assigner.dword(param) {
                    ArgLocation::Reg(reg) => sources.push(Operand::Fixed(dword, reg)),
                    ArgLocation::Stack(offset) => self.store(stack, offset.into(), Type::I32, &[dword]),
                }
            }
        }
        Ok(())
    }

    fn copy_bytes(&mut self, from: MemoryRef, to: MemoryRef, to_offset: u32, size: u32) {
        for offset in (0..size).step_by(BYVAL_STEP as usize) {
            let ty = Type::Int(8 * (size - offset).min(BYVAL_STEP));
            let pieces = self.load(from, offset.into(), ty);
            self.store(to, (to_offset + offset).into(), ty, &pieces);
        }
    }

    /// Passes on the start-up registers that a callee wants.
    fn pass_inputs(&mut self, wanted: Inputs, sources: &mut Vec<Operand>) {
        let architected =
            if self.dag.target.processor.has_architected_sgprs { Inputs::ALL_GROUPS } else { Inputs::empty() };
        for (input, reg) in Inputs::PASSED {
            if (wanted - architected).contains(input) {
                sources.push(Operand::Fixed(self.input(input), reg));
            }
        }
        if wanted.has_items() {
            sources.push(Operand::Fixed(self.packed_work_item_ids(wanted), Inputs::PASSED_ITEMS));
        }
    }
}
