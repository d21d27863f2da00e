//! Short cuts for what dense kernels mostly consist of: f32 arithmetic, and reads of LDS.
//!
//! They take only waves in which nothing special happens, so they need none of the general way's rules.

use super::alu::{Alu, Lanes, blend};
use super::floating::narrow_fma;
use super::memory::{Bytes, Use};
use super::step::Step;
use super::wave::Wave;
use super::{LANES, Row};
use crate::isa::Opcode::*;
use crate::isa::{Access, AccessKind, Form, Inst, Modifiers, Operand, Pair, Processor, Reg, Role};
use crate::run::float::{Float, Rounding};

/// Computes a row from three, and tells whether that is right.
pub type Shortcut = fn([&Row; 3], &mut Row) -> bool;

/// 2^-39. Sources that are zero or no smaller give results that are multiples of 2^-124, and so never denormal.
const SMALLEST: i32 = (127 - 39) << 23;

pub fn find(inst: &Inst) -> Option<Shortcut> {
    if inst.modifiers != Modifiers::NONE || !matches!(inst.form, Form::Native | Form::E64) {
        return None;
    }
    Some(match inst.opcode {
        v_add_f32 => |sources, result| apply(sources, result, |a, b, _| a + b),
        v_sub_f32 => |sources, result| apply(sources, result, |a, b, _| a - b),
        v_mul_f32 => |sources, result| apply(sources, result, |a, b, _| a * b),
        v_mac_f32 | v_mad_f32 => |sources, result| apply(sources, result, |a, b, c| a * b + c),
        v_fma_f32 | v_fmac_f32 => {
            |sources, result| apply(sources, result, |a, b, c| narrow_fma(a.into(), b.into(), c.into()) as f32)
        }
        _ => return None,
    })
}

/// Runs the instruction, unless it needs the general way.
#[inline]
pub fn execute(alu: &mut Alu, wave: &mut Wave, step: &Step) -> Option<()> {
    let shortcut = step.shortcut.filter(|_| wave.mode.rounding(Float::F32) == Rounding::Nearest)?;
    let [_, a, b, c, _] = step.inst.operands;
    let ([spare_a, spare_b, spare_c], result) = (&mut alu.sources, &mut alu.result.low);
    shortcut([row(wave, a, spare_a), row(wave, b, spare_b), row(wave, c, spare_c)], result).then_some(())?;
    let exec = wave.exec();
    blend(&mut wave.rows_mut(step.def(0))[0], result, exec);
    Some(())
}

#[inline(always)]
fn row<'a>(wave: &'a Wave, operand: Operand, spare: &'a mut Lanes) -> &'a Row {
    match operand {
        Operand::Reg(reg) if reg.is_vgpr() => wave.row(reg),
        Operand::Off => &[0; LANES],
        _ => {
            spare.low.fill(wave.scalar(operand) as u32);
            &spare.low
        }
    }
}

#[inline(never)]
fn apply([a, b, c]: [&Row; 3], result: &mut Row, operation: impl Fn(f32, f32, f32) -> f32) -> bool {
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
