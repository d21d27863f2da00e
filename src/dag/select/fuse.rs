//! Rules that cover two or more integer operations with one vector instruction of three sources.

use super::{Match, Selector, either_way};
use crate::dag::combine::bytes::{Byte, MAX_TRACE_DEPTH};
use crate::dag::node::{Extreme, Node, Op, Unit};
use crate::ir::Sign;
use crate::isa::{Opcode, Opcode::*, Type, is_inline};

/// The byte of a `v_perm_b32` selector that gives zero.
const PERM_ZERO: u8 = 0x0c;

impl Selector<'_> {
    pub(super) fn match_fused(&mut self, node: Node) -> Option<Match<3>> {
        let op = self.dag.op(node);
        let [a, b] = self.dag.first_args(node);
        match op {
            Op::Add => self.match_bit_select(op, a, b).or_else(|| self.match_fused_add(a, b)),
            // (x ^ y) ^ z  =>  v_xor3(x, y, z)
            Op::Xor => self.match_bit_select(op, a, b).or_else(|| self.fuse(v_xor3_b32, Op::Xor, a, b)),
            Op::Or => self.match_fused_or(node, a, b),
            // ~m & x  =>  v_bfi(m, 0, x)
            Op::And => {
                let [mask, x] = self.match_complemented(a, b)?;
                let zero = self.dag.int(0);
                self.if_no_copy(v_bfi_b32, [mask, zero, x])
            }
            Op::Pack => self.match_permutation(node),
            // (x + y) << b  =>  v_add_lshl(x, y, b)
            Op::SHL if a != b => self.fuse_first(v_add_lshl_u32, Op::Add, a, b),
            Op::MinMax(extreme, sign) => self.match_fused_min_max(extreme, sign, a, b),
            _ => None,
        }
    }

    /// `(x inner y) op other  =>  opcode(x, y, other)`, with the absorbed node on either side
    fn fuse(&self, opcode: Opcode, inner: Op, a: Node, b: Node) -> Option<Match<3>> {
        either_way(a, b, |absorbed, other| self.fuse_first(opcode, inner, absorbed, other))
    }

    fn fuse_first(&self, opcode: Opcode, inner: Op, absorbed: Node, other: Node) -> Option<Match<3>> {
        let [x, y] = self.absorb_vector(absorbed, inner)?;
        if opcode.exists_on(self.processor) { self.if_no_copy(opcode, [x, y, other]) } else { None }
    }

    fn if_no_copy(&self, opcode: Opcode, sources: [Node; 3]) -> Option<Match<3>> {
        self.needs_no_copy(sources).then_some(Match { opcode, sources })
    }

    /// Whether no source needs a vector instruction of its own, which would undo the gain of a fused one.
    ///
    /// The constant bus carries a few SGPRs. A constant that is not inline is one of them, or from gfx10 on a literal.
    /// One that has no room goes to a VGPR, which pays if many instructions share it.
    pub(super) fn needs_no_copy(&self, sources: [Node; 3]) -> bool {
        let mut on_bus = 0;
        for (index, &source) in sources.iter().enumerate() {
            let needs_bus = match self.dag.as_const(source) {
                Some(bits) if is_inline(bits.into(), Type::B32, self.processor) => false,
                Some(_) => !self.live.has_many_uses(source),
                None => self.dag[source].unit == Unit::Scalar,
            };
            if needs_bus && !sources[..index].contains(&source) {
                on_bus += 1;
            }
        }
        on_bus <= self.processor.constant_bus_limit
    }

    fn match_fused_add(&self, a: Node, b: Node) -> Option<Match<3>> {
        // x * y + z  =>  v_mad_u32_u24(x, y, z), or its signed form, where the factors fit 24 bits
        let multiply_add = |product, addend| {
            let [x, y] = self.absorb_vector(product, Op::Mul)?;
            self.if_no_copy(self.mul24(x, y)?.mad, [self.factor24(x), self.factor24(y), addend])
        };
        // (x ^ y) + z  =>  v_xad(x, y, z), unless the xor is better as the root of a `v_bfi`
        let xor_add = || {
            let found = self.fuse(v_xad_u32, Op::Xor, a, b)?;
            let [x, y, _] = found.sources;
            if self.match_bit_select(Op::Xor, x, y).is_some() { None } else { Some(found) }
        };
        let is_xor3 = |found: &Match<3>| self.fuse(v_xor3_b32, Op::Xor, found.sources[0], found.sources[1]).is_some();
        either_way(a, b, multiply_add)
            // mul24(x, y) + z  =>  v_mad_u32_u24(x, y, z)
            .or_else(|| self.fuse(v_mad_u32_u24, Op::Vector(v_mul_u32_u24), a, b))
            // (x << y) + z  =>  v_lshl_add(x, y, z)
            .or_else(|| self.fuse(v_lshl_add_u32, Op::SHL, a, b))
            // An xor of three is one instruction already, so it is split only if nothing else fuses.
            .or_else(|| xor_add().filter(|found| !is_xor3(found)))
            // (x + y) + z  =>  v_add3(x, y, z). It comes late, since the other term's sum can still start one.
            .or_else(|| self.fuse(v_add3_u32, Op::Add, a, b))
            .or_else(xor_add)
    }

    fn match_fused_or(&mut self, node: Node, a: Node, b: Node) -> Option<Match<3>> {
        if let Some(found) = self.match_bit_select(Op::Or, a, b).or_else(|| self.match_permutation(node)) {
            return Some(found);
        }
        // ~m | x  =>  v_bfi(m, x, -1)
        if let Some([mask, x]) = self.match_complemented(a, b) {
            let ones = self.dag.int(u32::MAX);
            if let Some(found) = self.if_no_copy(v_bfi_b32, [mask, x, ones]) {
                return Some(found);
            }
        }
        // (x << y) | z  =>  v_lshl_or(x, y, z)
        self.fuse(v_lshl_or_b32, Op::SHL, a, b)
            // (x | y) | z  =>  v_or3(x, y, z)
            .or_else(|| self.fuse(v_or3_b32, Op::Or, a, b))
            // (x & y) | z  =>  v_and_or(x, y, z)
            .or_else(|| self.fuse(v_and_or_b32, Op::And, a, b))
    }

    /// Matches the arguments `~m` and `x` in either order, with the complement on the vector unit. Gives `m` and `x`.
    fn match_complemented(&self, a: Node, b: Node) -> Option<[Node; 2]> {
        either_way(a, b, |complement, x| {
            let mask = self.as_complement(complement)?;
            self.dag.is_vector(complement).then_some([mask, x])
        })
    }

    /// Matches the ways of writing `v_bfi(m, x, y)`, which takes the bits of `x` where `m` is set, and those of `y`
    /// elsewhere. `op` joins `a` and `b`. It is `Or`, `Xor` or `Add`, which agree on arguments that share no bit.
    fn match_bit_select(&self, op: Op, a: Node, b: Node) -> Option<Match<3>> {
        let mut sources = either_way(a, b, |a, b| self.match_opposite_masks(a, b));
        if op == Op::Xor {
            sources = sources.or_else(|| either_way(a, b, |a, b| self.match_masked_difference(a, b)));
        }
        let sources = sources.or_else(|| either_way(a, b, |a, b| self.match_majority(a, b)))?;
        Some(Match { opcode: v_bfi_b32, sources })
    }

    /// `(x & m) | (y & ~m)  =>  v_bfi(m, x, y)`
    fn match_opposite_masks(&self, a: Node, b: Node) -> Option<[Node; 3]> {
        let [a0, a1] = self.dag.matching(a, Op::And)?;
        let [b0, b1] = self.dag.matching(b, Op::And)?;
        if !self.is_absorbable(a) && !self.is_absorbable(b) {
            return None;
        }
        let are_opposite = |mask, other| {
            self.as_complement(other) == Some(mask)
                || self.dag.as_const(mask).is_some_and(|bits| self.dag.as_const(other) == Some(!bits))
        };
        either_way(a0, a1, |x, mask| either_way(b0, b1, |y, other| are_opposite(mask, other).then_some([mask, x, y])))
    }

    /// `((x ^ y) & m) ^ y  =>  v_bfi(m, x, y)`
    fn match_masked_difference(&self, masked: Node, y: Node) -> Option<[Node; 3]> {
        let [first, second] = self.absorb(masked, Op::And)?;
        either_way(first, second, |difference, mask| {
            let [first, second] = self.dag.matching(difference, Op::Xor)?;
            either_way(first, second, |x, other| (other == y).then_some([mask, x, y]))
        })
    }

    /// `(x & y) | (z & (x ^ y))  =>  v_bfi(x ^ y, z, y)`, the majority function of SHA-2
    fn match_majority(&self, both: Node, third: Node) -> Option<[Node; 3]> {
        let [x, y] = self.dag.matching(both, Op::And)?;
        let [first, second] = self.absorb(third, Op::And)?;
        either_way(first, second, |z, difference| {
            let args = self.dag.matching(difference, Op::Xor)?;
            (args == [x, y] || args == [y, x]).then_some([difference, z, y])
        })
    }

    /// Matches a union of the bytes of two VGPRs, which is a `v_perm_b32`. It must absorb two operations or more, to
    /// pay for the selector.
    fn match_permutation(&mut self, node: Node) -> Option<Match<3>> {
        if !v_perm_b32.exists_on(self.processor) {
            return None;
        }
        let (bytes, dwords) = (2..=MAX_TRACE_DEPTH).rev().find_map(|depth| {
            let bytes = self.dag.trace_bytes(node, depth);
            let dwords = two_sources(&bytes)?;
            if dwords.contains(&node) { None } else { Some((bytes, dwords)) }
        })?;

        let is_absorbed = |&&arg: &&Node| !dwords.contains(&arg) && self.is_absorbable(arg);
        let absorbed_args = |node: Node| self.dag.args(node).iter().filter(is_absorbed);
        let absorbed: usize = absorbed_args(node).map(|&arg| 1 + absorbed_args(arg).count()).sum();
        if absorbed < 2 || !dwords.iter().all(|&dword| self.dag.is_vector(dword)) {
            return None;
        }

        let [low, high] = dwords;
        let selector = bytes.map(|byte| match byte {
            Some(Byte { dword, index }) if dword == low => index as u8,
            Some(Byte { index, .. }) => index as u8 + 4,
            None => PERM_ZERO,
        });
        Some(Match { opcode: v_perm_b32, sources: [high, low, self.dag.int(u32::from_le_bytes(selector))] })
    }

    fn match_fused_min_max(&self, extreme: Extreme, sign: Sign, a: Node, b: Node) -> Option<Match<3>> {
        // min(max(x, c1), c2), max(min(x, c2), c1)  =>  v_med3(x, c1, c2), where c1 <= c2
        let median = if sign == Sign::Signed { v_med3_i32 } else { v_med3_u32 };
        if let Some(found) = self.fuse(median, Op::MinMax(extreme.opposite(), sign), a, b)
            && let Some(inner) = self.dag.as_extended_const(found.sources[1], sign)
            && let Some(outer) = self.dag.as_extended_const(found.sources[2], sign)
            && (inner < outer) == (extreme == Extreme::Min)
        {
            return Some(found);
        }

        // min(min(x, y), z)  =>  v_min3(x, y, z), and the same for max
        let opcode = match (extreme, sign) {
            (Extreme::Min, Sign::Signed) => v_min3_i32,
            (Extreme::Max, Sign::Signed) => v_max3_i32,
            (Extreme::Min, Sign::Unsigned) => v_min3_u32,
            (Extreme::Max, Sign::Unsigned) => v_max3_u32,
        };
        self.fuse(opcode, Op::MinMax(extreme, sign), a, b)
    }
}

/// The dwords that some bytes come from, if they are no more than two. A single one is given twice.
fn two_sources(bytes: &[Option<Byte>; 4]) -> Option<[Node; 2]> {
    let mut dwords = bytes.iter().flatten().map(|byte| byte.dword);
    let first = dwords.next()?;
    let second = dwords.find(|&dword| dword != first).unwrap_or(first);
    dwords.all(|dword| dword == first || dword == second).then_some([first, second])
}
