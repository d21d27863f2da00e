//! Addresses of symbols and elements. Constants are kept outermost, where an access can take them.

use smallvec::smallvec;

use super::Builder;
use crate::dag::node::{Kind, Node, Op as Do, Pieces, Unit};
use crate::ir::{AddrSpace, Flags, FuncId, GepStep, Op, Symbol, Type, Value};
use crate::isa::SymbolId;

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
        let mut pieces = self.relocated(symbol, slot);
        pieces.truncate(space.pointer_bits() as usize / 32);
        pieces
    }

    pub(super) fn callee_address(&mut self, callee: FuncId) -> Pieces {
        let (symbol, slot) = (self.context.symbol_of_callee)(callee);
        self.relocated(symbol, slot)
    }

    fn relocated(&mut self, symbol: SymbolId, slot: bool) -> Pieces {
        let address = self.dag.intern(Do::Address { symbol, slot }, &[], Kind::PAIR, Unit::Scalar);
        if slot { self.load_constant(address, 0, Type::I64) } else { self.dag.parts(address) }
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
    pub(super) fn index(&mut self, index: Value, lane: usize, bits: u32, signed: bool) -> Node {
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
            // A sum that may wrap still has no carry out of the bits that are zero in its variable.
            Op::Add if data.ty == Type::I32 && bits == 64 => {
                let sum = self.node(index);
                let (variable, constant) = self.dag.with_const(sum, Do::Add)?;
                let low = constant & !(u32::MAX << self.dag.known(variable).trailing_zeros().min(31));
                let rest = self.dag.add_const(variable, constant - low);
                (low != 0).then(|| (self.dag.widen(rest, signed), low.into()))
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
