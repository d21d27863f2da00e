//! Addresses of symbols, stack objects and elements. Constants are kept outermost, where an access can take them.

use smallvec::smallvec;

use super::Builder;
use crate::abi::calls::{FRAME_POINTER, STACK_ALIGN, STACK_POINTER};
use crate::dag::machine::{Machine, Operand};
use crate::dag::node::{Kind, Node, Op as Do, Pieces, Unit};
use crate::diag::{Error, Result};
use crate::ir::{AddrSpace, Align, Block, Flags, GepStep, Op, Symbol, Type, Value};
use crate::isa::{Condition, Number, Opcode, Processor};
use crate::mir::Effect;

const MAX_FRAME_BYTES: u64 = Processor::MAX_SCRATCH_BYTES as u64;
/// How deep an index is searched for a constant term.
const PEEL_DEPTH: u32 = 4;

/// How an index was widened on its way to the pointer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extension {
    None,
    Zero,
    Sign,
}

impl Builder<'_, '_> {
    pub(super) fn symbol_address(&mut self, symbol: Symbol) -> Pieces {
        let module = self.context.module;
        let space = if let Symbol::Global(id) = symbol { module.globals[id].space } else { AddrSpace::Flat };
        if let (Symbol::Global(id), AddrSpace::Local) = (symbol, space) {
            return smallvec![self.dag.int(self.context.lds.address(self.context.id, id))];
        }
        let (symbol, slot) = (self.context.symbol_of)(symbol);
        let address = self.dag.intern(Do::Address { symbol, slot }, &[], Kind::PAIR, Unit::Scalar);
        let mut pieces = if slot { self.load_constant(address, 0, Type::I64) } else { self.dag.parts(address) };
        pieces.truncate(space.pointer_bits() as usize / 32);
        pieces
    }

    /// The private address of a byte of this function's frame.
    pub(super) fn frame_address(&mut self, offset: u32) -> Node {
        if self.function.is_kernel() {
            return self.dag.int(offset);
        }
        let pointer = if self.mir.frame.moves_stack() { FRAME_POINTER } else { STACK_POINTER };
        let base = self.dag.intern(Do::Stack(pointer), &[], Kind::DWORD, Unit::Scalar);
        self.dag.add_const(base, offset)
    }

    /// The private address at which the stack ends at this point.
    pub(super) fn stack_top(&mut self) -> Node {
        if !self.mir.frame.moves_stack() {
            return self.frame_address(0);
        }
        self.dag.fresh(Do::Stack(STACK_POINTER), &[], Kind::DWORD, Unit::Scalar)
    }

    /// The stack pointer counts the bytes of all lanes.
    pub(super) fn set_stack_top(&mut self, top: Node) {
        let sources = [self.dag.scalar_copy(top).into(), Operand::Imm(Processor::WAVE_SIZE.ilog2().into())];
        self.dag.selected(
            Machine::new(Opcode::s_lshl_b32, &[Operand::Physical(STACK_POINTER)], &sources)
                .with_effect(Effect::Ordered),
        );
    }

    /// Takes room in the frame. A callable function's frame is only so aligned, and more is found at run time.
    pub(super) fn stack_object(&mut self, size: u64, align: Align) -> Result<Node> {
        let slack = if self.function.is_kernel() { 0 } else { align.bytes().saturating_sub(STACK_ALIGN) };
        let offset = Align::of(align.bytes() - slack).round_up(self.mir.frame.size.into());
        let end = offset.saturating_add(slack).saturating_add(size);
        if end > MAX_FRAME_BYTES {
            return Err(Error::plain(format!(
                "the stack frame is past the limit of {MAX_FRAME_BYTES} bytes of scratch for each lane"
            )));
        }
        self.mir.frame.size = end.next_multiple_of(4) as u32;
        let address = self.frame_address((offset + slack) as u32);
        Ok(if slack == 0 { address } else { self.dag.mask(address, (align.bytes() as u32).wrapping_neg()) })
    }

    pub(super) fn alloca(&mut self, inst: Value, object: Type, align: Align) -> Result<Node> {
        let (count, size) = (self.body.operand(inst, 0), self.types.size(object));
        if let Some(count) = self.body.int(count).filter(|_| self.dag.block == Block::ENTRY) {
            return self
                .stack_object(size.saturating_mul(count.try_into().unwrap_or(u64::MAX)), align.max(Align::of(4)));
        }
        let (elements, size) = (self.index(count, 0, 32, false), self.dag.int(size as u32));
        let bytes = self.dag.mul(elements, size);
        let bytes = if self.is_uniform(count) { bytes } else { self.wave_bound(bytes) };
        let round_up = |this: &mut Self, address, align: u64| {
            let past = this.dag.add_const(address, (align - 1) as u32);
            this.dag.mask(past, (align as u32).wrapping_neg())
        };
        let top = self.stack_top();
        let address = round_up(self, top, align.bytes());
        let end = self.dag.add(address, bytes);
        let end = round_up(self, end, STACK_ALIGN);
        self.set_stack_top(end);
        Ok(address)
    }

    /// A uniform size that is no less than any lane's: the union of their bits.
    fn wave_bound(&mut self, size: Node) -> Node {
        let (mut bound, none) = (self.dag.int(0), self.dag.int64(0));
        for bit in (0..=MAX_FRAME_BYTES.ilog2()).map(|position| 1 << position) {
            let own = self.dag.mask(size, bit);
            let is_set = self.dag.compare_with(Condition::Lg, Number::U32, own, 0);
            let lanes = self.ballot(is_set);
            let in_any = self.dag.compare(Condition::Lg, Number::U64, lanes, none);
            let bit = self.dag.bool_to_int(in_any, bit);
            bound = self.dag.or(bound, bit);
        }
        bound
    }

    pub(super) fn element_address(&mut self, inst: Value) -> Pieces {
        let ty = self.body.ty(inst);
        let (bits, bases) = (ty.scalar_bits(), self.pieces(self.body.operand(inst, 0)));
        let mut result = Pieces::new();
        for (lane, base) in bases.chunks(bits as usize / 32).cycle().take(ty.lanes() as usize).enumerate() {
            let base = self.dag.tuple(base);
            let (mut address, mut offset) = self.dag.split_offset(base);
            for step in self.body.gep_steps(inst, self.types) {
                let (variable, constant) = match step {
                    GepStep::Field(field) => (None, field as i64),
                    GepStep::Scaled(index, stride) => self.term(index, lane, bits, stride as i64),
                };
                offset = offset.wrapping_add(constant);
                address = match variable {
                    Some(term) if bits == 64 => self.dag.add_to_pointer(address, term),
                    Some(term) => self.dag.add(address, term),
                    None => address,
                };
            }
            let address = self.dag.offset(address, offset);
            result.extend(self.dag.parts(address));
        }
        result
    }

    /// An index times its stride, as a variable and a constant.
    fn term(&mut self, index: Value, lane: usize, bits: u32, stride: i64) -> (Option<Node>, i64) {
        if let Some(constant) = self.body.signed_int(index) {
            return (None, stride.wrapping_mul(constant as i64));
        }
        let extension = if self.body.ty(index).scalar_bits() < bits { Extension::Sign } else { Extension::None };
        let peeled = self.peel(index, bits, extension, PEEL_DEPTH);
        let (variable, constant) = peeled.unwrap_or_else(|| (self.index(index, lane, bits, true), 0));
        let (term, constant) = (self.scaled(variable, stride), constant.wrapping_mul(stride));
        self.dag.as_bits(term).map_or((Some(term), constant), |more| (None, constant.wrapping_add(more as i64)))
    }

    /// One lane of an index, at the pointer's width.
    fn index(&mut self, index: Value, lane: usize, bits: u32, signed: bool) -> Node {
        let (pieces, ty) = (self.pieces(index), self.body.ty(index));
        let size = pieces.len() / ty.lanes() as usize;
        let resized = self.resize(&pieces[lane * size % pieces.len()..][..size], ty.scalar_bits(), bits, signed);
        self.dag.tuple(&resized)
    }

    fn scaled(&mut self, index: Node, factor: i64) -> Node {
        if self.dag[index].kind == Kind::PAIR {
            let factor = self.dag.int64(factor as u64);
            return self.dag.mul64(index, factor);
        }
        let factor = self.dag.int(factor as u32);
        self.dag.mul(index, factor)
    }

    /// A scalar index, widened to `bits` bits, as a variable and a constant; `None` if it has no constant term.
    fn peel(&mut self, index: Value, bits: u32, extension: Extension, depth: u32) -> Option<(Node, i64)> {
        let (data, depth) = (&self.body[index], depth.checked_sub(1)?);
        if !matches!(data.ty, Type::Int(2..=64)) {
            return None;
        }
        let is_disjoint = data.op == Op::Or && data.flags.contains(Flags::DISJOINT);
        let signed = extension != Extension::Zero;
        match data.op {
            Op::SExt if signed && data.ty.bits() <= bits => {
                self.peel(self.body.operand(index, 0), bits, Extension::Sign, depth)
            }
            Op::ZExt if data.ty.bits() <= bits => {
                let source = self.body.operand(index, 0);
                let as_unsigned = self.peel(source, bits, Extension::Zero, depth);
                as_unsigned.or_else(|| {
                    data.flags.contains(Flags::NNEG).then(|| self.peel(source, bits, Extension::Sign, depth))?
                })
            }
            Op::Add | Op::Or | Op::Shl | Op::Mul
                if is_disjoint || data.op != Op::Or && self.is_exact(index, extension) =>
            {
                let [a, b] = self.body.first_operands(index);
                let constant = if signed {
                    self.body.signed_int(b).map(|bits| bits as i64)
                } else {
                    self.body.int(b).map(|bits| bits as i64)
                };
                let mut side = |value| {
                    self.peel(value, bits, extension, depth).unwrap_or_else(|| (self.index(value, 0, bits, signed), 0))
                };
                match (data.op, constant) {
                    (Op::Add | Op::Or, Some(constant)) => {
                        let (variable, more) = side(a);
                        Some((variable, constant.wrapping_add(more)))
                    }
                    (Op::Add | Op::Or, None) => {
                        let ((x, first), (y, second)) = (side(a), side(b));
                        // Two extensions and a 64-bit sum cost more than the constant saves.
                        let is_narrow =
                            self.dag.known(x).max().saturating_add(self.dag.known(y).max()) <= u32::MAX.into();
                        let is_cheap = bits == 32 || extension == Extension::None || is_narrow;
                        let constant = first.wrapping_add(second);
                        (constant != 0 && is_cheap)
                            .then(|| (if bits == 64 { self.dag.add64(x, y) } else { self.dag.add(x, y) }, constant))
                    }
                    (op, Some(amount)) => {
                        let factor = if op == Op::Shl { 1i64.checked_shl(amount.try_into().ok()?)? } else { amount };
                        let (variable, constant) = self.peel(a, bits, extension, depth)?;
                        Some((self.scaled(variable, factor), constant.wrapping_mul(factor)))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// Whether an operation gives the same result when it is done after the extension.
    fn is_exact(&mut self, inst: Value, extension: Extension) -> bool {
        let data = &self.body[inst];
        match extension {
            Extension::None => return true,
            Extension::Zero if data.flags.contains(Flags::NUW) => return true,
            Extension::Sign if data.flags.contains(Flags::NSW) => return true,
            _ if data.ty != Type::I32 => return false,
            _ => {}
        }
        let [a, b] = self.nodes(inst).map(|node| self.dag.known(node).zext(64));
        let result = match data.op {
            Op::Add => a.add(b),
            Op::Mul => a.mul(b),
            _ => a.shl(b),
        };
        [a, b, result].iter().all(|known| known.active_bits() < 32)
    }
}
