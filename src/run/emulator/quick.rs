//! Short cuts for what dense kernels mostly consist of: float sums and products, and reads of LDS.
//!
//! They take only waves in which nothing special happens, so they need none of the general way's rules.

use std::array::from_fn;

use half::f16;
use half::slice::HalfFloatSliceExt;
use multiversion::multiversion;

use super::alu::Alu;
use super::memory::{Bytes, Use};
use super::step::Step;
use super::wave::Wave;
use super::{LANES, Row, halves, vector};
use crate::isa::Opcode::*;
use crate::isa::{Access, AccessKind, Form, Inst, Modifiers, Operand, Pair, Processor, Reg, Role};
use crate::run::float::{Float, Rounding};

/// Computes an instruction's result in the ALU, and tells whether that is right.
pub type Shortcut = fn(&mut Alu, &Wave, &Inst) -> bool;

/// 2^-39. Sources that are zero or no smaller give results that are multiples of 2^-124, and so never denormal.
const SMALLEST: i32 = (127 - 39) << 23;

pub fn find(inst: &Inst) -> Option<Shortcut> {
    if (Modifiers { op_sel: 0, op_sel_hi: 0, ..inst.modifiers }) != Modifiers::NONE {
        return None;
    }
    Some(match inst.opcode {
        v_pk_add_f16 => |alu, wave, inst| shorts::<2>(alu, wave, inst, |a, b, _| (a, b)),
        v_pk_mul_f16 => |alu, wave, inst| shorts::<2>(alu, wave, inst, |a, b, _| (a * b, -0.0)),
        v_pk_fma_f16 => |alu, wave, inst| shorts::<2>(alu, wave, inst, |a, b, c| (a * b, c)),
        _ if !matches!(inst.form, Form::Native | Form::E64) => return None,
        v_add_f16 => |alu, wave, inst| shorts::<1>(alu, wave, inst, |a, b, _| (a, b)),
        v_mul_f16 => |alu, wave, inst| shorts::<1>(alu, wave, inst, |a, b, _| (a * b, -0.0)),
        v_fma_f16 => |alu, wave, inst| shorts::<1>(alu, wave, inst, |a, b, c| (a * b, c)),
        _ if inst.modifiers != Modifiers::NONE => return None,
        v_add_f32 => |alu, wave, inst| singles(alu, wave, inst, |a, b, _| a + b),
        v_sub_f32 => |alu, wave, inst| singles(alu, wave, inst, |a, b, _| a - b),
        v_mul_f32 => |alu, wave, inst| singles(alu, wave, inst, |a, b, _| a * b),
        v_mac_f32 | v_mad_f32 => |alu, wave, inst| singles(alu, wave, inst, |a, b, c| a * b + c),
        v_fma_f32 | v_fmac_f32 => |alu, wave, inst| singles(alu, wave, inst, f32::mul_add),
        v_add_f64 => |alu, wave, inst| doubles(alu, wave, inst, |a, b, _| a + b),
        v_mul_f64 => |alu, wave, inst| doubles(alu, wave, inst, |a, b, _| a * b),
        v_fma_f64 => |alu, wave, inst| doubles(alu, wave, inst, f64::mul_add),
        _ => return None,
    })
}

/// Runs the instruction, unless it needs the general way.
#[inline]
pub fn execute(alu: &mut Alu, wave: &mut Wave, step: &Step) -> Option<()> {
    step.shortcut?(alu, wave, &step.inst).then_some(())?;
    alu.exec = wave.exec();
    vector::write(alu, wave, step);
    Some(())
}

/// One dword of each of the three sources.
#[inline(always)]
fn sources<'a>(wave: &'a Wave, inst: &Inst, dword: usize, spare: &'a mut [Row; 3]) -> [&'a Row; 3] {
    let [a, b, c] = spare;
    let row = |index: usize, spare: &'a mut Row| match inst.operands[index] {
        Operand::Reg(reg) if reg.is_vgpr() => &wave.rows(reg)[dword],
        Operand::Off => &[0; LANES],
        operand => {
            spare.fill(halves(wave.scalar(operand))[dword]);
            &*spare
        }
    };
    [row(1, a), row(2, b), row(3, c)]
}

/// Whether the mode is the host's: round to nearest, and keep denormals.
fn is_plain(wave: &Wave, format: Float) -> bool {
    let mode = wave.mode;
    mode.rounding(format) == Rounding::Nearest && !mode.flushes_inputs(format) && !mode.flushes_outputs(format)
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn singles(alu: &mut Alu, wave: &Wave, inst: &Inst, operation: impl Fn(f32, f32, f32) -> f32) -> bool {
    if wave.mode.rounding(Float::F32) != Rounding::Nearest {
        return false;
    }
    let ([a, b, c], result) = (sources(wave, inst, 0, &mut alu.spare[0]), &mut alu.result.low);
    // Each test leaves its outcome in the sign bit. Written with comparisons, the loop is not vectorised.
    let magnitude = |bits: u32| bits as i32 & i32::MAX;
    let is_tiny = |bits| (magnitude(bits) - SMALLEST) & -magnitude(bits);
    let is_nan = |bits| Float::F32.infinity() as i32 - magnitude(bits);
    let mut special = 0;
    for lane in 0..LANES {
        let value = operation(f32::from_bits(a[lane]), f32::from_bits(b[lane]), f32::from_bits(c[lane]));
        result[lane] = value.to_bits();
        special |= is_tiny(a[lane]) | is_tiny(b[lane]) | is_tiny(c[lane]) | is_nan(result[lane]);
    }
    special >= 0
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn doubles(alu: &mut Alu, wave: &Wave, inst: &Inst, operation: impl Fn(f64, f64, f64) -> f64) -> bool {
    if !is_plain(wave, Float::F64) {
        return false;
    }
    let [spare_low, spare_high] = &mut alu.spare;
    let (low, high) = (sources(wave, inst, 0, spare_low), sources(wave, inst, 1, spare_high));
    let mut has_nan = false;
    for lane in 0..LANES {
        let source = |index: usize| f64::from_bits(u64::from(high[index][lane]) << 32 | u64::from(low[index][lane]));
        let value = operation(source(0), source(1), source(2));
        alu.result.set(lane, value.to_bits());
        has_nan |= value.is_nan();
    }
    !has_nan
}

/// For each of `N` halves in a lane, adds two `terms`, which are exact in f32. The sum is not to be trusted if it was
/// rounded to what may be a tie.
#[multiversion(targets("x86_64+avx2+fma"))]
fn shorts<const N: usize>(
    alu: &mut Alu,
    wave: &Wave,
    inst: &Inst,
    terms: impl Fn(f32, f32, f32) -> (f32, f32),
) -> bool {
    if !is_plain(wave, Float::F16) {
        return false;
    }
    let rows = sources(wave, inst, 0, &mut alu.spare[0]);
    let (mut narrow, mut wide) = ([[f16::ZERO; LANES]; N], [[[0.0; LANES]; N]; 3]);
    for (index, (row, wide)) in rows.into_iter().zip(&mut wide).enumerate() {
        for (narrow, selects) in narrow.iter_mut().zip([inst.modifiers.op_sel, inst.modifiers.op_sel_hi]) {
            let at = 16 * (selects >> index & 1);
            *narrow = from_fn(|lane| f16::from_bits((row[lane] >> at) as u16));
        }
        narrow.as_flattened().convert_to_f32_slice(wide.as_flattened_mut());
    }
    let ([a, b, sums], mut is_special) = (wide.each_mut().map(|wide| wide.as_flattened_mut()), false);
    for ((a, b), sum) in a.iter().zip(b).zip(sums.iter_mut()) {
        let (x, y) = terms(*a, *b, *sum);
        *sum = x + y;
        is_special |= sum.is_nan() | ((*sum - x != y) | (*sum - y != x)) & (sum.to_bits() & 0xfff == 0);
    }
    narrow.as_flattened_mut().convert_from_f32_slice(sums);
    alu.result.low = from_fn(|lane| narrow.iter().rfold(0, |bits, half| bits << 16 | u32::from(half[lane].to_bits())));
    !is_special
}

/// Runs a DS instruction if it reads whole dwords in all lanes, at addresses that are aligned and within bounds.
pub fn read_lds(lds: &mut Bytes, wave: &mut Wave, step: &Step, access: Access, processor: &Processor) -> Option<()> {
    let gather = match access.bytes {
        _ if access.kind != AccessKind::Load || wave.exec() != u64::MAX => return None,
        4 => gather::<1>,
        8 => gather::<2>,
        16 => gather::<4>,
        _ => return None,
    };
    let (addresses, modifiers) = (*wave.row(step.inst.operand(Role::Addr).reg()?), &step.inst.modifiers);
    let offsets = [modifiers.offset as usize, modifiers.offset1 as usize];
    let offsets = &offsets[..if access.pair == Pair::Single { 1 } else { 2 }];
    let all_bits = addresses.iter().fold(0, |bits, address| bits | address) as usize | offsets[0];
    let end = *addresses.iter().max()? as usize + offsets.iter().max()? + usize::from(access.bytes);
    let bound = if processor.lds_needs_m0 { wave.get(Reg::M0) as usize } else { usize::MAX };
    if !all_bits.is_multiple_of(access.bytes.into()) || end > lds.size().min(bound) {
        return None;
    }
    let (dwords, _) = lds.get(0, end, Use::Read)?.as_chunks();
    for (rows, offset) in wave.rows_mut(step.def(0)).chunks_mut(usize::from(access.bytes) / 4).zip(offsets) {
        gather(&dwords[offset / 4..], &addresses, rows);
    }
    Some(())
}

fn gather<const N: usize>(dwords: &[[u8; 4]], addresses: &Row, rows: &mut [Row]) {
    let (elements, _) = dwords.as_chunks::<N>();
    for (lane, &address) in addresses.iter().enumerate() {
        for (row, dword) in rows[..N].iter_mut().zip(elements[address as usize / (4 * N)]) {
            row[lane] = u32::from_le_bytes(dword);
        }
    }
}
