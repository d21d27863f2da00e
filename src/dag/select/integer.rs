//! Rules for integer dwords on the vector unit, and for pairs on either unit.

use super::{Selector, either_way};
use crate::dag::bytes::BYTE_DEPTH;
use crate::dag::machine::{Machine, Operand};
use crate::dag::node::{Dag, Kind, Node, Op, Shift, Unit};
use crate::dag::uses::Parts;
use crate::isa::{Opcode, Opcode::*, Type, is_inline};

/// A node as a bit field of another.
#[derive(Clone, Copy)]
pub struct Field {
    pub value: Node,
    pub offset: u32,
    pub width: u32,
    pub signed: bool,
    /// The node is two operations.
    pub saves: bool,
}

/// An instruction with three sources.
type Fused = (Opcode, [Node; 3]);

/// The instructions for a sum or difference of dwords or pairs, on the unit of `result`.
pub fn addition(
    dag: &mut Dag,
    result: Node,
    a: Node,
    b: Node,
    subtract: bool,
) -> impl Iterator<Item = Machine> + use<> {
    if dag[result].kind == Kind::DWORD {
        return std::iter::once(dword_addition(dag, result.into(), dag[result].unit, a, b, subtract)).chain(None);
    }
    let ([a_low, a_high], [b_low, b_high]) = (dag.halves(a), dag.halves(b));
    let (low, high, index) = (Operand::Half(result, 0), Operand::Half(result, 1), usize::from(subtract));
    let (first, second) = if dag.is_vector(result) {
        let carry = dag.temporary(Kind::Bool, Unit::Vector).into();
        (
            Machine::new([v_add_co_u32, v_sub_co_u32][index], &[low, carry], &[a_low.into(), b_low.into()]),
            Machine::new(
                [v_addc_co_u32, v_subb_co_u32][index],
                &[high, Operand::DeadMask],
                &[a_high.into(), b_high.into(), carry],
            ),
        )
    } else {
        (
            Machine::new([s_add_u32, s_sub_u32][index], &[low], &[a_low.into(), b_low.into()]),
            Machine::new([s_addc_u32, s_subb_u32][index], &[high], &[a_high.into(), b_high.into()]),
        )
    };
    std::iter::once(first).chain(Some(second))
}

fn dword_addition(dag: &Dag, result: Operand, unit: Unit, a: Node, b: Node, subtract: bool) -> Machine {
    let opcode = add_opcode(dag, unit, subtract);
    Machine::new(opcode, &[result, Operand::DeadMask][..opcode.info().defs().len()], &[a.into(), b.into()])
}

fn add_opcode(dag: &Dag, unit: Unit, subtract: bool) -> Opcode {
    let opcodes = match unit {
        Unit::Vector if dag.target.processor.has_add_no_carry => [v_add_u32, v_sub_u32],
        Unit::Vector => [v_add_co_u32, v_sub_co_u32],
        _ => [s_add_i32, s_sub_i32],
    };
    opcodes[usize::from(subtract)]
}

impl Selector<'_> {
    pub(super) fn field(&self, node: Node) -> Option<Field> {
        let op = self.dag.op(node);
        let (inner, constant) = matches!(op, Op::And | Op::Shift(Shift::Logical | Shift::Arithmetic))
            .then(|| self.dag.with_const(node, op))??;
        let low_ones = |mask: u32| (mask != 0 && mask & mask.wrapping_add(1) == 0).then_some(mask.count_ones());
        let signed = op == Op::Shift(Shift::Arithmetic);
        let field = |value, offset, width, saves| Field { value, offset, width, signed, saves };
        if op == Op::And {
            let width = low_ones(constant)?;
            let shifted = [Shift::Logical, Shift::Arithmetic]
                .into_iter()
                .find_map(|shift| self.dag.with_const(inner, Op::Shift(shift)));
            let shifted =
                shifted.filter(|&(_, offset)| offset + width <= 32 && self.dag[inner].block == self.dag.block);
            return Some(
                shifted.map_or(field(inner, 0, width, false), |(value, offset)| field(value, offset, width, true)),
            );
        }
        let of_left_shift = self.dag.with_const(inner, Op::Shift(Shift::Left)).filter(|&(_, left)| left <= constant);
        let of_mask = || {
            self.dag
                .with_const(inner, Op::And)
                .filter(|_| !signed)
                .and_then(|(value, mask)| Some((value, low_ones(mask >> constant)?)))
        };
        Some(match of_left_shift {
            Some((value, left)) => field(value, constant - left, 32 - constant, true),
            None => of_mask().map_or(field(inner, constant, 32 - constant, false), |(value, width)| {
                field(value, constant, width, true)
            }),
        })
    }

    /// Whether these sources fit a three-operand instruction, with no copy and no literal.
    fn fit_bus(&self, sources: &[Node]) -> bool {
        let mut on_bus = sources.iter().filter(|&&source| self.dag[source].unit == Unit::Scalar);
        let first = on_bus.next();
        let is_literal = |&source: &Node| {
            self.dag.as_const(source).is_some_and(|bits| !is_inline(bits.into(), Type::B32, self.processor))
        };
        on_bus.all(|source| Some(source) == first) && !sources.iter().any(is_literal)
    }

    /// One instruction for an operation and an `inner` one that gives one of its arguments.
    fn fuse(&self, opcode: Opcode, inner: Op, a: Node, b: Node) -> Option<Fused> {
        let sources = |absorbed, other| {
            let [x, y] = self.absorb(absorbed, inner).filter(|_| self.dag.is_vector(absorbed))?;
            Some((opcode, [x, y, other])).filter(|(_, sources)| self.fit_bus(sources))
        };
        opcode.exists_on(self.processor).then(|| either_way(a, b, sources))?
    }

    /// The 24-bit multiplier's opcodes for two factors that fit it: low product, high product, and with an addend.
    fn fast_multiplier(&self, a: Node, b: Node, signs: &[bool]) -> Option<[Opcode; 3]> {
        let signed = signs.iter().find(|&&signed| self.dag.fits(a, 24, signed) && self.dag.fits(b, 24, signed))?;
        Some(if *signed {
            [v_mul_i32_i24, v_mul_hi_i32_i24, v_mad_i32_i24]
        } else {
            [v_mul_u32_u24, v_mul_hi_u32_u24, v_mad_u32_u24]
        })
    }

    /// A factor without the extension that the 24-bit multiplier does itself.
    fn factor(&self, node: Node) -> Node {
        self.dag.demand(node, 0xff_ffff)
    }

    fn fused_add(&self, a: Node, b: Node) -> Option<Fused> {
        let multiply_add = |product, addend| {
            let [x, y] = self.absorb(product, Op::Mul).filter(|_| self.dag.is_vector(product))?;
            let sources = [self.factor(x), self.factor(y), addend];
            Some((self.fast_multiplier(x, y, &[false, true])?[2], sources)).filter(|_| self.fit_bus(&sources))
        };
        either_way(a, b, multiply_add)
            .or_else(|| self.fuse(v_mad_u32_u24, Op::Vector(v_mul_u32_u24), a, b))
            .or_else(|| self.fuse(v_add3_u32, Op::Add, a, b))
            .or_else(|| self.fuse(v_lshl_add_u32, Op::Shift(Shift::Left), a, b))
            .or_else(|| {
                self.fuse(v_xad_u32, Op::Xor, a, b).filter(|&(_, [x, y, _])| self.blend(Op::Xor, x, y).is_none())
            })
    }

    /// `v_bfi_b32`'s mask and two values, for the ways of choosing bits from one value or another.
    fn blend(&self, op: Op, a: Node, b: Node) -> Option<[Node; 3]> {
        // (x & m) | (y & ~m)
        let halves = |a, b| {
            let ([p, q], [r, s]) = (self.dag.matching(a, Op::And)?, self.dag.matching(b, Op::And)?);
            let are_opposite = |mask, other| {
                self.complement(other) == Some(mask)
                    || self.dag.as_const(mask).is_some_and(|bits| self.dag.as_const(other) == Some(!bits))
            };
            let found = either_way(p, q, |x, mask| {
                either_way(r, s, |y, other| are_opposite(mask, other).then_some([mask, x, y]))
            });
            found.filter(|_| self.is_absorbable(a) || self.is_absorbable(b))
        };
        // ((x ^ y) & m) ^ y
        let difference = |masked, y| {
            let [p, q] = self.absorb(masked, Op::And).filter(|_| op == Op::Xor)?;
            either_way(p, q, |differing, mask| {
                let [r, s] = self.dag.matching(differing, Op::Xor)?;
                either_way(r, s, |x, same| (same == y).then_some([mask, x, y]))
            })
        };
        // (x & y) | (z & (x ^ y)): where the two differ the third decides.
        let majority = |both, third| {
            let ([x, y], [p, q]) = (self.dag.matching(both, Op::And)?, self.absorb(third, Op::And)?);
            either_way(p, q, |z, differing| {
                self.dag
                    .matching(differing, Op::Xor)
                    .filter(|&pair| pair == [x, y] || pair == [y, x])
                    .map(|_| [differing, z, y])
            })
        };
        either_way(a, b, halves).or_else(|| either_way(a, b, difference)).or_else(|| either_way(a, b, majority))
    }

    /// `v_perm_b32`'s sources and selector for a union of the bytes of two dwords, where that absorbs enough to pay for
    /// the selector.
    fn permutation(&mut self, node: Node) -> Option<[Node; 3]> {
        const ZERO: u8 = 0x0c;
        if !v_perm_b32.exists_on(self.processor) {
            return None;
        }
        let (bytes, sources) = (2..=BYTE_DEPTH).rev().find_map(|depth| {
            let bytes = self.dag.bytes(node, depth);
            let mut sources = bytes.iter().flatten().map(|byte| byte.0);
            let low = sources.next()?;
            let high = sources.find(|&source| source != low).unwrap_or(low);
            (sources.all(|source| source == low || source == high) && low != node && high != node)
                .then_some((bytes, [high, low]))
        })?;
        let is_absorbed = |&&arg: &&Node| !sources.contains(&arg) && self.is_absorbable(arg);
        let absorbed = self.dag.args(node).iter().filter(is_absorbed);
        let count: usize = absorbed.map(|&arg| 1 + self.dag.args(arg).iter().filter(is_absorbed).count()).sum();
        let selector = bytes
            .map(|byte| byte.map_or(ZERO, |(source, index)| index as u8 + if source == sources[1] { 0 } else { 4 }));
        let is_worth = count >= 2 && sources.iter().all(|&source| self.dag.is_vector(source));
        is_worth.then(|| [sources[0], sources[1], self.dag.int(u32::from_le_bytes(selector))])
    }

    fn fused(&mut self, node: Node, op: Op, a: Node, b: Node) -> Option<Fused> {
        let with_not = |this: &Self| {
            either_way(a, b, |not, other| Some((this.complement(not).filter(|_| this.dag.is_vector(not))?, other)))
        };
        match op {
            Op::Add => self.blend(op, a, b).map(|sources| (v_bfi_b32, sources)).or_else(|| self.fused_add(a, b)),
            Op::Xor => self.blend(op, a, b).map(|sources| (v_bfi_b32, sources)),
            Op::And => with_not(self)
                .map(|(mask, other)| (v_bfi_b32, [mask, self.dag.int(0), other]))
                .filter(|found| self.fit_bus(&found.1)),
            Op::Or
                if self.blend(op, a, b).is_none()
                    && let Some(sources) = self.permutation(node) =>
            {
                Some((v_perm_b32, sources))
            }
            Op::Pack => self.permutation(node).map(|sources| (v_perm_b32, sources)),
            Op::Or => (self.blend(op, a, b))
                .or_else(|| {
                    with_not(self)
                        .map(|(mask, other)| [mask, other, self.dag.int(u32::MAX)])
                        .filter(|sources| self.fit_bus(sources))
                })
                .map(|sources| (v_bfi_b32, sources))
                .or_else(|| self.fuse(v_lshl_or_b32, Op::Shift(Shift::Left), a, b))
                .or_else(|| self.fuse(v_or3_b32, Op::Or, a, b))
                .or_else(|| self.fuse(v_and_or_b32, Op::And, a, b)),
            Op::Shift(Shift::Left) => {
                self.fuse(v_add_lshl_u32, Op::Add, a, b).filter(|&(_, [.., count])| count == b && a != b)
            }
            Op::Either(_, opcode) => self.fused_bound(op, opcode, a, b),
            _ => None,
        }
    }

    fn fused_bound(&self, op: Op, opcode: Opcode, a: Node, b: Node) -> Option<Fused> {
        let (three, opposite, median, signed) = match opcode {
            v_min_i32 => (v_min3_i32, Op::Either(s_max_i32, v_max_i32), v_med3_i32, true),
            v_max_i32 => (v_max3_i32, Op::Either(s_min_i32, v_min_i32), v_med3_i32, true),
            v_min_u32 => (v_min3_u32, Op::Either(s_max_u32, v_max_u32), v_med3_u32, false),
            v_max_u32 => (v_max3_u32, Op::Either(s_min_u32, v_min_u32), v_med3_u32, false),
            _ => return None,
        };
        let clamp = self.fuse(median, opposite, a, b).filter(|&(_, [_, inner, outer])| {
            let value =
                |node| self.dag.as_const(node).map(|bits| if signed { i64::from(bits as i32) } else { bits.into() });
            value(inner)
                .zip(value(outer))
                .is_some_and(|(inner, outer)| (inner < outer) == matches!(opcode, v_min_i32 | v_min_u32))
        });
        clamp.or_else(|| self.fuse(three, op, a, b))
    }

    /// A 16-bit instruction for an operation whose result is cut to 16 bits.
    fn narrow(&self, node: Node) -> Option<(Opcode, [Node; 2])> {
        let (inner, _) =
            self.dag.with_const(node, Op::And).filter(|&(inner, mask)| mask == 0xffff && self.is_absorbable(inner))?;
        let (a, b) = (self.dag.arg(inner, 0), self.dag.arg(inner, 1));
        let found = match self.dag.op(inner) {
            Op::Add => (v_add_u16, [a, b]),
            Op::Sub => (v_sub_u16, [a, b]),
            Op::Mul | Op::Vector(v_mul_u32_u24) => (v_mul_lo_u16, [a, b]),
            Op::Shift(Shift::Left) if self.dag.fits(b, 4, false) => (v_lshlrev_b16, [b, a]),
            _ => return None,
        };
        self.processor.has_16_bit_insts.then_some(found)
    }

    pub(super) fn vector_dword(&mut self, node: Node) {
        let (op, a, b) = (self.dag.op(node), self.dag.arg(node, 0), self.dag.arg(node, 1));
        let field = self.field(node);
        if let Some((load, field)) = field.and_then(|field| Some((self.narrow_load(node, field)?, field))) {
            self.narrowed.insert(load, (node, field));
            return;
        }
        if let Some(field) = field.filter(|field| field.saves) {
            let sources = [field.value, self.dag.int(field.offset), self.dag.int(field.width)];
            return self.simple(if field.signed { v_bfe_i32 } else { v_bfe_u32 }, node, &sources);
        }
        if let Some((opcode, sources)) = self.narrow(node) {
            return self.vector(opcode, node, &sources);
        }
        if self.dag.args(node).len() == 2
            && let Some((opcode, sources)) = self.fused(node, op, a, b)
        {
            return self.simple(opcode, node, &sources);
        }
        match op {
            Op::Add | Op::Sub => self.vector_add(node, a, b, op == Op::Sub),
            Op::Mul => match self.fast_multiplier(a, b, &[false, true]) {
                Some([opcode, ..]) => self.vector(opcode, node, &[self.factor(a), self.factor(b)]),
                None => self.vector(v_mul_lo_u32, node, &[a, b]),
            },
            Op::And => self.vector(v_and_b32, node, &[a, b]),
            Op::Or => self.vector(v_or_b32, node, &[a, b]),
            Op::Xor if self.complement(node).is_some() => self.vector(v_not_b32, node, &[a]),
            Op::Xor => self.vector(v_xor_b32, node, &[a, b]),
            Op::Shift(shift) => {
                self.vector([v_lshlrev_b32, v_lshrrev_b32, v_ashrrev_i32][shift as usize], node, &[b, a])
            }
            Op::AlignBit => self.simple(v_alignbit_b32, node, &[a, b, self.dag.arg(node, 2)]),
            Op::Pack => self.pack(node, a, b),
            Op::Select => self.vector(v_cndmask_b32, node, &[self.dag.arg(node, 2), b, a]),
            Op::Either(_, v_bcnt_u32_b32) => {
                let zero = self.dag.int(0);
                self.simple(v_bcnt_u32_b32, node, &[a, zero]);
            }
            Op::Either(_, opcode) => self.vector(opcode, node, &[a, b][..self.dag.args(node).len()]),
            _ => unreachable!("{op:?} is not an operation on dwords"),
        }
    }

    fn vector_add(&mut self, node: Node, a: Node, b: Node, subtract: bool) {
        // A boolean that is added or subtracted is a carry.
        let as_carry = |value, extended| {
            let [test, yes, no] = self.absorb(extended, Op::Select).filter(|_| self.dag.is_vector(value))?;
            let is_negative = [1, u32::MAX]
                .iter()
                .position(|&one| self.dag.as_const(yes) == Some(one) && self.dag.as_const(no) == Some(0))?
                == 1;
            Some((if is_negative == subtract { v_addc_co_u32 } else { v_subb_co_u32 }, value, test))
        };
        if let Some((opcode, value, test)) = if subtract { as_carry(a, b) } else { either_way(a, b, as_carry) } {
            let zero = self.dag.int(0);
            return self.vector(opcode, node, &[value, zero, test]);
        }
        if !subtract
            && let Some(sources) = either_way(a, b, |count, sum| {
                Some([self.absorb::<1>(count, Op::Either(s_bcnt1_i32_b32, v_bcnt_u32_b32))?[0], sum])
            })
        {
            return self.simple(v_bcnt_u32_b32, node, &sources);
        }
        // -17 to -64 are not inline constants, but their negations are.
        match self.dag.as_const(b).map(u32::wrapping_neg).filter(|negated| (17..=64).contains(negated)) {
            Some(negated) => {
                let negated = self.dag.int(negated);
                self.vector(add_opcode(&self.dag, Unit::Vector, !subtract), node, &[a, negated]);
            }
            None => self.vector(add_opcode(&self.dag, Unit::Vector, subtract), node, &[a, b]),
        }
    }

    fn pack(&mut self, node: Node, low: Node, high: Node) {
        let (low_source, high_source, sixteen) =
            (self.dag.high_half_of(low), self.dag.high_half_of(high), self.dag.int(16));
        match (low_source, high_source) {
            (Some(source), None) => self.simple(v_alignbit_b32, node, &[high, source, sixteen]),
            (None, None) if self.dag.fits(low, 16, false) && v_lshl_or_b32.exists_on(self.processor) => {
                self.simple(v_lshl_or_b32, node, &[high, sixteen, low])
            }
            _ => {
                // Bytes 0 to 3 are the second source's, and 4 to 7 the first's.
                let bytes = |source: Option<Node>| if source.is_some() { 0x0302 } else { 0x0100 };
                let selector = self.dag.int(bytes(low_source) | (bytes(high_source) + 0x0404) << 16);
                self.simple(v_perm_b32, node, &[high_source.unwrap_or(high), low_source.unwrap_or(low), selector]);
            }
        }
    }

    /// The factors of a pair that a 64-bit sum may absorb, and whether they are signed. An index that is extended and
    /// shifted is such a product, where the shifts or the copy of a scalar addend would make the sum take as long.
    fn wide_product(&mut self, node: Node, addend: Node) -> Option<(Node, Node, bool)> {
        if let Op::MulWide { signed } = self.dag.op(node) {
            let [x, y] = self.absorb(node, self.dag.op(node)).filter(|_| self.dag.is_vector(node))?;
            return Some((x, y, signed));
        }
        let [low, high] = self.dag.matching(node, Op::Pair).filter(|_| self.dag.is_vector(node))?;
        let (index, left) = self.dag.with_const(low, Op::Shift(Shift::Left))?;
        let gives_high = |shift| self.dag.with_const(high, Op::Shift(shift)) == Some((index, 32 - left));
        let signed = gives_high(Shift::Arithmetic);
        let saves = self.is_absorbable(low) || !self.dag.is_vector(addend) && self.dag[low].block == self.dag.block;
        ((signed || gives_high(Shift::Logical)) && left <= 6 && saves).then(|| (index, self.dag.int(1 << left), signed))
    }

    pub(super) fn pair(&mut self, node: Node) {
        let (op, a, b) = (self.dag.op(node), self.dag.arg(node, 0), self.dag.arg(node, 1));
        let (unit, parts) = (self.dag[node].unit, self.needed.parts(node));
        match op {
            Op::Add64 | Op::Sub64 if parts == Parts::LOW => {
                let (a, b) = (self.dag.part(a, 0), self.dag.part(b, 0));
                self.push(dword_addition(&self.dag, Operand::Half(node, 0), unit, a, b, op == Op::Sub64));
            }
            Op::Add64 | Op::Sub64 => {
                let may_fuse = op == Op::Add64 && unit == Unit::Vector && self.processor.has_mad_u64_u32;
                let product = [(a, b), (b, a)].into_iter().filter(|_| may_fuse).find_map(|(product, addend)| {
                    let (x, y, signed) = self.wide_product(product, addend)?;
                    Some((if signed { v_mad_i64_i32 } else { v_mad_u64_u32 }, [x, y, addend]))
                });
                match product {
                    Some((opcode, sources)) => self.vector(opcode, node, &sources),
                    None => addition(&mut self.dag, node, a, b, op == Op::Sub64).for_each(|machine| self.push(machine)),
                }
            }
            Op::MulWide { signed } => {
                let fast = self.fast_multiplier(a, b, &[signed]).filter(|_| unit == Unit::Vector);
                if unit == Unit::Vector && fast.is_none() && parts == Parts::WHOLE && self.processor.has_mad_u64_u32 {
                    let zero = self.dag.int64(0);
                    return self.vector(if signed { v_mad_i64_i32 } else { v_mad_u64_u32 }, node, &[a, b, zero]);
                }
                let (opcodes, sources) = match (fast, unit) {
                    (Some([low, high, _]), _) => ([low, high], [self.factor(a), self.factor(b)]),
                    (_, Unit::Vector) => ([v_mul_lo_u32, if signed { v_mul_hi_i32 } else { v_mul_hi_u32 }], [a, b]),
                    _ => ([s_mul_i32, if signed { s_mul_hi_i32 } else { s_mul_hi_u32 }], [a, b]),
                };
                for (half, _) in (0..).zip([Parts::LOW, Parts::HIGH]).filter(|&(_, part)| parts.contains(part)) {
                    self.push(Machine::new(
                        opcodes[usize::from(half)],
                        &[Operand::Half(node, half)],
                        &sources.map(Operand::from),
                    ));
                }
            }
            Op::Shift(shift) => {
                let reversed = [v_lshlrev_b64, v_lshrrev_b64, v_ashrrev_i64][shift as usize];
                match unit {
                    Unit::Vector if reversed.exists_on(self.processor) => self.simple(reversed, node, &[b, a]),
                    Unit::Vector => self.simple([v_lshl_b64, v_lshr_b64, v_ashr_i64][shift as usize], node, &[a, b]),
                    _ => self.simple([s_lshl_b64, s_lshr_b64, s_ashr_i64][shift as usize], node, &[a, b]),
                }
            }
            _ => unreachable!("{op:?} is not an operation on pairs"),
        }
    }
}
