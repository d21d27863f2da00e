//! The float instructions whose result has another type than their first source: conversions, classes and dot products.

use super::alu::Alu;
use super::host::{self, Formats};
use super::{UnknownOpcode, special};
use crate::isa::Opcode;
use crate::isa::Opcode::*;
use crate::run::element::SmallFloat;
use crate::run::float::{Exact, Float, Rounding};

/// Rust's casts saturate as the hardware's do.
pub(super) fn compute(alu: &mut Alu, opcode: Opcode, formats: Formats) -> Result<(), UnknownOpcode> {
    let Formats { from, to } = formats;
    let mode = alu.mode;
    let processor = alu.processor;
    let rounding = mode.rounding(to);
    let to_integer = |alu: &mut Alu, cast: fn(f64) -> u64| alu.for_active(|a, _, _| cast(from.to_f64(a)));
    let from_integer =
        |alu: &mut Alu, cast: fn(u64) -> i64| alu.for_active(|a, _, _| to.round(Exact::integer(cast(a)), rounding));
    let to_snorm16 = |a| (from.to_f64(a).clamp(-1.0, 1.0) * 32767.0).round_ties_even() as i64 as u64;
    let to_unorm16 = |a| (from.to_f64(a).clamp(0.0, 1.0) * 65535.0).round_ties_even() as u64;
    match opcode {
        v_cvt_f16_f32 | v_cvt_f32_f16 | v_cvt_f32_f64 | v_cvt_f64_f32 => {
            host::compute(alu, formats, |a, _, _| a, |[a, _, _]| from.convert(a, to, rounding));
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
        v_cvt_off_f32_i4 => alu.map_dwords(|a, _, _| (((a << 28) as i32 >> 28) as f32 / 16.0).to_bits()),

        v_cvt_norm_i16_f16 => alu.for_active(|a, _, _| to_snorm16(a)),
        v_cvt_norm_u16_f16 => alu.for_active(|a, _, _| to_unorm16(a)),
        v_cvt_pknorm_i16_f16 | v_cvt_pknorm_i16_f32 => pack(alu, to_snorm16),
        v_cvt_pknorm_u16_f16 | v_cvt_pknorm_u16_f32 => pack(alu, to_unorm16),
        v_cvt_pkrtz_f16_f32 => pack(alu, |a| mode.output(Float::F16, from.convert(a, Float::F16, Rounding::ToZero))),
        v_cvt_pk_i16_f32 => pack(alu, |a| from.to_f64(a) as i16 as u64),
        v_cvt_pk_u16_f32 => pack(alu, |a| (from.to_f64(a) as u16).into()),
        v_cvt_pk_f16_f32 => pack(alu, |a| mode.output(Float::F16, from.convert(a, Float::F16, Rounding::Nearest))),
        v_cvt_pk_bf16_f32 => pack(alu, |a| from.convert(a, Float::BF16, Rounding::Nearest)),
        v_cvt_f32_bf16 => alu.map_dwords(|a, _, _| a << 16),
        v_pack_b32_f16 => pack(alu, |a| a),
        v_cvt_pk_u8_f32 | v_cvt_pkaccum_u8_f32 => alu.for_active(|value, byte_index, dword| {
            let byte = from.to_f64(value).round_ties_even() as u8;
            let shift = 8 * (byte_index & 3);
            dword & !(0xff << shift) | u64::from(byte) << shift
        }),

        v_frexp_exp_i16_f16 | v_frexp_exp_i32_f32 | v_frexp_exp_i32_f64 => {
            alu.for_active(|a, _, _| special::frexp_exponent(from, a, processor) as u64);
        }
        v_cmp_class_f16
        | v_cmp_class_f32
        | v_cmp_class_f64
        | v_cmpx_class_f16
        | v_cmpx_class_f32
        | v_cmpx_class_f64
        | v_cmpx_exec_class_f16
        | v_cmpx_exec_class_f32
        | v_cmpx_exec_class_f64 => alu.for_active_flags(|a, classes| special::class(from, a) & classes != 0),
        v_dot2_f32_f16 | v_dot2c_f32_f16 => alu.for_active(|a, b, c| dot2(Float::F16, [a, b, c], rounding)),
        v_dot2_f32_bf16 | v_dot2c_f32_bf16 => alu.for_active(|a, b, c| dot2(Float::BF16, [a, b, c], rounding)),
        v_dot2_f16_f16 | v_dot2_bf16_bf16 => alu.for_active(|a, b, c| {
            let addend = to.convert(c, Float::F32, Rounding::Nearest);
            Float::F32.convert(dot2(to, [a, b, addend], Rounding::Nearest), to, Rounding::Nearest)
        }),
        v_dot4_f32_fp8_fp8 => dot4(alu, [SmallFloat::FP8, SmallFloat::FP8]),
        v_dot4_f32_fp8_bf8 => dot4(alu, [SmallFloat::FP8, SmallFloat::BF8]),
        v_dot4_f32_bf8_fp8 => dot4(alu, [SmallFloat::BF8, SmallFloat::FP8]),
        v_dot4_f32_bf8_bf8 => dot4(alu, [SmallFloat::BF8, SmallFloat::BF8]),
        _ => return Err(UnknownOpcode),
    }
    Ok(())
}

/// Converts the first two sources to the low and the high half of the result.
fn pack(alu: &mut Alu, to_half: impl Fn(u64) -> u64) {
    alu.for_active(|a, b, _| to_half(a) & 0xffff | to_half(b) << 16);
}

/// Adds the products of two pairs of halves to an f32.
fn dot2(halves: Float, [a, b, c]: [u64; 3], rounding: Rounding) -> u64 {
    let half = |pair: u64, shift: u32| halves.convert(pair >> shift & 0xffff, Float::F32, rounding);
    let with_high_product = Float::F32.fma(half(a, 16), half(b, 16), c, rounding);
    Float::F32.fma(half(a, 0), half(b, 0), with_high_product, rounding)
}

/// Adds the products of four pairs of 8-bit floats to an f32.
fn dot4(alu: &mut Alu, [first, second]: [SmallFloat; 2]) {
    alu.for_active(|a, b, c| {
        let product = |at: u32| first.decode(a >> at & 0xff) * second.decode(b >> at & 0xff);
        let sum = Float::F32.to_f64(c) + product(0) + product(8) + product(16) + product(24);
        (sum as f32).to_bits().into()
    });
}
