//! Fast paths for what dense kernels mostly consist of: float sums and products without modifiers.
//!
//! A fast path computes straight from the registers with the host's vector unit. It gives up on a wave in which any
//! lane meets a special case, such as a NaN or a denormal, and so it needs none of the general path's rules.

use std::array;

use half::f16;
use half::slice::HalfFloatSliceExt;
use multiversion::multiversion;

use super::alu::Alu;
use super::{host, write_result};
use crate::isa::Opcode::*;
use crate::isa::{Form, Inst, Modifiers, Operand};
use crate::run::bits::{halves, join};
use crate::run::emulator::lanes::{LANES, Row};
use crate::run::emulator::mode::Mode;
use crate::run::emulator::step::Step;
use crate::run::emulator::wave::Wave;
use crate::run::float::{Float, Rounding};

/// Computes an instruction's result in the ALU, and returns whether that is right.
pub type FastPath = fn(&mut Alu, &Wave, &Inst) -> bool;

/// The bits of 2^-39. Sources that are zero or at least this large give multiples of 2^-124, which are never denormal.
const SMALLEST_SAFE_F32: i32 = (127 - 39) << 23;

pub fn find(inst: &Inst) -> Option<FastPath> {
    if (Modifiers { op_sel: 0, op_sel_hi: 0, ..inst.modifiers }) != Modifiers::NONE {
        return None;
    }
    if inst.form.is_dpp() {
        return None;
    }
    // A product is the sum of itself and -0.
    Some(match inst.opcode {
        v_pk_add_f16 => |alu, wave, inst| sum_f16::<2>(alu, wave, inst, |a, b, _| [a, b]),
        v_pk_mul_f16 => |alu, wave, inst| sum_f16::<2>(alu, wave, inst, |a, b, _| [a * b, -0.0]),
        v_pk_fma_f16 => |alu, wave, inst| sum_f16::<2>(alu, wave, inst, |a, b, c| [a * b, c]),

        _ if !matches!(inst.form, Form::Native | Form::E64 | Form::Dual) => return None,
        v_add_f16 => |alu, wave, inst| sum_f16::<1>(alu, wave, inst, |a, b, _| [a, b]),
        v_mul_f16 => |alu, wave, inst| sum_f16::<1>(alu, wave, inst, |a, b, _| [a * b, -0.0]),
        v_fma_f16 => |alu, wave, inst| sum_f16::<1>(alu, wave, inst, |a, b, c| [a * b, c]),

        _ if inst.modifiers != Modifiers::NONE => return None,
        v_add_f32 => |alu, wave, inst| compute_f32(alu, wave, inst, |a, b, _| a + b),
        v_sub_f32 => |alu, wave, inst| compute_f32(alu, wave, inst, |a, b, _| a - b),
        v_mul_f32 => |alu, wave, inst| compute_f32(alu, wave, inst, |a, b, _| a * b),
        v_mac_f32 | v_mad_f32 => |alu, wave, inst| compute_f32(alu, wave, inst, |a, b, c| a * b + c),
        v_fma_f32 | v_fmac_f32 | v_fmaak_f32 | v_fmamk_f32 => {
            |alu, wave, inst| compute_f32(alu, wave, inst, f32::mul_add)
        }
        v_add_f64 => |alu, wave, inst| compute_f64(alu, wave, inst, |a, b, _| a + b),
        v_mul_f64 => |alu, wave, inst| compute_f64(alu, wave, inst, |a, b, _| a * b),
        v_fma_f64 | v_fmac_f64 => |alu, wave, inst| compute_f64(alu, wave, inst, f64::mul_add),
        _ => return None,
    })
}

/// Runs the instruction unless it needs the general path, and says whether it did.
#[inline]
pub fn execute(alu: &mut Alu, wave: &mut Wave, step: &Step) -> bool {
    let Some(fast_path) = step.fast_path else { return false };
    if !fast_path(alu, wave, &step.inst) {
        return false;
    }
    alu.exec = wave.exec();
    write_result(alu, wave, step);
    true
}

/// One dword of each of the three sources. A scalar source is first copied to every lane of its row in `broadcasts`.
#[inline(always)]
fn source_rows<'a>(wave: &'a Wave, inst: &Inst, dword: usize, broadcasts: &'a mut [Row; 3]) -> [&'a Row; 3] {
    let [a, b, c] = broadcasts;
    let [_, first, second, third, _] = inst.operands;
    [source_row(wave, first, dword, a), source_row(wave, second, dword, b), source_row(wave, third, dword, c)]
}

#[inline(always)]
fn source_row<'a>(wave: &'a Wave, operand: Operand, dword: usize, broadcast: &'a mut Row) -> &'a Row {
    match operand {
        Operand::Reg(reg) if reg.is_vgpr() => &wave.rows(reg)[dword],
        Operand::Off => &[0; LANES],
        _ => {
            broadcast.fill(halves(wave.scalar(operand))[dword]);
            broadcast
        }
    }
}

/// Whether a format rounds to nearest and keeps denormals, as the host does.
fn is_like_host(mode: Mode, format: Float) -> bool {
    mode.rounding(format) == Rounding::Nearest && !mode.flushes_inputs(format) && !mode.flushes_outputs(format)
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn compute_f32(alu: &mut Alu, wave: &Wave, inst: &Inst, operation: impl Fn(f32, f32, f32) -> f32) -> bool {
    if wave.mode.rounding(Float::F32) != Rounding::Nearest {
        return false;
    }
    let [a, b, c] = source_rows(wave, inst, 0, &mut alu.broadcasts[0]);
    let result = &mut alu.result.low;

    // Each test leaves its outcome in the sign bit. Written with comparisons, the loop is not vectorised.
    let magnitude = |bits: u32| bits as i32 & i32::MAX;
    let is_tiny = |bits| (magnitude(bits) - SMALLEST_SAFE_F32) & -magnitude(bits);
    let is_nan = |bits| Float::F32.infinity() as i32 - magnitude(bits);
    let mut is_special = 0;
    for lane in 0..LANES {
        let value = operation(f32::from_bits(a[lane]), f32::from_bits(b[lane]), f32::from_bits(c[lane]));
        result[lane] = value.to_bits();
        is_special |= is_tiny(a[lane]) | is_tiny(b[lane]) | is_tiny(c[lane]) | is_nan(result[lane]);
    }
    is_special >= 0
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn compute_f64(alu: &mut Alu, wave: &Wave, inst: &Inst, operation: impl Fn(f64, f64, f64) -> f64) -> bool {
    if !is_like_host(wave.mode, Float::F64) {
        return false;
    }
    let [low_broadcasts, high_broadcasts] = &mut alu.broadcasts;
    let low = source_rows(wave, inst, 0, low_broadcasts);
    let high = source_rows(wave, inst, 1, high_broadcasts);

    let mut has_nan = false;
    for lane in 0..LANES {
        let source = |index: usize| f64::from_bits(join(low[index][lane], high[index][lane]));
        let value = operation(source(0), source(1), source(2));
        alu.result.set(lane, value.to_bits());
        has_nan |= value.is_nan();
    }
    !has_nan
}

/// Adds two `terms` for each of the `N` halves in a lane. The terms are exact in f32, so only their sum is rounded
/// twice, which is right unless the first rounding gave a tie of the second.
#[multiversion(targets("x86_64+avx2+fma"))]
fn sum_f16<const N: usize>(alu: &mut Alu, wave: &Wave, inst: &Inst, terms: impl Fn(f32, f32, f32) -> [f32; 2]) -> bool {
    if !is_like_host(wave.mode, Float::F16) {
        return false;
    }
    let rows = source_rows(wave, inst, 0, &mut alu.broadcasts[0]);
    let mut narrow = [[f16::ZERO; LANES]; N];
    let mut wide_sources = [[[0.0; LANES]; N]; 3];
    for (index, (row, wide)) in rows.into_iter().zip(&mut wide_sources).enumerate() {
        for (half, op_sel) in narrow.iter_mut().zip([inst.modifiers.op_sel, inst.modifiers.op_sel_hi]) {
            let shift = 16 * (op_sel >> index & 1);
            *half = array::from_fn(|lane| f16::from_bits((row[lane] >> shift) as u16));
        }
        narrow.as_flattened().convert_to_f32_slice(wide.as_flattened_mut());
    }

    // Each sum takes the place of its third source.
    let [a, b, sums] = wide_sources.each_mut().map(|wide| wide.as_flattened_mut());
    let mut is_special = false;
    for ((a, b), sum) in a.iter().zip(b).zip(sums.iter_mut()) {
        let [x, y] = terms(*a, *b, *sum);
        *sum = x + y;
        let is_inexact = (*sum - x != y) | (*sum - y != x);
        is_special |= sum.is_nan() | is_inexact & host::may_be_f16_tie(*sum);
    }

    narrow.as_flattened_mut().convert_from_f32_slice(sums);
    let packed = |lane: usize| narrow.iter().rfold(0, |bits, half| bits << 16 | u32::from(half[lane].to_bits()));
    alu.result.low = array::from_fn(packed);
    !is_special
}
