//! Float instructions, and the float intrinsics that the hardware has.

use super::Builder;
use crate::dag::combine::float::{self, Family, for_format, sign_bit};
use crate::dag::node::{Node, Op as NodeOp, Pieces};
use crate::diag::{Error, Result};
use crate::fold::Format;
use crate::ir::{Flags, FloatPredicate, Intrinsic, Op, Sign, Type, Value};
use crate::isa::{self, Condition, Opcode::*};
use crate::target::Contract;

/// How many operations a value is traced through, to show that it is canonical.
const CANONICAL_DEPTH: u32 = 4;

/// The intrinsics that are one instruction on operands of their own type. A missing opcode repeats the float one.
const ONE_INSTRUCTION: &[(Intrinsic, Family)] = &[
    (Intrinsic::Fma, float::FMA),
    (Intrinsic::Floor, [v_floor_f16, v_floor_f32, v_floor_f64]),
    (Intrinsic::Ceil, [v_ceil_f16, v_ceil_f32, v_ceil_f64]),
    (Intrinsic::Trunc, [v_trunc_f16, v_trunc_f32, v_trunc_f64]),
    (Intrinsic::Rint, [v_rndne_f16, v_rndne_f32, v_rndne_f64]),
    (Intrinsic::Rcp, float::RCP),
    (Intrinsic::Rsq, float::RSQ),
    (Intrinsic::HwSqrt, float::SQRT),
    (Intrinsic::HwLog, [v_log_f16, v_log_f32, v_log_f32]),
    (Intrinsic::HwExp2, [v_exp_f16, v_exp_f32, v_exp_f32]),
    (Intrinsic::HwSin, [v_sin_f16, v_sin_f32, v_sin_f32]),
    (Intrinsic::HwCos, [v_cos_f16, v_cos_f32, v_cos_f32]),
    (Intrinsic::Fract, [v_fract_f16, v_fract_f32, v_fract_f64]),
    (Intrinsic::FrexpMant, [v_frexp_mant_f16, v_frexp_mant_f32, v_frexp_mant_f64]),
    (Intrinsic::DivFixup, float::DIV_FIXUP),
    (Intrinsic::FmadFtz, [v_mad_f16, v_mad_f32, v_mad_f32]),
    (Intrinsic::FMed3, [v_med3_f32; 3]),
    (Intrinsic::FMulLegacy, [v_mul_legacy_f32; 3]),
    (Intrinsic::RcpLegacy, [v_rcp_legacy_f32; 3]),
    (Intrinsic::RsqLegacy, [v_rsq_legacy_f32; 3]),
];

/// A class of halves, which holds the magnitudes from its least up to the next class's.
struct HalfClass {
    least_magnitude: u32,
    /// The class's bits in the mask of `v_cmp_class`, for each sign.
    negative_bit: u32,
    positive_bit: u32,
}

/// Zeros, denormals, normal numbers, infinities, signalling NaNs and quiet NaNs.
const HALF_CLASSES: [HalfClass; 6] = [
    HalfClass { least_magnitude: 0, negative_bit: 5, positive_bit: 6 },
    HalfClass { least_magnitude: 1, negative_bit: 4, positive_bit: 7 },
    HalfClass { least_magnitude: 0x400, negative_bit: 3, positive_bit: 8 },
    HalfClass { least_magnitude: 0x7c00, negative_bit: 2, positive_bit: 9 },
    HalfClass { least_magnitude: 0x7c01, negative_bit: 0, positive_bit: 0 },
    HalfClass { least_magnitude: 0x7e00, negative_bit: 1, positive_bit: 1 },
];

pub fn format_of(ty: Type) -> Format {
    Format::of(ty).unwrap_or(Format::Single)
}

/// A predicate's number has a bit for each outcome: 1 for equal, 2 for greater, 4 for less and 8 for unordered.
pub fn condition(predicate: FloatPredicate) -> Condition {
    let has = |outcome: u8| predicate as u8 & outcome != 0;
    Condition::from_outcomes(has(4), has(1), has(2), has(8))
}

impl Builder<'_, '_> {
    pub(super) fn float_arithmetic(&mut self, inst: Value) -> Pieces {
        let format = format_of(self.operand_type(inst, 0));
        if let Some(pieces) = self.packed_float_arithmetic(inst, format) {
            return pieces;
        }
        match self.body.op(inst) {
            Op::FAdd => self.elementwise_nodes(inst, |this, [a, b]| this.dag.fadd(format, a, b)),
            Op::FSub => self.elementwise_nodes(inst, |this, [a, b]| this.dag.fsub(format, a, b)),
            Op::FMul => self.elementwise_nodes(inst, |this, [a, b]| this.dag.fmul(format, a, b)),
            Op::FNeg => self.elementwise_nodes(inst, |this, [value]| this.dag.fneg(format, value)),
            Op::FCmp(predicate) => {
                self.elementwise_nodes(inst, |this, [a, b]| this.dag.fcompare(condition(predicate), format, a, b))
            }
            _ => match self.reciprocal_root(inst, format) {
                Some(pieces) => pieces,
                None => self.elementwise_nodes(inst, |this, [a, b]| this.dag.fdiv(format, a, b)),
            },
        }
    }

    fn packed_float_arithmetic(&mut self, inst: Value, format: Format) -> Option<Pieces> {
        let op = self.body.op(inst);
        let [for_halves, for_floats] = match op {
            Op::FAdd | Op::FSub => [v_pk_add_f16, v_pk_add_f32],
            Op::FMul => [v_pk_mul_f16, v_pk_mul_f32],
            _ => return None,
        };
        let [a, mut b] = self.packable_operands(inst).or_else(|| self.pairable_operands(inst))?;
        // a - b  =>  a + -b
        if op == Op::FSub {
            for element in &mut b {
                *element = self.dag.fneg(format, *element);
            }
        }
        Some(match format {
            Format::Single => self.paired(for_floats, [a, b]),
            _ => self.packed(for_halves, self.body.ty(inst), [a, b]),
        })
    }

    /// The operands of an instruction on vectors of floats, if packed instructions should do it.
    fn pairable_operands<const N: usize>(&mut self, inst: Value) -> Option<[Pieces; N]> {
        let ty = self.body.ty(inst);
        if !self.dag.target.processor.has_packed_f32 || ty.scalar() != Type::Float || !ty.lanes().is_multiple_of(2) {
            return None;
        }
        let operands = self.body.first_operands::<N>(inst).map(|operand| self.pieces(operand));
        // Two different constants would first have to be moved to registers.
        let is_cheap = |pair: &[Node]| pair[0] == pair[1] || !pair.iter().any(|&float| self.dag.is_const(float));
        operands.iter().all(|floats| floats.chunks(2).all(is_cheap)).then_some(operands)
    }

    /// Applies a packed instruction to floats, two at a time.
    fn paired<const N: usize>(&mut self, opcode: isa::Opcode, operands: [Pieces; N]) -> Pieces {
        let mut results = Pieces::new();
        for index in (0..operands[0].len()).step_by(2) {
            let sources = operands.each_ref().map(|floats| self.dag.pair(floats[index], floats[index + 1]));
            let pair = self.dag.vector(opcode, &sources);
            results.extend(self.dag.parts(pair));
        }
        results
    }

    /// `1 / sqrt(x)  =>  rsq(x)`, where the flags allow that
    fn reciprocal_root(&mut self, division: Value, format: Format) -> Option<Pieces> {
        let [numerator, root] = self.body.first_operands(division);
        let is_reciprocal = self.body.float(self.body.splat_element(numerator)) == Some(1.0);
        if !is_reciprocal || self.body.op(root) != Op::Intrinsic(Intrinsic::Sqrt) {
            return None;
        }
        // `rsq` takes no double, so each piece is an element.
        let mut pieces = self.operand_pieces(root, 0);
        for piece in &mut pieces {
            *piece = self.dag.rsq(format, *piece, self.flags_of(root))?;
        }
        Some(pieces)
    }

    /// `None` if the intrinsic is not a float one, or has no form for its type.
    pub(super) fn float_intrinsic(&mut self, inst: Value, intrinsic: Intrinsic) -> Result<Option<Pieces>> {
        use Intrinsic::*;
        let ty = match self.body.operands(inst).first() {
            Some(&first) if self.body.ty(first).is_float() => self.body.ty(first),
            _ => return Ok(None),
        };
        let format = format_of(ty);
        if format == Format::BFloat && !matches!(intrinsic, Fabs | CopySign) {
            return Ok(None);
        }

        let is_fused = intrinsic == Fma || intrinsic == FMulAdd && self.dag.target.contract != Contract::Off;
        if is_fused && let Some(operands) = self.packable_operands::<3>(inst) {
            return Ok(Some(self.packed(v_pk_fma_f16, self.body.ty(inst), operands)));
        }
        if is_fused && let Some(operands) = self.pairable_operands::<3>(inst) {
            return Ok(Some(self.paired(v_pk_fma_f32, operands)));
        }
        if let Some(&(_, family)) = ONE_INSTRUCTION.iter().find(|&&(listed, _)| listed == intrinsic) {
            return self.one_instruction(inst, family, format).map(Some);
        }

        let is_half = format == Format::Half;
        Ok(Some(match intrinsic {
            Fabs => self.elementwise_nodes(inst, |this, [value]| this.dag.fabs(format, value)),
            CopySign => self.elementwise_nodes(inst, |this, [value, sign]| this.dag.copysign(format, value, sign)),
            Canonicalize => self.elementwise_nodes(inst, |this, [value]| this.canonicalize(format, value)),
            FMulAdd => self.elementwise_nodes(inst, |this, [a, b, c]| this.dag.fmuladd(format, a, b, c)),
            MinNum => self.elementwise_nodes(inst, |this, [a, b]| this.min_max_num(float::MIN, format, a, b)),
            MaxNum => self.elementwise_nodes(inst, |this, [a, b]| this.min_max_num(float::MAX, format, a, b)),
            Sqrt => self.elementwise_nodes(inst, |this, [value]| this.dag.sqrt(format, value)),
            FDivFast => self.elementwise_nodes(inst, |this, [a, b]| this.dag.fdiv_fast(a, b)),
            Ldexp => self.ldexp(inst, format),
            IsFpClass | Class => {
                self.elementwise_nodes(inst, |this, [value, classes]| this.class(format, value, classes))
            }
            FrexpExp if (16..=32).contains(&self.body.ty(inst).scalar_bits()) => {
                self.elementwise_nodes(inst, |this, [value]| this.exponent_of(format, value))
            }
            RsqClamp if !is_half && self.has(v_rsq_clamp_f32) => {
                self.one_instruction(inst, [v_rsq_clamp_f32, v_rsq_clamp_f32, v_rsq_clamp_f64], format)?
            }
            RsqClamp if !is_half => self.elementwise_nodes(inst, |this, [value]| this.clamped_rsq(format, value)),
            TrigPreop if format == Format::Double => self
                .elementwise_nodes(inst, |this, [value, segment]| this.dag.vector(v_trig_preop_f64, &[value, segment])),
            CvtPkRtz => {
                let dwords = self.elementwise_nodes(inst, |this, [a, b]| this.dag.vector(v_cvt_pkrtz_f16_f32, &[a, b]));
                self.unpack_bits(&dwords, self.body.ty(inst))
            }
            DivScale if !is_half && !ty.is_vector() => self.div_scale(inst, format),
            DivFmas if !is_half => {
                self.elementwise_nodes(inst, |this, [a, b, c, is_scaled]| this.dag.div_fmas(format, a, b, c, is_scaled))
            }
            _ => return Ok(None),
        }))
    }

    fn one_instruction(&mut self, inst: Value, family: Family, format: Format) -> Result<Pieces> {
        let [half, single, double] = family;
        let goes_through_single = self.dag.is_promoted(format) || format == Format::Half && half == single;
        let inner = if goes_through_single { Format::Single } else { format };
        let opcode = self.require(for_format(family, inner))?;
        if format == Format::Double && double == single {
            return Err(Error::plain("this intrinsic has no form for double"));
        }

        let apply = |this: &mut Self, args: &[Node]| this.dag.compute_as(inner, opcode, format, args);
        Ok(match self.body.operands(inst).len() {
            1 => self.elementwise_nodes::<1>(inst, |this, args| apply(this, &args)),
            2 => self.elementwise_nodes::<2>(inst, |this, args| apply(this, &args)),
            _ => self.elementwise_nodes::<3>(inst, |this, args| apply(this, &args)),
        })
    }

    fn ldexp(&mut self, inst: Value, format: Format) -> Pieces {
        let exponent_bits = self.operand_type(inst, 1).scalar_bits();
        self.elementwise(inst, |this, [value, exponent]| {
            let value = this.dag.tuple(value);
            let exponent = this.resize(exponent, exponent_bits, 32, Sign::Signed)[0];
            let scaled = this.dag.ldexp(format, value, exponent);
            this.dag.parts(scaled)
        })
    }

    fn exponent_of(&mut self, format: Format, value: Node) -> Node {
        if format == Format::Double {
            return self.dag.vector(v_frexp_exp_i32_f64, &[value]);
        }
        let single = self.dag.convert(value, format, Format::Single);
        self.dag.vector(v_frexp_exp_i32_f32, &[single])
    }

    /// `rsq_clamp(x)  =>  max(min(rsq(x), largest), -largest)`
    fn clamped_rsq(&mut self, format: Format, value: Node) -> Node {
        let largest = if format == Format::Double { f64::MAX } else { f32::MAX.into() };
        let upper = self.dag.float(format, largest);
        let lower = self.dag.float(format, -largest);
        let root = self.dag.float_op(float::RSQ, format, &[value]);
        let root = self.dag.float_op(float::MIN, format, &[root, upper]);
        self.dag.float_op(float::MAX, format, &[root, lower])
    }

    /// The scaled numerator or denominator, and then the flag for `v_div_fmas`.
    fn div_scale(&mut self, inst: Value, format: Format) -> Pieces {
        let [numerator, denominator] = self.operand_nodes(inst);
        let chosen = if self.immediate(inst, 2) == 1 { numerator } else { denominator };
        let opcode = if format == Format::Double { v_div_scale_f64 } else { v_div_scale_f32 };
        let scaled = self.dag.vector(opcode, &[chosen, denominator, numerator]);

        let mut pieces = self.dag.parts(scaled);
        pieces.push(self.dag.carry_out(scaled));
        pieces
    }

    /// In IEEE mode, `v_min` and `v_max` give a NaN for a signalling one, where `minnum` gives the other operand. So
    /// the operands are quieted first.
    fn min_max_num(&mut self, family: Family, format: Format, mut a: Node, mut b: Node) -> Node {
        if self.dag.target.float_mode.ieee && !self.dag.flags.contains(Flags::NNAN) {
            a = self.canonicalize(format, a);
            b = self.canonicalize(format, b);
        }
        self.dag.float_op(family, format, &[a, b])
    }

    /// Quiets a NaN, and flushes a denormal if the mode does.
    fn canonicalize(&mut self, format: Format, value: Node) -> Node {
        if self.is_canonical(format, value, CANONICAL_DEPTH) {
            return value;
        }
        // canonicalize(x)  =>  x * 1, or max(x, x) where that flushes too
        if self.min_max_may_keep_denormals(format) {
            let one = self.dag.float(format, 1.0);
            self.dag.fmul(format, value, one)
        } else {
            self.dag.float_op(float::MAX, format, &[value, value])
        }
    }

    /// Whether `v_min` and `v_max` may pass on a denormal that the mode flushes.
    fn min_max_may_keep_denormals(&self, format: Format) -> bool {
        !self.dag.target.processor.min_max_flush && self.dag.may_flush(format)
    }

    /// Whether a value comes from arithmetic, which gives no signalling NaN and flushes as the mode says.
    fn is_canonical(&self, format: Format, value: Node, depth: u32) -> bool {
        let are_canonical =
            |args: &[Node]| depth > 0 && args.iter().all(|&arg| self.is_canonical(format, arg, depth - 1));
        let args = self.dag.args(value);
        match self.dag.op(value) {
            NodeOp::Vector(opcode) => {
                let ty = for_format([isa::Type::F16, isa::Type::F32, isa::Type::F64], format);
                let is_min_max = float::MIN.contains(&opcode) || float::MAX.contains(&opcode) || opcode == v_med3_f32;
                let may_pass_through = is_min_max && self.min_max_may_keep_denormals(format);
                opcode.info().operands[0].ty == ty && (!may_pass_through || are_canonical(args))
            }
            NodeOp::Select => are_canonical(&args[1..]),
            // A negation or a magnitude changes only the sign.
            NodeOp::Xor => self.dag.as_const(args[1]) == Some(sign_bit(format)) && are_canonical(&args[..1]),
            NodeOp::And => self.dag.as_const(args[1]) == Some(sign_bit(format) - 1) && are_canonical(&args[..1]),
            _ => self.dag.as_float(format, value).is_some_and(|constant| !constant.is_nan() && !constant.is_denormal()),
        }
    }

    fn class(&mut self, format: Format, value: Node, classes: Node) -> Node {
        if !self.dag.is_promoted(format) {
            return self.dag.class(format, value, classes);
        }

        // A conversion would quiet NaNs and normalise denormals, so the class is found from the half's own bits.
        let magnitude = self.dag.and_const(value, 0x7fff);
        let is_negative = self.dag.test_bits(value, 0x8000);
        let mut own_class = self.dag.undef();
        for HalfClass { least_magnitude, negative_bit, positive_bit } in HALF_CLASSES {
            let if_negative = self.dag.int(1 << negative_bit);
            let if_positive = self.dag.int(1 << positive_bit);
            let class = self.dag.select(is_negative, if_negative, if_positive);
            let reaches = self.dag.compare_const(Condition::Ge, magnitude, least_magnitude);
            own_class = self.dag.select(reaches, class, own_class);
        }
        let found = self.dag.and(own_class, classes);
        self.dag.compare_const(Condition::Lg, found, 0)
    }
}
