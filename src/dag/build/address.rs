//! The addresses of symbols, and `getelementptr`.
//!
//! Constants are moved to the outside of an address, where an access can take them as its offset:
//!
//! ```text
//! p + sext(i + 1) * 4  =>  (p + sext(i) * 4) + 4, where i + 1 cannot overflow
//! ```

use smallvec::smallvec;

use super::Builder;
use crate::abi::symbols::{self, Addressing, SymbolAddress};
use crate::dag::node::{Node, Op as NodeOp, Pieces, Shape, Unit};
use crate::ir::{AddrSpace, Flags, FuncId, GepTerm, Op, Sign, Symbol, Type, Value};

/// How many instructions of an index are searched for a constant term.
const PEEL_DEPTH: u32 = 4;

/// `variable + constant`, with the variable at the pointer's width.
struct Affine {
    variable: Node,
    constant: i64,
}

/// How a part of an index reaches the pointer's width.
#[derive(Clone, Copy)]
struct Widening {
    /// The pointer's width.
    bits: u32,
    /// `None` if the part is at least that wide already.
    extension: Option<Sign>,
}

impl Widening {
    fn sign(self) -> Sign {
        self.extension.unwrap_or(Sign::Signed)
    }

    fn with(self, sign: Sign) -> Widening {
        Widening { extension: Some(sign), ..self }
    }
}

impl Builder<'_, '_> {
    pub(super) fn symbol_address(&mut self, symbol: Symbol) -> Pieces {
        let space = match symbol {
            Symbol::Global(id) => self.context.module.globals[id].space,
            _ => AddrSpace::Flat,
        };
        if let (Symbol::Global(id), AddrSpace::Local) = (symbol, space) {
            return smallvec![self.dag.int(self.context.lds.address(self.context.id, id))];
        }
        let mut pieces = self.relocated_address(symbols::address(self.context.module, symbol));
        pieces.truncate(space.pointer_bits() as usize / 32);
        pieces
    }

    pub(super) fn callee_address(&mut self, callee: FuncId) -> Pieces {
        self.relocated_address(symbols::callee_address(self.context.module, callee))
    }

    fn relocated_address(&mut self, SymbolAddress { symbol, addressing }: SymbolAddress) -> Pieces {
        match addressing {
            Addressing::PcRelative => {
                let address = self.dag.intern(NodeOp::SymbolAddress(symbol), &[], Shape::PAIR, Unit::Scalar);
                self.dag.parts(address)
            }
            Addressing::Got => {
                let slot = self.dag.intern(NodeOp::GotSlot(symbol), &[], Shape::PAIR, Unit::Scalar);
                self.load_constant(slot, 0, Type::I64)
            }
        }
    }

    pub(super) fn element_address(&mut self, gep: Value) -> Pieces {
        let ty = self.body.ty(gep);
        let bits = ty.scalar_bits();
        if !ty.is_vector() {
            let [base] = self.operand_nodes(gep);
            let address = self.add_terms(gep, base, 0, bits);
            return self.dag.parts(address);
        }
        let bases = self.operand_pieces(gep, 0);

        // A scalar base serves every element of a vector of addresses.
        let mut result = Pieces::new();
        for (element, base) in bases.chunks(bits as usize / 32).cycle().take(ty.lanes() as usize).enumerate() {
            let base = self.dag.tuple(base);
            let address = self.add_terms(gep, base, element, bits);
            result.extend(self.dag.parts(address));
        }
        result
    }

    fn add_terms(&mut self, gep: Value, base: Node, element: usize, bits: u32) -> Node {
        let (mut address, mut offset) = self.dag.split_offset(base);
        for term in self.body.gep_terms(gep, self.types) {
            match term {
                GepTerm::Constant(bytes) => offset = offset.wrapping_add(bytes),
                GepTerm::Scaled { index, stride } => {
                    let index = self.affine_index(index, element, bits);
                    let Affine { variable, constant } = self.scale(index, stride as i64);
                    offset = offset.wrapping_add(constant);
                    match self.dag.as_bits(variable) {
                        Some(bytes) => offset = offset.wrapping_add(bytes as i64),
                        None if bits == 64 => address = self.dag.add_to_pointer(address, variable),
                        None => address = self.dag.add(address, variable),
                    }
                }
            }
        }
        self.dag.add_offset(address, offset)
    }

    fn affine_index(&mut self, index: Value, element: usize, bits: u32) -> Affine {
        let is_narrow = self.body.ty(index).scalar_bits() < bits;
        let widening = Widening { bits, extension: is_narrow.then_some(Sign::Signed) };
        match self.peel_constant(index, widening, PEEL_DEPTH) {
            Some(affine) => affine,
            None => Affine { variable: self.resized_element(index, element, bits, Sign::Signed), constant: 0 },
        }
    }

    /// One element of an integer or of a vector of them, as one node of `bits` bits.
    pub(super) fn resized_element(&mut self, value: Value, element: usize, bits: u32, sign: Sign) -> Node {
        let ty = self.body.ty(value);
        let pieces = self.pieces(value);
        let own = match ty.lanes() as usize {
            1 => &pieces[..],
            lanes => pieces.chunks(pieces.len() / lanes).nth(element).expect("the vector has the element"),
        };
        let resized = self.resize(own, ty.scalar_bits(), bits, sign);
        self.dag.tuple(&resized)
    }

    /// `(x + c) * factor  =>  x * factor + c * factor`
    fn scale(&mut self, Affine { variable, constant }: Affine, factor: i64) -> Affine {
        let variable = if self.dag[variable].shape == Shape::PAIR {
            let factor = self.dag.int64(factor as u64);
            self.dag.mul64(variable, factor)
        } else {
            let factor = self.dag.int(factor as u32);
            self.dag.mul(variable, factor)
        };
        Affine { variable, constant: constant.wrapping_mul(factor) }
    }

    /// Splits a scalar index into a variable and a constant. `None` if no constant term is found.
    fn peel_constant(&mut self, index: Value, widening: Widening, depth: u32) -> Option<Affine> {
        let depth = depth.checked_sub(1)?;
        let data = &self.body[index];
        let Type::Int(width @ 2..=64) = data.ty else { return None };

        match data.op {
            Op::SExt if widening.sign() == Sign::Signed && width <= widening.bits => {
                self.peel_constant(self.body.operand(index, 0), widening.with(Sign::Signed), depth)
            }
            Op::ZExt if width <= widening.bits => {
                let source = self.body.operand(index, 0);
                match self.peel_constant(source, widening.with(Sign::Unsigned), depth) {
                    None if data.flags.contains(Flags::NNEG) => {
                        self.peel_constant(source, widening.with(Sign::Signed), depth)
                    }
                    found => found,
                }
            }
            Op::Or if data.flags.contains(Flags::DISJOINT) => self.peel_sum(index, widening, depth),
            Op::Add if self.commutes_with_extension(index, widening) => self.peel_sum(index, widening, depth),
            Op::Add if width == 32 && widening.bits == 64 => self.peel_low_bits(index, widening),
            Op::Shl | Op::Mul if self.commutes_with_extension(index, widening) => {
                let [value, amount] = self.body.first_operands(index);
                let amount = self.widened_constant(amount, widening)?;
                let factor = if data.op == Op::Shl { 1i64.checked_shl(amount.try_into().ok()?)? } else { amount };
                let affine = self.peel_constant(value, widening, depth)?;
                Some(self.scale(affine, factor))
            }
            _ => None,
        }
    }

    fn widened_constant(&self, value: Value, widening: Widening) -> Option<i64> {
        Some(match widening.sign() {
            Sign::Signed => self.body.signed_int(value)? as i64,
            Sign::Unsigned => self.body.int(value)? as i64,
        })
    }

    /// `ext((x + c1) + (y + c2))  =>  (ext(x) + ext(y)) + (c1 + c2)`
    fn peel_sum(&mut self, sum: Value, widening: Widening, depth: u32) -> Option<Affine> {
        let [a, b] = self.body.first_operands(sum);
        let first = self.peel_addend(a, widening, depth);
        if let Some(constant) = self.widened_constant(b, widening) {
            return Some(Affine { constant: constant.wrapping_add(first.constant), ..first });
        }
        let second = self.peel_addend(b, widening, depth);

        // Two extensions and a 64-bit sum would cost more than the constant saves.
        let most = self.dag.known(first.variable).max().saturating_add(self.dag.known(second.variable).max());
        let is_cheap = widening.bits == 32 || widening.extension.is_none() || most <= u32::MAX.into();
        let constant = first.constant.wrapping_add(second.constant);
        if constant == 0 || !is_cheap {
            return None;
        }
        let variable = match widening.bits {
            64 => self.dag.add64(first.variable, second.variable),
            _ => self.dag.add(first.variable, second.variable),
        };
        Some(Affine { variable, constant })
    }

    fn peel_addend(&mut self, addend: Value, widening: Widening, depth: u32) -> Affine {
        match self.peel_constant(addend, widening, depth) {
            Some(affine) => affine,
            None => Affine { variable: self.resized_element(addend, 0, widening.bits, widening.sign()), constant: 0 },
        }
    }

    /// A sum that may wrap still has no carry out of the low bits that are zero in its variable:
    ///
    /// ```text
    /// ext(16 * x + 35)  =>  ext(16 * x + 32) + 3
    /// ```
    fn peel_low_bits(&mut self, sum: Value, widening: Widening) -> Option<Affine> {
        let sum = self.node(sum);
        let (variable, constant) = self.dag.matching_const(sum, NodeOp::Add)?;
        let low_bits = constant & !(u32::MAX << self.dag.known(variable).trailing_zeros().min(31));
        if low_bits == 0 {
            return None;
        }
        let rest = self.dag.add_const(variable, constant - low_bits);
        Some(Affine { variable: self.dag.widen(rest, widening.sign()), constant: low_bits.into() })
    }

    /// Whether `ext(a op b)` equals `ext(a) op ext(b)`, for an `add`, a `mul` or a `shl`.
    fn commutes_with_extension(&mut self, inst: Value, widening: Widening) -> bool {
        let data = &self.body[inst];
        let no_wrap = match widening.extension {
            None => return true,
            Some(Sign::Unsigned) => Flags::NUW,
            Some(Sign::Signed) => Flags::NSW,
        };
        if data.flags.contains(no_wrap) {
            return true;
        }
        if data.ty != Type::I32 {
            return false;
        }

        // Known bits may show that the operands and the exact result are all below 2^31.
        let [a, b] = self.operand_nodes(inst).map(|node| self.dag.known(node).zext(64));
        let result = match data.op {
            Op::Add => a.add(b),
            Op::Mul => a.mul(b),
            _ => a.shl(b),
        };
        [a, b, result].iter().all(|known| known.active_bits() < 32)
    }
}
