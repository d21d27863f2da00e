//! Float instructions and the float intrinsics that the hardware has.

use super::Builder;
use crate::dag::float::{self, Family, member, sign_bit};
use crate::dag::node::{Node, Op as Do, Pieces};
use crate::diag::{Error, Result};
use crate::fold::Format;
use crate::ir::{Flags, FloatPredicate, Intrinsic, Op, Type, Value};
use crate::isa::{self, Condition, Number, Opcode::*};
use crate::target::{Contract, Denormals};

pub fn format_of(ty: Type) -> Format {
    Format::of(ty).unwrap_or(Format::Single)
}

pub fn condition(predicate: FloatPredicate) -> Condition {
    let has = |outcome: u8| predicate as u8 & outcome != 0;
    Condition::from_outcomes(has(4), has(1), has(2), has(8))
}

/// How far a value is traced to show that it needs no quieting.
const CANONICAL_DEPTH: u32 = 4;

/// The intrinsics that are one instruction on operands of their own type. A missing opcode repeats the float one.
const FAMILIES: &[(Intrinsic, Family)] = &[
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
];

impl Builder<'_, '_> {
    pub(super) fn float_arithmetic(&mut self, inst: Value) -> Pieces {
        let (op, format) = (self.body.op(inst), format_of(self.body.ty(self.body.operand(inst, 0))));
        let packed = match op {
            Op::FAdd => self.packed::<2>(inst, v_pk_add_f16, |_, _| {}),
            Op::FSub => self.packed(inst, v_pk_add_f16, |this, [_, second]| {
                second.iter_mut().for_each(|half| *half = this.dag.fneg(format, *half))
            }),
            Op::FMul => self.packed::<2>(inst, v_pk_mul_f16, |_, _| {}),
            _ => None,
        };
        packed.unwrap_or_else(|| match op {
            Op::FAdd => self.each(inst, |this, [a, b]| this.dag.fadd(format, a, b)),
            Op::FSub => self.each(inst, |this, [a, b]| this.dag.fsub(format, a, b)),
            Op::FMul => self.each(inst, |this, [a, b]| this.dag.fmul(format, a, b)),
            Op::FNeg => self.each(inst, |this, [value]| this.dag.fneg(format, value)),
            Op::FCmp(predicate) => {
                self.each(inst, |this, [a, b]| this.dag.fcompare(condition(predicate), format, a, b))
            }
            _ => self.divide(inst, format),
        })
    }

    fn divide(&mut self, inst: Value, format: Format) -> Pieces {
        let [numerator, denominator] = self.body.first_operands(inst);
        let is_reciprocal = self.body.float(self.body.splat_element(numerator)) == Some(1.0);
        if is_reciprocal && self.body.op(denominator) == Op::Intrinsic(Intrinsic::Sqrt) {
            let (flags, mut is_allowed) = (self.flags_of(denominator), true);
            let roots = self.each(denominator, |this, [value]| {
                let root = this.dag.rsq(format, value, flags);
                is_allowed &= root.is_some();
                root.unwrap_or(value)
            });
            if is_allowed {
                return roots;
            }
        }
        self.each(inst, |this, [a, b]| this.dag.fdiv(format, a, b))
    }

    /// `None` if the intrinsic is not a float one.
    pub(super) fn float_intrinsic(&mut self, inst: Value, intrinsic: Intrinsic) -> Result<Option<Pieces>> {
        use Intrinsic::*;
        let Some(ty) = self.body.operands(inst).first().map(|&first| self.body.ty(first)).filter(|ty| ty.is_float())
        else {
            return Ok(None);
        };
        let format = format_of(ty);
        if format == Format::BFloat && !matches!(intrinsic, Fabs | CopySign) {
            return Ok(None);
        }
        let fuses = intrinsic == Fma || intrinsic == FMulAdd && self.dag.target.contract != Contract::Off;
        if fuses && let Some(packed) = self.packed::<3>(inst, v_pk_fma_f16, |_, _| {}) {
            return Ok(Some(packed));
        }
        if let Some(&(_, family)) = FAMILIES.iter().find(|row| row.0 == intrinsic) {
            return self.one_instruction(inst, family, format).map(Some);
        }
        Ok(Some(match intrinsic {
            Fabs => self.each(inst, |this, [value]| this.dag.fabs(format, value)),
            CopySign => self.each(inst, |this, [value, sign]| this.dag.copysign(format, value, sign)),
            Canonicalize => self.each(inst, |this, [value]| this.canonical(format, value)),
            FMulAdd => self.each(inst, |this, [a, b, c]| this.dag.fmuladd(format, a, b, c)),
            MinNum | MaxNum => self.each(inst, |this, operands: [Node; 2]| {
                let operands = operands.map(|operand| this.quiet(format, operand));
                this.dag.float_op(if intrinsic == MinNum { float::MIN } else { float::MAX }, format, &operands)
            }),
            Sqrt => self.each(inst, |this, [value]| this.dag.sqrt(format, value)),
            FDivFast => self.each(inst, |this, [a, b]| this.dag.fdiv_fast(a, b)),
            Ldexp => {
                let bits = self.body.ty(self.body.operand(inst, 1)).scalar_bits();
                self.lanewise(inst, |this, [value, exponent]| {
                    let (value, exponent) = (this.dag.tuple(value), this.resize(exponent, bits, 32, true)[0]);
                    let scaled = this.dag.ldexp(format, value, exponent);
                    this.dag.parts(scaled)
                })
            }
            IsFpClass | Class => self.each(inst, |this, [value, classes]| this.class(format, value, classes)),
            FrexpExp if (16..=32).contains(&self.body.ty(inst).scalar_bits()) => {
                self.each(inst, |this, [value]| match format {
                    Format::Double => this.dag.vector(v_frexp_exp_i32_f64, &[value]),
                    _ => {
                        let single = this.dag.convert(value, format, Format::Single);
                        this.dag.vector(v_frexp_exp_i32_f32, &[single])
                    }
                })
            }
            RsqClamp if format != Format::Half && v_rsq_clamp_f32.exists_on(self.dag.target.processor) => {
                self.one_instruction(inst, [v_rsq_clamp_f32, v_rsq_clamp_f32, v_rsq_clamp_f64], format)?
            }
            RsqClamp if format != Format::Half => self.each(inst, |this, [value]| {
                let most = if format == Format::Double { f64::MAX } else { f32::MAX.into() };
                let root = this.dag.float_op(float::RSQ, format, &[value]);
                [(float::MIN, most), (float::MAX, -most)].into_iter().fold(root, |root, (family, bound)| {
                    let bound = this.dag.float(format, bound);
                    this.dag.float_op(family, format, &[root, bound])
                })
            }),
            TrigPreop if format == Format::Double => {
                self.each(inst, |this, args: [Node; 2]| this.dag.vector(v_trig_preop_f64, &args))
            }
            CvtPkRtz => {
                let halves = self.each(inst, |this, args: [Node; 2]| this.dag.vector(v_cvt_pkrtz_f16_f32, &args));
                self.unpack_bits(&halves, self.body.ty(inst))
            }
            DivScale if format != Format::Half && !ty.is_vector() => {
                let [numerator, denominator] = self.nodes(inst);
                let chosen = if self.immediate(inst, 2) == 1 { numerator } else { denominator };
                let opcode = if format == Format::Double { v_div_scale_f64 } else { v_div_scale_f32 };
                let scaled = self.dag.vector(opcode, &[chosen, denominator, numerator]);
                let mut pieces = self.dag.parts(scaled);
                pieces.push(self.dag.flag(scaled));
                pieces
            }
            DivFmas if format != Format::Half => {
                self.each(inst, |this, [a, b, c, scaled]| this.dag.div_fmas(format, a, b, c, scaled))
            }
            _ => return Ok(None),
        }))
    }

    fn one_instruction(&mut self, inst: Value, family: Family, format: Format) -> Result<Pieces> {
        let is_promoted = self.dag.is_promoted(format) || format == Format::Half && family[0] == family[1];
        let inner = if is_promoted { Format::Single } else { format };
        let opcode = self.require(member(family, inner))?;
        if format == Format::Double && family[2] == family[1] {
            return Err(Error::plain("this intrinsic has no form for double"));
        }
        let apply = |this: &mut Self, args: &[Node]| {
            let args: Pieces = args.iter().map(|&arg| this.dag.convert(arg, format, inner)).collect();
            let result = this.dag.vector(opcode, &args);
            this.dag.convert(result, inner, format)
        };
        Ok(match self.body.operands(inst).len() {
            1 => self.each::<1>(inst, |this, args| apply(this, &args)),
            2 => self.each::<2>(inst, |this, args| apply(this, &args)),
            _ => self.each::<3>(inst, |this, args| apply(this, &args)),
        })
    }

    /// Quiets a NaN, and flushes a denormal if the mode does.
    fn canonical(&mut self, format: Format, value: Node) -> Node {
        if self.is_canonical(format, value, CANONICAL_DEPTH) {
            return value;
        }
        if !self.bounds_may_keep_denormals(format) {
            return self.dag.float_op(float::MAX, format, &[value, value]);
        }
        let one = self.dag.float(format, 1.0);
        self.dag.fmul(format, value, one)
    }

    /// Whether `v_min` and `v_max` may pass on a denormal that the mode flushes.
    fn bounds_may_keep_denormals(&self, format: Format) -> bool {
        let target = self.dag.target;
        !target.processor.min_max_flush
            && (self.dag.denormals(format) != Denormals::Keep || target.f32_denormals_dynamic)
    }

    /// An operand for `v_min` or `v_max`, which in IEEE mode would give a signalling NaN back and not the other operand.
    fn quiet(&mut self, format: Format, value: Node) -> Node {
        let is_harmless = self.dag.flags.contains(Flags::NNAN) || !self.dag.target.float_mode.ieee;
        if is_harmless { value } else { self.canonical(format, value) }
    }

    /// Whether a value comes from arithmetic, which gives no signalling NaN and flushes as the mode says.
    fn is_canonical(&self, format: Format, value: Node, depth: u32) -> bool {
        let all = |args: &[Node]| depth > 0 && args.iter().all(|&arg| self.is_canonical(format, arg, depth - 1));
        let (op, args, sign) = (self.dag.op(value), self.dag.args(value), sign_bit(format));
        let is_bound = |opcode| float::MIN.contains(&opcode) || float::MAX.contains(&opcode) || opcode == v_med3_f32;
        let may_keep = self.bounds_may_keep_denormals(format);
        match op {
            Do::Vector(opcode)
                if opcode.info().operands[0].ty != member([isa::Type::F16, isa::Type::F32, isa::Type::F64], format) =>
            {
                false
            }
            Do::Vector(opcode) => !(is_bound(opcode) && may_keep) || all(args),
            Do::Select => all(&args[1..]),
            Do::Xor | Do::And => {
                self.dag.as_const(args[1]) == Some(if op == Do::Xor { sign } else { sign - 1 }) && all(&args[..1])
            }
            _ => self.dag.as_float(format, value).is_some_and(|constant| !constant.is_nan() && !constant.is_denormal()),
        }
    }

    fn class(&mut self, format: Format, value: Node, classes: Node) -> Node {
        if !self.dag.is_promoted(format) {
            return self.dag.class(format, value, classes);
        }
        // A conversion would quiet NaNs and normalise denormals, so the class is found from the half's own bits.
        let magnitude = self.dag.mask(value, 0x7fff);
        let sign = self.dag.mask(value, 0x8000);
        let is_negative = self.dag.compare_with(Condition::Lg, Number::U32, sign, 0);
        // The least magnitude of each class, and the class's bit when negative and when positive.
        let steps = [(0, 5, 6), (1, 4, 7), (0x400, 3, 8), (0x7c00, 2, 9), (0x7c01, 0, 0), (0x7e00, 1, 1)];
        let mut own = self.dag.undef();
        for (least, negative, positive) in steps {
            let (negative, positive) = (self.dag.int(1 << negative), self.dag.int(1 << positive));
            let bit = self.dag.select(is_negative, negative, positive);
            let reaches = self.dag.compare_with(Condition::Ge, Number::U32, magnitude, least);
            own = self.dag.select(reaches, bit, own);
        }
        let found = self.dag.and(own, classes);
        self.dag.compare_with(Condition::Lg, Number::U32, found, 0)
    }
}
