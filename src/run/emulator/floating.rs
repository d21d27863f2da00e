//! What each float instruction of the vector ALU computes, with the mode's rounding and flushing.

use std::array::from_fn;
use std::cmp::Ordering::{Equal, Greater, Less};

use half::f16;
use half::slice::HalfFloatSliceExt;

use super::alu::{Alu, Lanes, update};
use super::special::{self, Mode};
use super::{LANES, active};
use crate::isa::Opcode::*;
use crate::isa::{Condition, Modifiers, Omod, Opcode, OperandInfo, Type};
use crate::run::Approx;
use crate::run::float::{Exact, Float, Rounding};

/// The formats of an instruction's first source and of its result. One that is no float takes the other's.
#[derive(Clone, Copy)]
struct Formats {
    from: Float,
    to: Float,
}

pub fn format(operand: &OperandInfo) -> Option<Float> {
    match operand.ty {
        Type::F16 => Some(Float::F16),
        Type::F32 => Some(Float::F32),
        Type::F64 => Some(Float::F64),
        _ => None,
    }
}

/// Gives `None` for an instruction of another kind.
pub fn compute(alu: &mut Alu, opcode: Opcode, modifiers: &Modifiers) -> Option<()> {
    let info = opcode.info();
    let (from, to) = (format(info.sources().first()?), format(&info.operands[0]));
    let formats = Formats { from: from.or(to)?, to: to.or(from)? };
    let (flushes_inputs, flushes_output) = flushing(alu, opcode, formats);
    if flushes_inputs {
        for (source, operand) in alu.sources.iter_mut().zip(info.sources()) {
            format(operand).inspect(|&format| flush(source, format));
        }
    }
    match info.compare {
        Some(compare) => compare_floats(alu, compare.condition, formats.from),
        None => apply(alu, opcode, formats).or_else(|| convert(alu, opcode, formats))?,
    }
    let (Some(f), mode) = (to, alu.mode) else { return Some(()) };
    if modifiers.omod != Omod::None && !mode.has(Mode::IEEE) && mode.flushes_outputs(f) {
        let power = if modifiers.omod == Omod::Div2 { -1 } else { modifiers.omod as i32 };
        change_result(alu, |x| if f.is_zero(x) { 0 } else { f.ldexp(x, power, mode.rounding(f)) });
    }
    if flushes_output {
        flush(&mut alu.result, f);
    }
    if modifiers.clamp {
        change_result(alu, |x| special::clamp(f, x, mode));
    }
    Some(())
}

/// Whether denormals become zero in the sources, and in the result.
fn flushing(alu: &Alu, opcode: Opcode, Formats { from, to }: Formats) -> (bool, bool) {
    let by_mode = (alu.mode.flushes_inputs(from), alu.mode.flushes_outputs(to));
    match opcode {
        v_mad_f32 | v_mac_f32 | v_madak_f32 | v_madmk_f32 | v_mad_legacy_f32 | v_mac_legacy_f32 | v_mad_f16
        | v_mac_f16 | v_madak_f16 | v_madmk_f16 | v_mad_legacy_f16 | v_rcp_f32 | v_rcp_iflag_f32 | v_rcp_clamp_f32
        | v_rcp_legacy_f32 | v_rsq_f32 | v_rsq_clamp_f32 | v_rsq_legacy_f32 | v_sqrt_f32 | v_exp_f32
        | v_exp_legacy_f32 | v_log_f32 | v_log_clamp_f32 | v_log_legacy_f32 => (true, true),
        v_div_fmas_f32 | v_div_fmas_f64 => (false, by_mode.1),
        v_cmp_class_f16 | v_cmp_class_f32 | v_cmp_class_f64 | v_cmpx_class_f16 | v_cmpx_class_f32
        | v_cmpx_class_f64 => (false, false),
        v_min_f16 | v_min_f32 | v_min_f64 | v_max_f16 | v_max_f32 | v_max_f64 | v_min3_f32 | v_max3_f32
        | v_med3_f32 | v_min_legacy_f32 | v_max_legacy_f32
            if !alu.processor.min_max_flush =>
        {
            (false, false)
        }
        _ => by_mode,
    }
}

fn flush(values: &mut Lanes, f: Float) {
    if f == Float::F64 {
        (0..LANES).for_each(|lane| values.set(lane, f.flush(values.get(lane))));
    } else {
        let (exponent, sign) = (f.infinity() as u32, f.sign() as u32);
        update(&mut values.low, |bits| if bits & exponent == 0 { bits & sign } else { bits });
    }
}

fn change_result(alu: &mut Alu, change: impl Fn(u64) -> u64) {
    active(alu.exec).for_each(|lane| alu.result.set(lane, change(alu.result.get(lane))));
}

fn compare_floats(alu: &mut Alu, condition: Condition, f: Float) {
    if f != Float::F32 {
        return alu.each_lane(|_, [a, b, _]| (0, condition.holds(f.to_f64(a).partial_cmp(&f.to_f64(b)))));
    }
    let [less, equal, greater, unordered] =
        [Some(Less), Some(Equal), Some(Greater), None].map(|it| condition.holds(it));
    alu.test(|a, b, _| {
        let (a, b) = (f32::from_bits(a), f32::from_bits(b));
        (a < b) & less | (a == b) & equal | (a > b) & greater | (a.is_nan() | b.is_nan()) & unordered
    });
}

/// The instructions whose sources and result have one format.
fn apply(alu: &mut Alu, opcode: Opcode, formats: Formats) -> Option<()> {
    let (f, mode, processor) = (formats.from, alu.mode, alu.processor);
    let rounding = mode.rounding(f);
    let (min, max) = (|a, b| special::min(f, a, b, mode), |a, b| special::max(f, a, b, mode));
    let mad = |a, b, c| f.add(f.flush(f.mul(a, b, rounding)), c, rounding);
    // DirectX 9 has zero times anything be zero.
    let legacy_mul = |a, b| if f.is_zero(a) || f.is_zero(b) { 0 } else { f.mul(a, b, rounding) };
    let function = |alu: &mut Alu, function: fn(f64) -> f64| {
        alu.each(|a, _, _| special::through_f64(f, a, Rounding::Nearest, function));
    };
    let sine = |alu: &mut Alu, quarters| {
        let sine = |x| special::sine(x, quarters, processor.has_full_trig_range);
        alu.each(|a, _, _| special::through_f64(f, a, Rounding::Nearest, sine));
    };
    match opcode {
        v_add_f16 | v_add_f32 | v_add_f64 => {
            arithmetic(alu, formats, |a, b, _| a + b, |[a, b, _]| f.add(a, b, rounding))
        }
        v_sub_f16 | v_sub_f32 => arithmetic(alu, formats, |a, b, _| a - b, |[a, b, _]| f.sub(a, b, rounding)),
        v_subrev_f16 | v_subrev_f32 => arithmetic(alu, formats, |a, b, _| b - a, |[a, b, _]| f.sub(b, a, rounding)),
        v_mul_f16 | v_mul_f32 | v_mul_f64 => {
            arithmetic(alu, formats, |a, b, _| a * b, |[a, b, _]| f.mul(a, b, rounding))
        }
        v_fma_f64 => arithmetic(alu, formats, f64::mul_add, |[a, b, c]| f.fma(a, b, c, rounding)),
        v_fma_f16 | v_fma_legacy_f16 | v_fma_f32 | v_fmac_f32 => {
            arithmetic(alu, formats, narrow_fma, |[a, b, c]| f.fma(a, b, c, rounding));
        }
        v_mad_f32 | v_mac_f32 | v_madak_f32 | v_madmk_f32 => {
            arithmetic(alu, formats, single_mad, |[a, b, c]| mad(a, b, c))
        }
        v_mad_f16 | v_mac_f16 | v_madak_f16 | v_madmk_f16 | v_mad_legacy_f16 => alu.each(mad),
        v_mul_legacy_f32 => alu.each(|a, b, _| legacy_mul(a, b)),
        v_mad_legacy_f32 | v_mac_legacy_f32 => alu.each(|a, b, c| f.add(f.flush(legacy_mul(a, b)), c, rounding)),
        v_ldexp_f16 => alu.each(|a, b, _| f.ldexp(a, (b as i16).into(), rounding)),
        v_ldexp_f32 | v_ldexp_f64 => alu.each(|a, b, _| f.ldexp(a, b as i32, rounding)),

        v_min_f16 | v_min_f32 | v_min_f64 => alu.each(|a, b, _| min(a, b)),
        v_max_f16 | v_max_f32 | v_max_f64 => alu.each(|a, b, _| max(a, b)),
        v_min3_f16 | v_min3_f32 => alu.each(|a, b, c| min(min(a, b), c)),
        v_max3_f16 | v_max3_f32 => alu.each(|a, b, c| max(max(a, b), c)),
        v_med3_f16 | v_med3_f32 => alu.each(|a, b, c| special::median(f, [a, b, c], mode)),
        v_min_legacy_f32 => alu.each(|a, b, _| if f.to_f64(a) < f.to_f64(b) { a } else { b }),
        v_max_legacy_f32 => alu.each(|a, b, _| if f.to_f64(a) > f.to_f64(b) { a } else { b }),

        v_trunc_f16 | v_trunc_f32 | v_trunc_f64 => function(alu, f64::trunc),
        v_floor_f16 | v_floor_f32 | v_floor_f64 => function(alu, f64::floor),
        v_ceil_f16 | v_ceil_f32 | v_ceil_f64 => function(alu, f64::ceil),
        v_rndne_f16 | v_rndne_f32 | v_rndne_f64 => function(alu, f64::round_ties_even),
        v_fract_f16 | v_fract_f32 | v_fract_f64 => {
            alu.each(|a, _, _| special::fract(f, a, rounding, processor.fract_bug))
        }
        v_frexp_mant_f16 | v_frexp_mant_f32 | v_frexp_mant_f64 => {
            alu.each(|a, _, _| special::frexp(f, a, processor.fract_bug).0);
        }

        v_rcp_f16 | v_rcp_f32 | v_rcp_iflag_f32 | v_rcp_f64 | v_rcp_clamp_f32 | v_rcp_clamp_f64 | v_rcp_legacy_f32 => {
            estimate(alu, formats, f64::recip);
        }
        v_rsq_f16 | v_rsq_f32 | v_rsq_f64 | v_rsq_clamp_f32 | v_rsq_clamp_f64 | v_rsq_legacy_f32 => {
            estimate(alu, formats, |x| x.sqrt().recip());
        }
        v_sqrt_f16 | v_sqrt_f32 | v_sqrt_f64 => estimate(alu, formats, f64::sqrt),
        v_exp_f16 | v_exp_f32 | v_exp_legacy_f32 => function(alu, f64::exp2),
        v_log_f16 | v_log_f32 | v_log_legacy_f32 | v_log_clamp_f32 => function(alu, f64::log2),
        v_sin_f16 | v_sin_f32 => sine(alu, 0.0),
        v_cos_f16 | v_cos_f32 => sine(alu, 1.0),
        v_trig_preop_f64 => alu.each(|a, b, _| special::trig_preop(a, b)),
        v_cubeid_f32 | v_cubesc_f32 | v_cubetc_f32 | v_cubema_f32 => alu.each(|x, y, z| cube(opcode, [x, y, z])),

        v_div_scale_f32 | v_div_scale_f64 => {
            let is_flag_wrong = f == Float::F64 && processor.div_scale_f64_bug;
            alu.each_lane(|_, operands| special::div_scale(f, operands));
            alu.flags ^= if is_flag_wrong { u64::MAX } else { 0 };
        }
        v_div_fmas_f32 | v_div_fmas_f64 => {
            let vcc = alu.vcc;
            alu.each_lane(|lane, operands| (special::div_fmas(f, operands, vcc >> lane & 1 != 0, rounding), false));
        }
        v_div_fixup_f16 | v_div_fixup_legacy_f16 | v_div_fixup_f32 | v_div_fixup_f64 => {
            alu.each(|a, b, c| special::div_fixup(f, [a, b, c]));
        }
        _ => return None,
    }
    match opcode {
        v_rcp_clamp_f32 | v_rcp_clamp_f64 | v_rsq_clamp_f32 | v_rsq_clamp_f64 | v_log_clamp_f32 => {
            change_result(alu, |x| x - u64::from(f.is_infinite(x)));
        }
        v_rcp_legacy_f32 | v_rsq_legacy_f32 => change_result(alu, |x| if f.is_infinite(x) { x & f.sign() } else { x }),
        _ => {}
    }
    Some(())
}

/// The instructions whose result is of another kind than their source. Rust's casts saturate as the hardware's do.
fn convert(alu: &mut Alu, opcode: Opcode, formats: Formats) -> Option<()> {
    let Formats { from, to } = formats;
    let (mode, has_frexp_bug) = (alu.mode, alu.processor.fract_bug);
    let rounding = mode.rounding(to);
    let to_integer = |alu: &mut Alu, cast: fn(f64) -> u64| alu.each(|a, _, _| cast(from.to_f64(a)));
    let from_integer =
        |alu: &mut Alu, cast: fn(u64) -> i64| alu.each(|a, _, _| to.round(Exact::integer(cast(a)), rounding));
    let pack = |alu: &mut Alu, half: &dyn Fn(u64) -> u64| alu.each(|a, b, _| half(a) & 0xffff | half(b) << 16);
    let normalized = |a, min: f64, scale: f64| (from.to_f64(a).clamp(min, 1.0) * scale).round_ties_even() as i64 as u64;
    match opcode {
        v_cvt_f16_f32 | v_cvt_f32_f16 | v_cvt_f32_f64 | v_cvt_f64_f32 => {
            arithmetic(alu, formats, |a, _, _| a, |[a, _, _]| from.convert(a, to, rounding));
        }
        v_cvt_i32_f32 | v_cvt_i32_f64 => to_integer(alu, |x| x as i32 as u64),
        v_cvt_u32_f32 | v_cvt_u32_f64 => to_integer(alu, |x| (x as u32).into()),
        v_cvt_i16_f16 => to_integer(alu, |x| x as i16 as u64),
        v_cvt_u16_f16 => to_integer(alu, |x| (x as u16).into()),
        v_cvt_flr_i32_f32 => to_integer(alu, |x| x.floor() as i32 as u64),
        v_cvt_rpi_i32_f32 => to_integer(alu, |x| (x + 0.5).floor() as i32 as u64),
        v_cvt_f32_i32 | v_cvt_f64_i32 => from_integer(alu, |a| (a as i32).into()),
        v_cvt_f32_u32 | v_cvt_f64_u32 | v_cvt_f16_u16 => from_integer(alu, |a| a as i64),
        v_cvt_f16_i16 => from_integer(alu, |a| (a as i16).into()),
        v_cvt_f32_ubyte0 => from_integer(alu, |a| (a as u8).into()),
        v_cvt_f32_ubyte1 => from_integer(alu, |a| ((a >> 8) as u8).into()),
        v_cvt_f32_ubyte2 => from_integer(alu, |a| ((a >> 16) as u8).into()),
        v_cvt_f32_ubyte3 => from_integer(alu, |a| ((a >> 24) as u8).into()),
        v_cvt_off_f32_i4 => alu.words(|a, _, _| (((a << 28) as i32 >> 28) as f32 / 16.0).to_bits()),
        v_cvt_norm_i16_f16 => alu.each(|a, _, _| normalized(a, -1.0, 32767.0)),
        v_cvt_norm_u16_f16 => alu.each(|a, _, _| normalized(a, 0.0, 65535.0)),
        v_cvt_pknorm_i16_f16 | v_cvt_pknorm_i16_f32 => pack(alu, &|a| normalized(a, -1.0, 32767.0)),
        v_cvt_pknorm_u16_f16 | v_cvt_pknorm_u16_f32 => pack(alu, &|a| normalized(a, 0.0, 65535.0)),
        v_cvt_pkrtz_f16_f32 => pack(alu, &|a| match from.convert(a, Float::F16, Rounding::ToZero) {
            half if mode.flushes_outputs(Float::F16) => Float::F16.flush(half),
            half => half,
        }),
        v_pack_b32_f16 => pack(alu, &|a| a),
        v_cvt_pk_u8_f32 => alu.each(|a, b, c| {
            let at = 8 * (b & 3);
            c & !(0xff << at) | u64::from(from.to_f64(a).round_ties_even() as u8) << at
        }),
        v_frexp_exp_i16_f16 | v_frexp_exp_i32_f32 | v_frexp_exp_i32_f64 => {
            alu.each(|a, _, _| special::frexp(from, a, has_frexp_bug).1 as u64);
        }
        v_cmp_class_f16 | v_cmp_class_f32 | v_cmp_class_f64 | v_cmpx_class_f16 | v_cmpx_class_f32
        | v_cmpx_class_f64 => alu.each_lane(|_, [a, mask, _]| (0, special::class(from, a) & mask != 0)),
        v_dot2_f32_f16 => alu.each(|a, b, c| {
            let half = |pair: u64, at: u32| Float::F16.convert(pair >> at & 0xffff, to, rounding);
            to.fma(half(a, 0), half(b, 0), to.fma(half(a, 16), half(b, 16), c, rounding), rounding)
        }),
        _ => return None,
    }
    Some(())
}

fn estimate(alu: &mut Alu, formats: Formats, function: impl Fn(f64) -> f64) {
    let (f, approx) = (formats.from, alu.approx);
    let exact = |[a, _, _]: [u64; 3]| special::estimate(f, a, approx, &function);
    if approx == Approx::Nearest && f != Float::F64 {
        arithmetic(alu, formats, |a, _, _| function(a), exact);
    } else {
        alu.each_lane(|_, operands| (exact(operands), false));
    }
}

/// Lets the host compute the whole wave, when rounding is to nearest. `exact` does the lanes where that gave a NaN,
/// which `host` also gives where rounding its result again could go wrong.
fn arithmetic(alu: &mut Alu, formats: Formats, host: impl Fn(f64, f64, f64) -> f64, exact: impl Fn([u64; 3]) -> u64) {
    let Formats { from, to } = formats;
    if alu.mode.rounding(to) != Rounding::Nearest {
        return alu.each_lane(|_, operands| (exact(operands), false));
    }
    if from == Float::F32 && to == Float::F32 {
        let widen = |bits| f64::from(f32::from_bits(bits));
        alu.words(|a, b, c| (host(widen(a), widen(b), widen(c)) as f32).to_bits());
    } else {
        let [a, b, c] = [0, 1, 2].map(|index| widen(&alu.sources[index], from));
        narrow(&from_fn(|lane| host(a[lane], b[lane], c[lane])), to, &mut alu.result);
    }
    let (magnitude, infinity) = ((to.sign() - 1) as i32, to.infinity() as i32);
    if to == Float::F64 || alu.result.low.iter().fold(false, |any, &bits| any | (bits as i32 & magnitude > infinity)) {
        for lane in active(alu.exec) {
            if to.is_nan(alu.result.get(lane)) {
                alu.result.set(lane, exact(alu.inputs(lane)));
            }
        }
    }
}

fn widen(values: &Lanes, f: Float) -> [f64; LANES] {
    let mut singles = [0.0; LANES];
    match f {
        Float::F16 => values.low.map(|bits| f16::from_bits(bits as u16)).convert_to_f32_slice(&mut singles),
        Float::F32 => singles = values.low.map(f32::from_bits),
        _ => return from_fn(|lane| f64::from_bits(values.get(lane))),
    }
    singles.map(f64::from)
}

fn narrow(values: &[f64; LANES], f: Float, result: &mut Lanes) {
    match f {
        Float::F16 => {
            // By way of f32, unless that rounds to what may be a tie between two halves.
            let single = |x: f64| (x as f32, (x as f32).to_bits() & 0xfff == 0 && f64::from(x as f32) != x);
            let mut halves = [f16::ZERO; LANES];
            halves.convert_from_f32_slice(&values.map(single).map(|(x, is_risky)| if is_risky { f32::NAN } else { x }));
            result.low = halves.map(|half| half.to_bits().into());
        }
        Float::F32 => result.low = values.map(|x| (x as f32).to_bits()),
        _ => (0..LANES).for_each(|lane| result.set(lane, values[lane].to_bits())),
    }
}

/// The product of two narrow floats is exact in f64. The sum is not to be trusted if it was rounded to what may be a
/// tie between two of them.
#[inline]
fn narrow_fma(a: f64, b: f64, c: f64) -> f64 {
    let (product, sum) = (a * b, a * b + c);
    let is_inexact = (sum - product != c) | (sum - c != product);
    let is_round = f64::from_bits(sum.to_bits() & !0xfff_ffff) == sum;
    if is_inexact & is_round { f64::NAN } else { sum }
}

fn single_mad(a: f64, b: f64, c: f64) -> f64 {
    let product = a as f32 * b as f32;
    let product = if product.abs() < f32::MIN_POSITIVE { 0f32.copysign(product) } else { product };
    (product + c as f32).into()
}

/// A part of the projection of a direction on a cube: the face, the two coordinates on it, or twice the major axis.
fn cube(opcode: Opcode, direction: [u64; 3]) -> u64 {
    let [x, y, z] = direction.map(|bits| f32::from_bits(bits as u32));
    let (face, major, s, t) = match () {
        _ if z.abs() >= x.abs() && z.abs() >= y.abs() => (4.0, z, if z < 0.0 { -x } else { x }, -y),
        _ if y.abs() >= x.abs() => (2.0, y, x, if y < 0.0 { -z } else { z }),
        _ => (0.0, x, if x < 0.0 { z } else { -z }, -y),
    };
    let result = match opcode {
        v_cubeid_f32 => face + f32::from(major < 0.0),
        v_cubesc_f32 => s,
        v_cubetc_f32 => t,
        _ => 2.0 * major,
    };
    result.to_bits().into()
}
