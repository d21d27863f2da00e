//! Lets the host's own floats compute an instruction for a whole wave, wherever that gives the exact bits.
//!
//! The host computes in f64 and rounds to nearest, and its result is then rounded again to the instruction's format.
//! Rounding twice goes wrong only if the first rounding lands on a tie of the second. For a sum, product, quotient or
//! root of narrow floats that cannot happen (Figueroa, "When is double rounding innocuous?", 1995). Where it can, the
//! functions here give a NaN, and every lane with a NaN is computed again in software.

use std::array;

use half::f16;
use half::slice::HalfFloatSliceExt;

use super::alu::{Alu, LaneValues};
use crate::run::emulator::lanes::{LANES, lanes_in};
use crate::run::float::{Float, Rounding};

/// The formats of an instruction's first source and of its result. One that is no float takes the other's.
#[derive(Clone, Copy)]
pub struct Formats {
    pub from: Float,
    pub to: Float,
}

/// Computes an instruction by `on_host`, and by `exact` in the lanes where that cannot be trusted.
pub fn compute(
    alu: &mut Alu,
    Formats { from, to }: Formats,
    on_host: impl Fn(f64, f64, f64) -> f64,
    exact: impl Fn([u64; 3]) -> u64,
) {
    if alu.mode.rounding(to) != Rounding::Nearest {
        alu.for_active_lanes(|_, operands| exact(operands));
        return;
    }

    if from == Float::F32 && to == Float::F32 {
        let widen = |bits| f64::from(f32::from_bits(bits));
        alu.map_dwords(|a, b, c| (on_host(widen(a), widen(b), widen(c)) as f32).to_bits());
    } else {
        let [a, b, c] = [0, 1, 2].map(|index| widen(&alu.sources[index], from));
        narrow(&array::from_fn(|lane| on_host(a[lane], b[lane], c[lane])), to, &mut alu.result);
    }

    if may_have_nan(&alu.result, to) {
        for lane in lanes_in(alu.exec) {
            if to.is_nan(alu.result.get(lane)) {
                alu.result.set(lane, exact(alu.inputs(lane)));
            }
        }
    }
}

/// A test of all lanes at once, which the host can vectorise for the narrow formats.
#[inline]
fn may_have_nan(values: &LaneValues, f: Float) -> bool {
    let magnitude_mask = (f.sign() - 1) as i32;
    let infinity = f.infinity() as i32;
    f == Float::F64 || values.low.iter().fold(false, |found, &bits| found | (bits as i32 & magnitude_mask > infinity))
}

fn widen(values: &LaneValues, f: Float) -> [f64; LANES] {
    let mut singles = [0.0; LANES];
    match f {
        Float::F16 => values.low.map(|bits| f16::from_bits(bits as u16)).convert_to_f32_slice(&mut singles),
        Float::F32 => singles = values.low.map(f32::from_bits),
        _ => return array::from_fn(|lane| f64::from_bits(values.get(lane))),
    }
    singles.map(f64::from)
}

fn narrow(values: &[f64; LANES], f: Float, result: &mut LaneValues) {
    match f {
        Float::F16 => {
            // The host converts to f16 only from f32.
            let singles = values.map(|value| {
                let single = value as f32;
                if may_be_f16_tie(single) && f64::from(single) != value { f32::NAN } else { single }
            });
            let mut halves = [f16::ZERO; LANES];
            halves.convert_from_f32_slice(&singles);
            result.low = halves.map(|half| half.to_bits().into());
        }
        Float::F32 => result.low = values.map(|value| (value as f32).to_bits()),
        _ => {
            for (lane, value) in values.iter().enumerate() {
                result.set(lane, value.to_bits());
            }
        }
    }
}

/// A tie between two f16 values has at most 12 significant bits, of an f32's 24.
#[inline(always)]
pub fn may_be_f16_tie(value: f32) -> bool {
    value.to_bits() & 0xfff == 0
}

/// An fma of f16 or f32 values. Their product is exact in f64, but the sum may be rounded to a tie.
#[inline]
pub fn narrow_fma(a: f64, b: f64, c: f64) -> f64 {
    let product = a * b;
    let sum = product + c;
    let is_inexact = (sum - product != c) | (sum - c != product);
    // A tie between two f32 values has at most 25 significant bits, of an f64's 53.
    let may_be_tie = f64::from_bits(sum.to_bits() & !0xfff_ffff) == sum;
    if is_inexact & may_be_tie { f64::NAN } else { sum }
}

/// `v_mad_f32`, which rounds and flushes its product before it adds.
pub fn mad_f32(a: f64, b: f64, c: f64) -> f64 {
    let product = a as f32 * b as f32;
    let product = if product.abs() < f32::MIN_POSITIVE { 0f32.copysign(product) } else { product };
    (product + c as f32).into()
}
