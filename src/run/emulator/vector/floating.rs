//! What each float instruction of the vector ALU computes, with the mode's rounding and flushing.
//!
//! `a`, `b` and `c` are the raw bits of the sources in order.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::alu::{Alu, LaneValues};
use super::host::{self, Formats};
use super::special::CubeProjection;
use super::{UnknownOpcode, conversion, special};
use crate::isa::Opcode::*;
use crate::isa::{Condition, Modifiers, Omod, Opcode, OperandInfo, Type};
use crate::run::Approx;
use crate::run::bits::has_bit;
use crate::run::emulator::lanes::{LANES, update};
use crate::run::float::{Float, Rounding};

/// Where an instruction makes denormals zero.
struct Flushing {
    inputs: bool,
    output: bool,
}

pub fn float_format(operand: &OperandInfo) -> Option<Float> {
    match operand.ty {
        Type::F16 => Some(Float::F16),
        Type::Bf16 => Some(Float::BF16),
        Type::F32 => Some(Float::F32),
        Type::F64 => Some(Float::F64),
        _ => None,
    }
}

pub(super) fn compute(alu: &mut Alu, opcode: Opcode, modifiers: &Modifiers) -> Result<(), UnknownOpcode> {
    let info = opcode.info();
    let source_format = info.sources().first().and_then(float_format);
    let result_format = info.defs().first().and_then(float_format);
    let formats = Formats {
        from: source_format.or(result_format).ok_or(UnknownOpcode)?,
        to: result_format.or(source_format).ok_or(UnknownOpcode)?,
    };

    let flushing = flushing(alu, opcode, formats);
    if flushing.inputs {
        for (source, operand) in alu.sources.iter_mut().zip(info.sources()) {
            if let Some(format) = float_format(operand) {
                flush(source, format);
            }
        }
    }

    if let Some(compare) = info.compare {
        compare_floats(alu, compare.condition, formats.from);
    } else if let Err(UnknownOpcode) = arithmetic(alu, opcode, formats) {
        conversion::compute(alu, opcode, formats)?;
    }

    if let Some(format) = result_format {
        apply_omod(alu, modifiers.omod, format);
        if flushing.output {
            flush(&mut alu.result, format);
        }
        if modifiers.clamp {
            let mode = alu.mode;
            alu.adjust_result(|x| special::clamp(format, x, mode));
        }
    }
    Ok(())
}

fn flushing(alu: &Alu, opcode: Opcode, formats: Formats) -> Flushing {
    const ALWAYS: Flushing = Flushing { inputs: true, output: true };
    const NEVER: Flushing = Flushing { inputs: false, output: false };
    let by_mode =
        Flushing { inputs: alu.mode.flushes_inputs(formats.from), output: alu.mode.flushes_outputs(formats.to) };
    match opcode {
        v_mad_f32 | v_mac_f32 | v_madak_f32 | v_madmk_f32 | v_mad_legacy_f32 | v_mac_legacy_f32 | v_mad_f16
        | v_mac_f16 | v_madak_f16 | v_madmk_f16 | v_mad_legacy_f16 | v_rcp_f32 | v_rcp_iflag_f32 | v_rcp_clamp_f32
        | v_rcp_legacy_f32 | v_rsq_f32 | v_rsq_clamp_f32 | v_rsq_legacy_f32 | v_sqrt_f32 | v_exp_f32
        | v_exp_legacy_f32 | v_log_f32 | v_log_clamp_f32 | v_log_legacy_f32 => ALWAYS,
        v_cvt_f32_bf16 | v_dot2_bf16_bf16 => NEVER,
        v_div_fmas_f32 | v_div_fmas_f64 => Flushing { inputs: false, ..by_mode },
        v_cmp_class_f16
        | v_cmp_class_f32
        | v_cmp_class_f64
        | v_cmpx_class_f16
        | v_cmpx_class_f32
        | v_cmpx_class_f64
        | v_cmpx_exec_class_f16
        | v_cmpx_exec_class_f32
        | v_cmpx_exec_class_f64 => NEVER,
        v_min_f16 | v_min_f32 | v_min_f64 | v_max_f16 | v_max_f32 | v_max_f64 | v_min3_f32 | v_max3_f32
        | v_med3_f32 | v_min_legacy_f32 | v_max_legacy_f32
            if !alu.processor.min_max_flush =>
        {
            NEVER
        }
        _ => by_mode,
    }
}

fn flush(values: &mut LaneValues, f: Float) {
    if f == Float::F64 {
        for lane in 0..LANES {
            values.set(lane, f.flush(values.get(lane)));
        }
    } else {
        let exponent_mask = f.infinity() as u32;
        let sign = f.sign() as u32;
        update(&mut values.low, |bits| if bits & exponent_mask == 0 { bits & sign } else { bits });
    }
}

/// The hardware ignores `omod` in IEEE mode, and where denormal results are kept. It loses the sign of -0.
fn apply_omod(alu: &mut Alu, omod: Omod, f: Float) {
    let power = match omod {
        Omod::None => return,
        Omod::Mul2 => 1,
        Omod::Mul4 => 2,
        Omod::Div2 => -1,
    };
    let mode = alu.mode;
    if !mode.is_ieee() && mode.flushes_outputs(f) {
        alu.adjust_result(|x| if f.is_zero(x) { 0 } else { f.ldexp(x, power, mode.rounding(f)) });
    }
}

fn compare_floats(alu: &mut Alu, condition: Condition, f: Float) {
    if f != Float::F32 {
        alu.for_active_flags(|a, b| condition.holds(f.to_f64(a).partial_cmp(&f.to_f64(b))));
        return;
    }
    let outcomes = [Some(Less), Some(Equal), Some(Greater), None];
    let [if_less, if_equal, if_greater, if_unordered] = outcomes.map(|outcome| condition.holds(outcome));
    alu.map_flags(|a, b, _| {
        let [a, b] = [a, b].map(f32::from_bits);
        (a < b) & if_less | (a == b) & if_equal | (a > b) & if_greater | (a.is_nan() | b.is_nan()) & if_unordered
    });
}

/// Computes an instruction whose sources and result have one format.
fn arithmetic(alu: &mut Alu, opcode: Opcode, formats: Formats) -> Result<(), UnknownOpcode> {
    let f = formats.from;
    let mode = alu.mode;
    let processor = alu.processor;
    let rounding = mode.rounding(f);
    let min = |a, b| special::min(f, a, b, mode);
    let max = |a, b| special::max(f, a, b, mode);
    let minimum = |a, b| special::minimum(f, a, b);
    let maximum = |a, b| special::maximum(f, a, b);
    let mad = |a, b, c| f.add(f.flush(f.mul(a, b, rounding)), c, rounding);
    let legacy_mul = |a, b| special::legacy_mul(f, a, b, rounding);
    match opcode {
        v_add_f16 | v_add_f32 | v_add_f64 => {
            host::compute(alu, formats, |a, b, _| a + b, |[a, b, _]| f.add(a, b, rounding))
        }
        v_sub_f16 | v_sub_f32 => host::compute(alu, formats, |a, b, _| a - b, |[a, b, _]| f.sub(a, b, rounding)),
        v_subrev_f16 | v_subrev_f32 => host::compute(alu, formats, |a, b, _| b - a, |[a, b, _]| f.sub(b, a, rounding)),
        v_mul_f16 | v_mul_f32 | v_mul_f64 => {
            host::compute(alu, formats, |a, b, _| a * b, |[a, b, _]| f.mul(a, b, rounding))
        }
        v_fma_f64 | v_fmac_f64 => host::compute(alu, formats, f64::mul_add, |[a, b, c]| f.fma(a, b, c, rounding)),
        v_fma_f16 | v_fma_legacy_f16 | v_fmac_f16 | v_fmaak_f16 | v_fmamk_f16 | v_fma_f32 | v_fmac_f32
        | v_fmaak_f32 | v_fmamk_f32 => {
            host::compute(alu, formats, host::narrow_fma, |[a, b, c]| f.fma(a, b, c, rounding));
        }
        v_mad_f32 | v_mac_f32 | v_madak_f32 | v_madmk_f32 => {
            host::compute(alu, formats, host::mad_f32, |[a, b, c]| mad(a, b, c))
        }
        v_mad_f16 | v_mac_f16 | v_madak_f16 | v_madmk_f16 | v_mad_legacy_f16 => alu.for_active(mad),
        v_mul_legacy_f32 => alu.for_active(|a, b, _| legacy_mul(a, b)),
        v_mad_legacy_f32 | v_mac_legacy_f32 => alu.for_active(|a, b, c| f.add(f.flush(legacy_mul(a, b)), c, rounding)),
        v_fma_legacy_f32 | v_fmac_legacy_f32 => {
            alu.for_active(|a, b, c| if f.is_zero(a) || f.is_zero(b) { c } else { f.fma(a, b, c, rounding) });
        }
        v_mullit_f32 => alu.for_active(|a, b, c| special::lit_mul(f, [a, b, c], rounding)),
        v_ldexp_f16 => alu.for_active(|a, b, _| f.ldexp(a, (b as i16).into(), rounding)),
        v_ldexp_f32 | v_ldexp_f64 => alu.for_active(|a, b, _| f.ldexp(a, b as i32, rounding)),

        v_min_f16 | v_min_f32 | v_min_f64 => alu.for_active(|a, b, _| min(a, b)),
        v_max_f16 | v_max_f32 | v_max_f64 => alu.for_active(|a, b, _| max(a, b)),
        v_min3_f16 | v_min3_f32 => alu.for_active(|a, b, c| min(min(a, b), c)),
        v_max3_f16 | v_max3_f32 => alu.for_active(|a, b, c| max(max(a, b), c)),
        v_med3_f16 | v_med3_f32 => alu.for_active(|a, b, c| special::median(f, [a, b, c], mode)),
        v_minmax_f16 | v_minmax_f32 => alu.for_active(|a, b, c| max(min(a, b), c)),
        v_maxmin_f16 | v_maxmin_f32 => alu.for_active(|a, b, c| min(max(a, b), c)),
        v_minimum_f16 | v_minimum_f32 | v_minimum_f64 => alu.for_active(|a, b, _| minimum(a, b)),
        v_maximum_f16 | v_maximum_f32 | v_maximum_f64 => alu.for_active(|a, b, _| maximum(a, b)),
        v_minimum3_f16 | v_minimum3_f32 => alu.for_active(|a, b, c| minimum(minimum(a, b), c)),
        v_maximum3_f16 | v_maximum3_f32 => alu.for_active(|a, b, c| maximum(maximum(a, b), c)),
        v_minimummaximum_f16 | v_minimummaximum_f32 => alu.for_active(|a, b, c| maximum(minimum(a, b), c)),
        v_maximumminimum_f16 | v_maximumminimum_f32 => alu.for_active(|a, b, c| minimum(maximum(a, b), c)),
        v_min_legacy_f32 => alu.for_active(|a, b, _| if f.to_f64(a) < f.to_f64(b) { a } else { b }),
        v_max_legacy_f32 => alu.for_active(|a, b, _| if f.to_f64(a) > f.to_f64(b) { a } else { b }),

        v_trunc_f16 | v_trunc_f32 | v_trunc_f64 => through_f64(alu, f, f64::trunc),
        v_floor_f16 | v_floor_f32 | v_floor_f64 => through_f64(alu, f, f64::floor),
        v_ceil_f16 | v_ceil_f32 | v_ceil_f64 => through_f64(alu, f, f64::ceil),
        v_rndne_f16 | v_rndne_f32 | v_rndne_f64 => through_f64(alu, f, f64::round_ties_even),
        v_fract_f16 | v_fract_f32 | v_fract_f64 => alu.for_active(|a, _, _| special::fract(f, a, rounding, processor)),
        v_frexp_mant_f16 | v_frexp_mant_f32 | v_frexp_mant_f64 => {
            alu.for_active(|a, _, _| special::frexp_mantissa(f, a, processor));
        }

        v_rcp_f16 | v_rcp_f32 | v_rcp_iflag_f32 | v_rcp_f64 | v_rcp_clamp_f32 | v_rcp_clamp_f64 | v_rcp_legacy_f32 => {
            estimate(alu, formats, f64::recip);
        }
        v_rsq_f16 | v_rsq_f32 | v_rsq_f64 | v_rsq_clamp_f32 | v_rsq_clamp_f64 | v_rsq_legacy_f32 => {
            estimate(alu, formats, |x| x.sqrt().recip());
        }
        v_sqrt_f16 | v_sqrt_f32 | v_sqrt_f64 => estimate(alu, formats, f64::sqrt),
        v_exp_f16 | v_exp_f32 | v_exp_legacy_f32 => through_f64(alu, f, f64::exp2),
        v_log_f16 | v_log_f32 | v_log_legacy_f32 | v_log_clamp_f32 => through_f64(alu, f, f64::log2),
        v_sin_f16 | v_sin_f32 => through_f64(alu, f, |x| special::sine(x, 0.0, processor)),
        v_cos_f16 | v_cos_f32 => through_f64(alu, f, |x| special::sine(x, 0.25, processor)),
        v_trig_preop_f64 => alu.for_active(|a, b, _| special::trig_preop(a, b)),

        v_cubeid_f32 => cube(alu, |projection| projection.face),
        v_cubesc_f32 => cube(alu, |projection| projection.s),
        v_cubetc_f32 => cube(alu, |projection| projection.t),
        v_cubema_f32 => cube(alu, |projection| 2.0 * projection.major),

        v_div_scale_f32 | v_div_scale_f64 => div_scale(alu, f),
        v_div_fmas_f32 | v_div_fmas_f64 => div_fmas(alu, f),
        v_div_fixup_f16 | v_div_fixup_legacy_f16 | v_div_fixup_f32 | v_div_fixup_f64 => {
            alu.for_active(|a, b, c| special::div_fixup(f, [a, b, c]));
        }
        _ => return Err(UnknownOpcode),
    }
    replace_infinities(alu, opcode, f);
    Ok(())
}

/// In place of an infinity, the `clamp` opcodes give the largest finite value, and the `legacy` ones give zero.
fn replace_infinities(alu: &mut Alu, opcode: Opcode, f: Float) {
    match opcode {
        v_rcp_clamp_f32 | v_rcp_clamp_f64 | v_rsq_clamp_f32 | v_rsq_clamp_f64 | v_log_clamp_f32 => {
            alu.adjust_result(|x| if f.is_infinite(x) { x - 1 } else { x });
        }
        v_rcp_legacy_f32 | v_rsq_legacy_f32 => alu.adjust_result(|x| if f.is_infinite(x) { x & f.sign() } else { x }),
        _ => {}
    }
}

fn through_f64(alu: &mut Alu, f: Float, function: impl Fn(f64) -> f64) {
    alu.for_active(|a, _, _| special::through_f64(f, a, Rounding::Nearest, &function));
}

/// Applies a reciprocal or a root, rounded as the launch asks.
fn estimate(alu: &mut Alu, formats: Formats, function: impl Fn(f64) -> f64) {
    let f = formats.from;
    let approx = alu.approx;
    let exact = |[a, _, _]: [u64; 3]| special::estimate(f, a, approx, &function);
    if approx == Approx::Nearest && f != Float::F64 {
        host::compute(alu, formats, |a, _, _| function(a), exact);
    } else {
        alu.for_active_lanes(|_, operands| exact(operands));
    }
}

fn cube(alu: &mut Alu, part: fn(CubeProjection) -> f32) {
    alu.for_active(|x, y, z| part(special::project_on_cube([x, y, z])).to_bits().into());
}

fn div_scale(alu: &mut Alu, f: Float) {
    alu.for_active_with_flag(|operands| special::div_scale(f, operands));
    // Where the flag is unusable it is always wrong here, so that code which relies on it fails.
    if f == Float::F64 && alu.processor.div_scale_f64_bug {
        alu.flags ^= u64::MAX;
    }
}

fn div_fmas(alu: &mut Alu, f: Float) {
    let scaled_lanes = alu.vcc;
    let rounding = alu.mode.rounding(f);
    alu.for_active_lanes(|lane, [a, b, c]| {
        if has_bit(scaled_lanes, lane) {
            special::scaled_div_fmas(f, [a, b, c], rounding)
        } else {
            f.fma(a, b, c, rounding)
        }
    });
}
