//! Folds what a vector instruction can do to its sources for free: signs, and the choice of a half or a byte.

use super::Selector;
use crate::dag::machine::{Machine, Operand};
use crate::dag::node::{Node, Op};
use crate::isa::{Flags, Format, Opcode, Role, Select, Type};

/// One half of a dword, perhaps negated.
#[derive(Clone, Copy)]
struct Half {
    dword: Node,
    is_high: bool,
    negated: bool,
}

impl Selector<'_> {
    pub(super) fn vector(&mut self, opcode: Opcode, result: Node, sources: &[Node]) {
        let machine = self.with_modifiers(opcode, result, sources);
        self.push(machine);
    }

    pub(super) fn with_modifiers(&mut self, opcode: Opcode, result: Node, sources: &[Node]) -> Machine {
        let info = opcode.info();
        let mut machine = Machine::new(opcode, &[result.into()], &[]);
        let has_carry = info.defs().len() == 2;
        if has_carry {
            machine.defs.push(if matches!(self.dag.op(result), Op::Vector(_)) {
                self.dag.flag(result).into()
            } else {
                Operand::DeadMask
            });
        }
        // A lane mask among the sources would have to be vcc.
        let has_sdwa = info.has_sdwa_on(self.processor) && info.position(Role::Src2).is_none();
        let has_op_sel = info.has(Flags::OP_SEL) && self.processor.has_op_sel;
        for (index, (&source, row)) in sources.iter().zip(info.sources()).enumerate() {
            let (modifiers, mut source) = (&mut machine.modifiers, source);
            let flag = |is_set: bool| u8::from(is_set) << index;
            if matches!(row.ty, Type::PackedB16 | Type::PackedF16) {
                let [low, high] = self.halves(source, row.ty == Type::PackedF16);
                (modifiers.op_sel, modifiers.op_sel_hi) =
                    (modifiers.op_sel | flag(low.is_high), modifiers.op_sel_hi & !flag(!high.is_high));
                (modifiers.neg, modifiers.neg_hi) =
                    (modifiers.neg | flag(low.negated), modifiers.neg_hi | flag(high.negated));
                machine.sources.push(low.dword.into());
                continue;
            }
            let takes_signs = row.ty.is_float()
                || info.has(Flags::SOURCE_MODIFIERS) && row.ty == Type::B32 && self.is_absorbable(source);
            if takes_signs {
                let (inner, negated, absolute) = self.signs(source, row.ty);
                // A packed instruction, or one with a second result, has no field for `abs`.
                if !(absolute && (has_carry || info.format == Format::Vop3p)) {
                    (source, modifiers.neg, modifiers.abs) =
                        (inner, modifiers.neg | flag(negated), modifiers.abs | flag(absolute));
                }
            }
            if row.ty.bits() == 16 {
                source = self.dag.demand(source, 0xffff);
            }
            let is_near = self.dag[source].block == self.dag.block
                && (self.dag.is_vector(source) || self.processor.has_sdwa_scalar || !has_sdwa);
            match self.dag.high_half_of(source).filter(|_| row.ty.bits() == 16 && (has_op_sel || has_sdwa && is_near)) {
                Some(dword) if has_op_sel => (source, modifiers.op_sel) = (dword, modifiers.op_sel | flag(true)),
                Some(dword) => (source, modifiers.sdwa.src_sel[index]) = (dword, Select::Word1),
                None if has_sdwa
                    && is_near
                    && matches!(row.ty, Type::B32 | Type::B16)
                    && self.dag.is_vector(source) =>
                {
                    let part = self.field(source).and_then(|field| {
                        Some((field, Select::ALL.into_iter().find(|part| part.bits() == (field.offset, field.width))?))
                    });
                    if let Some((field, part)) = part.filter(|_| self.suits_sdwa(source, sources)) {
                        (source, modifiers.sdwa.src_sel[index], modifiers.sdwa.sext) =
                            (field.value, part, modifiers.sdwa.sext | flag(field.signed));
                    }
                }
                None => {}
            }
            machine.sources.push(source.into());
        }
        machine
    }

    /// SDWA takes no literal, so a part is only worth folding beside one if that removes an instruction for sure.
    fn suits_sdwa(&self, part: Node, sources: &[Node]) -> bool {
        let is_narrow_load = self.field(part).is_some_and(|field| self.narrow_load(part, field).is_some());
        !is_narrow_load && (self.live.is_single(part) || sources.iter().all(|&source| self.dag.is_vector(source)))
    }

    /// A float without the changes to its sign, whether it is then negated, and whether its magnitude is taken first.
    pub(super) fn signs(&mut self, source: Node, ty: Type) -> (Node, bool, bool) {
        let is_pair = ty == Type::F64;
        if is_pair && self.dag.op(source) != Op::Pair {
            return (source, false, false);
        }
        let all = if ty == Type::F16 { 0xffff } else { u32::MAX };
        let (sign, mut dword) = (all ^ all >> 1, if is_pair { self.dag.arg(source, 1) } else { source });
        let (mut negated, mut absolute) = (false, false);
        // Constants fold as nodes are made, so a few steps reach the end of any chain.
        for _ in 0..3 {
            let op = self.dag.op(dword);
            let Some((inner, constant)) =
                matches!(op, Op::And | Op::Or | Op::Xor).then(|| self.dag.with_const(dword, op)).flatten()
            else {
                break;
            };
            if constant & all != if op == Op::And { sign - 1 } else { sign } {
                break;
            }
            negated ^= op != Op::And && !absolute;
            absolute |= op != Op::Xor;
            dword = inner;
        }
        (if is_pair { self.dag.pair(self.dag.arg(source, 0), dword) } else { dword }, negated, absolute)
    }

    /// Where the two halves of a packed source come from, both in one dword.
    fn halves(&mut self, source: Node, is_float: bool) -> [Half; 2] {
        let plain = [false, true].map(|is_high| Half { dword: source, is_high, negated: false });
        if let Some(bits) = self.dag.as_const(source).filter(|bits| bits >> 16 == bits & 0xffff) {
            // An inline constant fills only the low half.
            let dword = self.dag.int(if is_float { bits & 0xffff } else { bits as i16 as u32 });
            return [Half { dword, ..plain[0] }; 2];
        }
        let [low, high] = plain.map(|half| {
            std::iter::successors(Some(half), |&half| self.source_of(half, is_float)).take(6).last().unwrap_or(half)
        });
        if low.dword == high.dword { [low, high] } else { plain }
    }

    fn source_of(&self, half: Half, is_float: bool) -> Option<Half> {
        if let Some(parts) = self.dag.matching::<2>(half.dword, Op::Pack) {
            return Some(Half { dword: parts[usize::from(half.is_high)], is_high: false, ..half });
        }
        if let Some(dword) = self.dag.high_half_of(half.dword).filter(|_| !half.is_high) {
            return Some(Half { dword, is_high: true, ..half });
        }
        let (dword, bits) = self.dag.with_const(half.dword, Op::Xor).filter(|_| is_float)?;
        let own = if half.is_high { bits >> 16 } else { bits & 0xffff };
        (own & 0x7fff == 0).then_some(Half { dword, negated: half.negated != (own != 0), ..half })
    }
}
