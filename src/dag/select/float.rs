//! Rules for the nodes that name a vector instruction. Most stay that instruction, but a float one may absorb another.

use super::modifiers::Signs;
use super::{Selector, either_way};
use crate::dag::combine::float::{ADD, Family, MAX, MIN, MUL, for_format, scalar_twin};
use crate::dag::node::{Node, Op, Pieces};
use crate::fold::Format;
use crate::ir::Sign;
use crate::isa::{Opcode, Opcode::*};
use crate::mir::{self, Inst};

/// The format for which a family has this opcode.
fn format_in(family: Family, opcode: Opcode) -> Option<Format> {
    [Format::Half, Format::Single, Format::Double].into_iter().find(|&format| for_format(family, format) == opcode)
}

impl Selector<'_> {
    pub(super) fn select_instruction(&mut self, node: Node, opcode: Opcode) {
        if !self.dag.is_vector(node) {
            return self.select_scalar_float(node, opcode);
        }
        let op = self.dag.op(node);
        let fused = if op == Op::Vector(opcode) { self.fuse_instruction(node, opcode) } else { None };
        if let Some(inst) = fused {
            return self.push_or_unpack(inst);
        }

        let args = Pieces::from_slice(self.dag.args(node));
        let mut inst = self.with_source_modifiers(opcode, node, &args);
        inst.modifiers.clamp = op == Op::Clamped(opcode);
        match opcode {
            v_add_f16 => self.prefer_subtraction(&mut inst, v_sub_f16),
            v_add_f32 => self.prefer_subtraction(&mut inst, v_sub_f32),
            _ => {}
        }
        self.push_or_unpack(inst);
    }

    /// The scalar unit has no modifiers, but it can still fuse a product into a sum.
    fn select_scalar_float(&mut self, node: Node, opcode: Opcode) {
        let args = Pieces::from_slice(self.dag.args(node));
        if opcode == v_add_f32 {
            let fused = either_way(args[0], args[1], |product, addend| {
                let [x, y] = self.absorb(product, Op::Vector(v_mul_f32))?;
                self.dag.may_fuse(self.dag[node].flags & self.dag[product].flags).then_some([x, y, addend])
            });
            if let Some(sources) = fused {
                return self.choose_plain(s_fmac_f32, node, &sources);
            }
        }
        self.choose_plain(scalar_twin(opcode).expect("only such a node is scalar"), node, &args);
    }

    fn fuse_instruction(&mut self, node: Node, opcode: Opcode) -> Option<Inst> {
        if let Some(format) = format_in(ADD, opcode) {
            return self.multiply_add(node, format);
        }
        if let Some(format) = format_in(MIN, opcode) {
            return self.clamp(node, format).or_else(|| self.extreme_of_three(node, v_min_f32, v_min3_f32));
        }
        match opcode {
            v_max_f32 => self.extreme_of_three(node, v_max_f32, v_max3_f32),
            v_fma_f32 | v_mad_f32 => self.mixed_multiply_add(opcode, node, self.dag.first_args(node), false),
            v_pk_add_f16 => self.packed_multiply_add(node, v_pk_mul_f16, v_pk_fma_f16),
            v_pk_add_f32 => self.packed_multiply_add(node, v_pk_mul_f32, v_pk_fma_f32),
            v_cvt_f32_u32 | v_cvt_f32_i32 => self.byte_to_float(node),
            _ => None,
        }
    }

    /// `a + -b, -b + a  =>  a - b`, since a modifier would need the long encoding
    fn prefer_subtraction(&mut self, inst: &mut Inst, subtraction: Opcode) {
        match inst.modifiers.neg {
            0b01 => self.dag.swap_sources(inst),
            0b10 => {}
            _ => return,
        }
        inst.op = mir::Op::Machine(subtraction);
        inst.modifiers.neg = 0;
    }

    /// `x * y + z  =>  mad(x, y, z)`, and `-(x * y) + z  =>  mad(-x, y, z)`
    fn multiply_add(&mut self, node: Node, format: Format) -> Option<Inst> {
        let ty = for_format(ADD, format).info().operands[0].ty;
        let [a, b] = self.dag.first_args(node);
        for [term, addend] in [[a, b], [b, a]] {
            let Signs { value: product, negated, absolute } = self.peel_signs(term, ty);
            if !absolute
                && let Some([x, y]) = self.absorb(product, Op::Vector(for_format(MUL, format)))
                && let Some(opcode) =
                    self.dag.multiply_add_opcode(format, self.dag[node].flags & self.dag[product].flags)
            {
                // The addition may be known to clear the high half. Where the new forms keep it, the legacy ones clear it.
                let opcode = match opcode {
                    v_mad_f16 if v_mad_legacy_f16.exists_on(self.processor) => v_mad_legacy_f16,
                    v_fma_f16 if v_fma_legacy_f16.exists_on(self.processor) => v_fma_legacy_f16,
                    _ => opcode,
                };
                let sources = [x, y, addend];
                let may_fuse = self.dag.may_fuse(self.dag[node].flags & self.dag[product].flags);
                let mixed = self.mixed_multiply_add(opcode, node, sources, may_fuse);
                let mut inst = mixed.unwrap_or_else(|| self.with_source_modifiers(opcode, node, &sources));
                inst.modifiers.neg ^= u8::from(negated);
                return Some(inst);
            }
        }
        None
    }

    /// `x * y + z  =>  fma(x, y, z)`
    fn packed_multiply_add(&mut self, node: Node, mul: Opcode, fma: Opcode) -> Option<Inst> {
        let [a, b] = self.dag.first_args(node);
        let sources = either_way(a, b, |product, addend| {
            let [x, y] = self.absorb(product, Op::Vector(mul))?;
            self.dag.may_fuse(self.dag[node].flags & self.dag[product].flags).then_some([x, y, addend])
        })?;
        Some(self.with_source_modifiers(fma, node, &sources))
    }

    /// Matches `min(max(x, low), high)` with constant bounds. A quiet NaN gives the lower bound before and after.
    fn clamp(&mut self, node: Node, format: Format) -> Option<Inst> {
        let max = for_format(MAX, format);
        let is_constant = |node| self.dag.as_float(format, node).is_some();
        let [a, b] = self.dag.first_args(node);
        let [x, low, high] = either_way(a, b, |inner, high| {
            let [a, b] = self.absorb(inner, Op::Vector(max))?;
            either_way(a, b, |x, low| (is_constant(low) && is_constant(high)).then_some([x, low, high]))
        })?;
        let least = self.dag.as_float(format, low)?;
        let most = self.dag.as_float(format, high)?.to_f64();

        // min(max(x, +0), 1)  =>  max(x, x) clamp
        if least.bits == 0 && most == 1.0 && self.dag.target.float_mode.dx10_clamp {
            let mut inst = self.with_source_modifiers(max, node, &[x, x]);
            inst.modifiers.clamp = true;
            return Some(inst);
        }
        // min(max(x, low), high)  =>  v_med3(x, low, high), but for a bound of zero, whose sign the median ignores
        let least = least.to_f64();
        if format == Format::Single && least < most && least != 0.0 && most != 0.0 {
            return Some(self.with_source_modifiers(v_med3_f32, node, &[x, low, high]));
        }
        None
    }

    /// `max(max(x, y), z)  =>  v_max3(x, y, z)`, and the same for min
    fn extreme_of_three(&mut self, node: Node, of_two: Opcode, of_three: Opcode) -> Option<Inst> {
        let [a, b] = self.dag.matching(node, Op::Vector(of_two))?;
        let sources =
            either_way(a, b, |inner, z| self.absorb_vector(inner, Op::Vector(of_two)).map(|[x, y]| [x, y, z]))?;
        self.needs_no_copy(sources).then(|| self.with_source_modifiers(of_three, node, &sources))
    }

    /// `float((x >> 8 * n) & 0xff)  =>  v_cvt_f32_ubyte<n>(x)`
    fn byte_to_float(&mut self, node: Node) -> Option<Inst> {
        let field = self.as_bit_field(self.dag.arg(node, 0))?;
        let opcode = match (field.sign, field.width, field.offset) {
            (Sign::Unsigned, 8, 0) => v_cvt_f32_ubyte0,
            (Sign::Unsigned, 8, 8) => v_cvt_f32_ubyte1,
            (Sign::Unsigned, 8, 16) => v_cvt_f32_ubyte2,
            (Sign::Unsigned, 8, 24) => v_cvt_f32_ubyte3,
            _ => return None,
        };
        Some(self.dag.inst(opcode, &[node.into()], &[field.value.into()]))
    }
}
