//! Float operations. A half or a float is a dword, and a double is a pair.
//!
//! A sign is changed by integer logic. So the integer combines simplify it, and selection turns what is left into
//! source modifiers.

use crate::dag::graph::Dag;
use crate::dag::inst::Operand;
use crate::dag::node::{Node, Pieces, Shape, Unit};
use crate::fold::{Float, Format};
use crate::ir::Flags;
use crate::isa::{Condition, Number, Opcode, Opcode::*};
use crate::target::{Contract, Denormals, MultiplyAdd};

/// One operation's opcodes for half, float and double.
pub type Family = [Opcode; 3];

pub const ADD: Family = [v_add_f16, v_add_f32, v_add_f64];
pub const MUL: Family = [v_mul_f16, v_mul_f32, v_mul_f64];
pub const FMA: Family = [v_fma_f16, v_fma_f32, v_fma_f64];
pub const MIN: Family = [v_min_f16, v_min_f32, v_min_f64];
pub const MAX: Family = [v_max_f16, v_max_f32, v_max_f64];
pub const RCP: Family = [v_rcp_f16, v_rcp_f32, v_rcp_f64];
pub const RSQ: Family = [v_rsq_f16, v_rsq_f32, v_rsq_f64];
pub const SQRT: Family = [v_sqrt_f16, v_sqrt_f32, v_sqrt_f64];
pub const DIV_FIXUP: Family = [v_div_fixup_f16, v_div_fixup_f32, v_div_fixup_f64];
const CLASS: Family = [v_cmp_class_f16, v_cmp_class_f32, v_cmp_class_f64];

/// The scalar instruction that does the same, on the processors that have scalar floats.
pub fn scalar_twin(opcode: Opcode) -> Option<Opcode> {
    Some(match opcode {
        v_add_f32 => s_add_f32,
        v_mul_f32 => s_mul_f32,
        v_fma_f32 => s_fmac_f32,
        v_min_f32 => s_min_f32,
        v_max_f32 => s_max_f32,
        v_ceil_f32 => s_ceil_f32,
        v_floor_f32 => s_floor_f32,
        v_trunc_f32 => s_trunc_f32,
        v_rndne_f32 => s_rndne_f32,
        v_cvt_f32_i32 => s_cvt_f32_i32,
        v_cvt_f32_u32 => s_cvt_f32_u32,
        v_cvt_i32_f32 => s_cvt_i32_f32,
        v_cvt_u32_f32 => s_cvt_u32_f32,
        _ => return None,
    })
}

/// Picks one of three things that are listed for half, float and double.
pub fn for_format<T: Copy>(choices: [T; 3], format: Format) -> T {
    match format {
        Format::Half | Format::BFloat => choices[0],
        Format::Single => choices[1],
        Format::Double => choices[2],
    }
}

/// The sign bit, in the dword that holds it.
pub fn sign_bit(format: Format) -> u32 {
    for_format([1 << 15, 1 << 31, 1 << 31], format)
}

impl Dag<'_> {
    pub fn denormals(&self, format: Format) -> Denormals {
        let mode = self.target.float_mode;
        if format == Format::Single { mode.f32 } else { mode.f64_f16 }
    }

    pub(super) fn flushes_inputs(&self, format: Format) -> bool {
        matches!(self.denormals(format), Denormals::Flush | Denormals::FlushInputs)
    }

    /// Whether the mode at run time may be one that flushes denormals.
    pub fn may_flush(&self, format: Format) -> bool {
        self.denormals(format) != Denormals::Keep || self.target.f32_denormals_dynamic
    }

    pub fn float(&mut self, format: Format, value: f64) -> Node {
        let bits = Float::from_f64(value, format).bits;
        if format == Format::Double { self.int64(bits) } else { self.int(bits as u32) }
    }

    pub fn as_float(&self, format: Format, node: Node) -> Option<Float> {
        let bits = self.as_bits(node)? & for_format([0xffff, u64::MAX, u64::MAX], format);
        Some(Float::new(bits, format))
    }

    /// Whether this is a half on a processor that must compute it as a float.
    pub fn is_promoted(&self, format: Format) -> bool {
        format == Format::Half && !self.target.processor.has_16_bit_insts
    }

    /// An operation whose arguments all have its format. For +, × and √ on halves, rounding through a float gives the
    /// right half.
    pub fn float_op(&mut self, family: Family, format: Format, args: &[Node]) -> Node {
        if self.is_promoted(format) {
            self.compute_as(Format::Single, for_format(family, Format::Single), format, args)
        } else {
            self.vector(for_format(family, format), args)
        }
    }

    /// Applies an instruction of the format `inner` to arguments of the format `outer`, which the result has too.
    pub fn compute_as(&mut self, inner: Format, opcode: Opcode, outer: Format, args: &[Node]) -> Node {
        let mut converted = Pieces::new();
        for &arg in args {
            converted.push(self.convert(arg, outer, inner));
        }
        let result = self.vector(opcode, &converted);
        self.convert(result, inner, outer)
    }

    /// Any conversion but from double to half, where the hardware's two steps would round twice.
    pub fn convert(&mut self, value: Node, from: Format, to: Format) -> Node {
        match (from, to) {
            _ if from == to => value,
            (Format::Half, _) => {
                let single = self.half_to_single(value);
                self.convert(single, Format::Single, to)
            }
            (Format::Single, Format::Half) => self.vector(v_cvt_f16_f32, &[value]),
            (Format::Single, Format::BFloat) => self.vector(v_cvt_pk_bf16_f32, &[value, value]),
            (Format::Single, Format::Double) => self.vector(v_cvt_f64_f32, &[value]),
            (Format::Double, Format::Single) => self.vector(v_cvt_f32_f64, &[value]),
            _ => unreachable!("the conversion from {from:?} to {to:?} is expanded in IR"),
        }
    }

    /// Every constant is folded, since a processor without 16-bit instructions has no 16-bit constants.
    fn half_to_single(&mut self, value: Node) -> Node {
        if let Some(mut half) = self.as_float(Format::Half, value) {
            if self.flushes_inputs(Format::Half) {
                half = half.flush_denormal();
            }
            return self.int(half.convert(Format::Single).bits as u32);
        }
        if self.is_const(value) {
            return self.int(0);
        }
        self.vector(v_cvt_f32_f16, &[self.demanded(value, 0xffff)])
    }

    /// Changes the dword that holds a float's sign.
    fn change_sign(&mut self, format: Format, value: Node, change: impl FnOnce(&mut Self, Node) -> Node) -> Node {
        if format != Format::Double {
            return change(self, value);
        }
        let [low, high] = self.low_high(value);
        let high = change(self, high);
        self.pair(low, high)
    }

    /// `-x  =>  x ^ sign bit`
    pub fn fneg(&mut self, format: Format, value: Node) -> Node {
        self.change_sign(format, value, |dag, dword| dag.xor_const(dword, sign_bit(format)))
    }

    /// `|x|  =>  x & (sign bit - 1)`
    pub fn fabs(&mut self, format: Format, value: Node) -> Node {
        self.change_sign(format, value, |dag, dword| dag.and_const(dword, sign_bit(format) - 1))
    }

    pub fn copysign(&mut self, format: Format, magnitude: Node, sign: Node) -> Node {
        let sign = self.part(sign, if format == Format::Double { 1 } else { 0 });
        self.change_sign(format, magnitude, |dag, dword| dag.bit_select(sign_bit(format) - 1, dword, sign))
    }

    pub fn fadd(&mut self, format: Format, a: Node, b: Node) -> Node {
        self.float_op(ADD, format, &[a, b])
    }

    /// `a - b  =>  a + -b`
    pub fn fsub(&mut self, format: Format, a: Node, b: Node) -> Node {
        let negated = self.fneg(format, b);
        self.fadd(format, a, negated)
    }

    pub fn fmul(&mut self, format: Format, a: Node, b: Node) -> Node {
        self.float_op(MUL, format, &[a, b])
    }

    /// The format must not be promoted.
    pub fn fma(&mut self, format: Format, a: Node, b: Node, c: Node) -> Node {
        self.vector(for_format(FMA, format), &[a, b, c])
    }

    /// Whether an addition and a multiplication that both have `flags` may round once.
    pub fn may_fuse(&self, flags: Flags) -> bool {
        self.target.contract == Contract::Fast || flags.contains(Flags::CONTRACT)
    }

    /// The instruction that adds to a product as fast as an addition, if there is one for this mode and these flags.
    pub fn multiply_add_opcode(&self, format: Format, flags: Flags) -> Option<Opcode> {
        match self.target.fast_multiply_add(for_format([16, 32, 64], format))? {
            MultiplyAdd::Mad if format == Format::Half => Some(v_mad_f16),
            MultiplyAdd::Mad => Some(v_mad_f32),
            MultiplyAdd::Fused if self.may_fuse(flags) => Some(for_format(FMA, format)),
            MultiplyAdd::Fused => None,
        }
    }

    pub fn fmuladd(&mut self, format: Format, a: Node, b: Node, c: Node) -> Node {
        let flags = if self.target.contract == Contract::Off { Flags::empty() } else { Flags::CONTRACT };
        if let Some(opcode) = self.multiply_add_opcode(format, flags) {
            return self.vector(opcode, &[a, b, c]);
        }
        let product = self.fmul(format, a, b);
        self.fadd(format, product, c)
    }

    pub fn fcompare(&mut self, condition: Condition, format: Format, a: Node, b: Node) -> Node {
        if self.is_promoted(format) {
            let a = self.convert(a, format, Format::Single);
            let b = self.convert(b, format, Format::Single);
            return self.compare(condition, Number::F32, a, b);
        }
        self.compare(condition, for_format([Number::F16, Number::F32, Number::F64], format), a, b)
    }

    /// Whether a float is in one of the classes of `v_cmp_class`. The format must not be promoted.
    pub fn class(&mut self, format: Format, value: Node, classes: Node) -> Node {
        self.vector(for_format(CLASS, format), &[value, classes])
    }

    /// `exponent` is a whole dword, which `v_ldexp_f16` would cut. So a half is scaled as a float.
    pub fn ldexp(&mut self, format: Format, value: Node, exponent: Node) -> Node {
        if format == Format::Double {
            return self.vector(v_ldexp_f64, &[value, exponent]);
        }
        let single = self.convert(value, format, Format::Single);
        let scaled = self.vector(v_ldexp_f32, &[single, exponent]);
        self.convert(scaled, Format::Single, format)
    }

    /// `v_div_fmas`, which reads `is_scaled` from vcc.
    pub fn div_fmas(&mut self, format: Format, a: Node, b: Node, c: Node, is_scaled: Node) -> Node {
        let (opcode, shape) = match format {
            Format::Double => (v_div_fmas_f64, Shape::PAIR),
            _ => (v_div_fmas_f32, Shape::DWORD),
        };
        let result = self.temporary(shape, Unit::Vector);
        let is_scaled = Operand::Fixed(is_scaled, self.wave().vcc);
        self.add_pure(opcode, &[result.into()], &[a.into(), b.into(), c.into(), is_scaled]);
        result
    }
}
