//! Atomic read-modify-write operations. The lanes of a wave take their turns from the lowest up.

use std::cmp;

use super::Memory;
use super::address::{Location, Locations};
use crate::isa::{AccessKind, Atomic, Flags, Format, MemoryAccess, Reg};
use crate::run::bits::{halves, join};
use crate::run::emulator::fault::Fault;
use crate::run::emulator::lanes::lanes_in;
use crate::run::emulator::mode::Mode;
use crate::run::emulator::step::Step;
use crate::run::emulator::vector::special;
use crate::run::emulator::wave::Wave;
use crate::run::float::{Float, Rounding};

impl Memory<'_> {
    pub(super) fn atomic(
        &mut self,
        wave: &mut Wave,
        step: &Step,
        atomic: Atomic,
        access: MemoryAccess,
        at: &Locations,
    ) -> Result<(), Fault> {
        let registers = operand_registers(step, access);
        for lane in lanes_in(wave.exec()) {
            let mode = if atomic == Atomic::Fadd { mode_of_sum(wave, step, at[lane]) } else { wave.mode };
            let operands = registers.map(|reg| wave.lane(reg.into(), lane));
            let old = self.modify(wave, lane, at[lane], access.bytes, |old| {
                new_value(atomic, old, operands, access.bytes, mode)
            })?;
            if let AccessKind::AtomicReturn(_) = access.kind {
                wave.set_lane(step.def(0).part(0, access.bytes / 4), lane, old);
            }
        }
        Ok(())
    }

    /// Changes a value of up to 8 bytes for one lane, and returns what it was.
    pub(super) fn modify(
        &mut self,
        wave: &mut Wave,
        lane: usize,
        at: Location,
        length: u8,
        change: impl FnOnce(u64) -> u64,
    ) -> Result<u64, Fault> {
        let old = self.read(wave, lane, at, length.into())? as u64;
        self.write(wave, lane, at, &change(old).to_le_bytes()[..length.into()])?;
        Ok(old)
    }
}

/// Only a sum of f32 in LDS follows the wave's mode for denormals. The caches have no access to that.
fn mode_of_sum(wave: &Wave, step: &Step, at: Location) -> Mode {
    let is_in_lds = step.info.format == Format::Ds || matches!(at, Location::Lds(_));
    let f32_denormals = if is_in_lds {
        wave.mode.bits & Mode::F32_DENORMALS
    } else if wave.processor.float_atomics_flush {
        0
    } else {
        Mode::F32_DENORMALS
    };
    Mode { bits: f32_denormals | Mode::F64_DENORMALS, ..wave.mode }
}

/// The registers of the operands of [`new_value`]. Where an atomic has only one, it is given twice.
pub fn operand_registers(step: &Step, access: MemoryAccess) -> [Reg; 2] {
    let width = access.bytes / 4;
    let mut data = step.stored();
    let first = data.next().expect("an atomic has data");
    match data.next() {
        Some(second) if step.info.has(Flags::NEW_VALUE_FIRST) => [second, first],
        Some(second) => [first, second],
        // Outside DS, a compare-and-swap has one tuple, of the new value and then the value to compare.
        None => [first.part(first.width() - width, width), first.part(0, width)],
    }
}

/// The value that an atomic of so many bytes leaves in memory. A compare-and-swap compares with `data`.
pub fn new_value(atomic: Atomic, old: u64, [data, second]: [u64; 2], bytes: u8, mode: Mode) -> u64 {
    let float = if bytes == 4 { Float::F32 } else { Float::F64 };
    // Flipping the sign bit makes a signed order an unsigned one.
    let signed_order = |value: &u64| value ^ float.sign();
    match atomic {
        Atomic::Swap => data,
        Atomic::Cmpswap if old == data => second,
        Atomic::Fcmpswap if float.to_f64(old) == float.to_f64(data) => second,
        Atomic::Cmpswap | Atomic::Fcmpswap => old,

        Atomic::Add => old.wrapping_add(data),
        Atomic::Sub => old.wrapping_sub(data),
        Atomic::Rsub => data.wrapping_sub(old),
        Atomic::SubClamp => old.saturating_sub(data),
        Atomic::CondSub => old.checked_sub(data).unwrap_or(old),
        Atomic::OrderedAdd => ordered_add(halves(old), halves(data)),
        Atomic::Inc if old >= data => 0,
        Atomic::Inc => old + 1,
        Atomic::Dec if old == 0 || old > data => data,
        Atomic::Dec => old - 1,

        Atomic::Smin => cmp::min_by_key(old, data, signed_order),
        Atomic::Smax => cmp::max_by_key(old, data, signed_order),
        Atomic::Umin => old.min(data),
        Atomic::Umax => old.max(data),

        Atomic::And => old & data,
        Atomic::Or => old | data,
        Atomic::Xor => old ^ data,
        Atomic::Mskor => old & !data | second,

        Atomic::Fmin => special::min(float, old, data, mode),
        Atomic::Fmax => special::max(float, old, data, mode),
        Atomic::PkAddF16 => add_halves(Float::F16, old, data),
        Atomic::PkAddBf16 => add_halves(Float::BF16, old, data),
        Atomic::Fadd => {
            let sum = float.add(mode.input(float, old), mode.input(float, data), Rounding::Nearest);
            mode.output(float, sum)
        }
    }
}

/// Memory holds whose turn it is, and a sum. Only that one may add to the sum, and so passes the turn on.
fn ordered_add([turn, sum]: [u32; 2], [id, addend]: [u32; 2]) -> u64 {
    if turn == id { join(turn.wrapping_add(1), sum.wrapping_add(addend)) } else { join(turn, sum) }
}

fn add_halves(f: Float, a: u64, b: u64) -> u64 {
    let sum = |at: u32| f.add(a >> at & 0xffff, b >> at & 0xffff, Rounding::Nearest) << at;
    sum(0) | sum(16)
}
