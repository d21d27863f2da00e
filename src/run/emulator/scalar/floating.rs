//! The float instructions of the scalar ALU. They round and flush as those of the vector ALU do.

use crate::isa::Opcode::*;
use crate::isa::{Info, Type};
use crate::run::emulator::fault::Fault;
use crate::run::emulator::step::Step;
use crate::run::emulator::vector::{float_format, special};
use crate::run::emulator::wave::Wave;
use crate::run::float::{Exact, Float, Rounding};

/// Whether the result or the first source is a float.
#[inline]
pub fn is_float(info: &Info) -> bool {
    info.operands.iter().take(2).any(|operand| matches!(operand.ty, Type::F16 | Type::F32))
}

#[inline(never)]
pub fn execute(wave: &mut Wave, step: &Step) -> Result<(), Fault> {
    let info = step.info;
    let mode = wave.mode;
    let mut sources = [0; 3];
    for ((value, &operand), expected) in sources.iter_mut().zip(step.inst.sources()).zip(info.sources()) {
        let bits = expected.ty.truncate(wave.scalar(operand));
        *value = float_format(expected).map_or(bits, |format| mode.input(format, bits));
    }
    let [a, b, c] = sources;
    let source_format = float_format(&info.sources()[0]);
    let result_format = info.defs().first().and_then(float_format);
    let f = source_format.unwrap_or(Float::F32);
    if let Some(compare) = info.compare {
        wave.scc = compare.condition.holds(f.to_f64(a).partial_cmp(&f.to_f64(b)));
        return Ok(());
    }

    let rounding = mode.rounding(result_format.unwrap_or(f));
    let to_integral = |function: fn(f64) -> f64| special::through_f64(f, a, Rounding::Nearest, function);
    let truncated_half = |bits| mode.output(Float::F16, f.convert(bits, Float::F16, Rounding::ToZero));
    let value = match step.inst.opcode {
        s_add_f16 | s_add_f32 => f.add(a, b, rounding),
        s_sub_f16 | s_sub_f32 => f.sub(a, b, rounding),
        s_mul_f16 | s_mul_f32 => f.mul(a, b, rounding),
        s_fmac_f16 | s_fmac_f32 | s_fmaak_f32 | s_fmamk_f32 => f.fma(a, b, c, rounding),
        s_min_f16 | s_min_f32 => special::min(f, a, b, mode),
        s_max_f16 | s_max_f32 => special::max(f, a, b, mode),
        s_minimum_f16 | s_minimum_f32 => special::minimum(f, a, b),
        s_maximum_f16 | s_maximum_f32 => special::maximum(f, a, b),

        s_ceil_f16 | s_ceil_f32 => to_integral(f64::ceil),
        s_floor_f16 | s_floor_f32 => to_integral(f64::floor),
        s_trunc_f16 | s_trunc_f32 => to_integral(f64::trunc),
        s_rndne_f16 | s_rndne_f32 => to_integral(f64::round_ties_even),

        s_cvt_f32_i32 => f.round(Exact::integer((a as i32).into()), rounding),
        s_cvt_f32_u32 => f.round(Exact::integer(a as i64), rounding),
        s_cvt_i32_f32 => f.to_f64(a) as i32 as u64,
        s_cvt_u32_f32 => (f.to_f64(a) as u32).into(),
        s_cvt_f16_f32 => f.convert(a, Float::F16, rounding),
        s_cvt_f32_f16 => f.convert(a, Float::F32, rounding),
        s_cvt_hi_f32_f16 => Float::F16.convert(mode.input(Float::F16, a >> 16), Float::F32, rounding),
        s_cvt_pk_rtz_f16_f32 => truncated_half(a) | truncated_half(b) << 16,
        _ => return Err(step.unsupported()),
    };
    wave.set(step.def(0), result_format.map_or(value, |format| mode.output(format, value)));
    Ok(())
}
