//! The registers that `s_getreg_b32` and `s_setreg_b32` reach. Those that are not modelled read as 0, and ignore writes.

use crate::isa::{Hwreg, Reg};
use crate::run::emulator::memory::APERTURES;
use crate::run::emulator::wave::Wave;

const FLAT_SCRATCH_LOW: u8 = 20;
const FLAT_SCRATCH_HIGH: u8 = 21;
const SHADER_CYCLES_LOW: u8 = 29;
const SHADER_CYCLES_HIGH: u8 = 30;

/// Two bits for f32, and then two for f64 and f16.
pub const DENORMALS: Hwreg = Hwreg { id: Hwreg::MODE, offset: 4, size: 4 };

pub fn read(wave: &Wave, field: Hwreg) -> u64 {
    let register = match field.id {
        Hwreg::MODE => wave.mode.bits,
        // Each half holds the top 16 bits of an aperture.
        Hwreg::SH_MEM_BASES => APERTURES.lds | APERTURES.private >> 16,
        SHADER_CYCLES_LOW if wave.processor.has_wgp => wave.clock.now as u32,
        SHADER_CYCLES_HIGH if wave.processor.has_wgp => (wave.clock.now >> 32) as u32,
        id => flat_scratch_half(wave, id).map_or(0, |half| wave.get(half) as u32),
    };
    ((register & mask(field)) >> field.offset).into()
}

pub fn write(wave: &mut Wave, field: Hwreg, value: u64) {
    let changed = |old: u32| old & !mask(field) | (value << field.offset) as u32 & mask(field);
    if field.id == Hwreg::MODE {
        wave.mode.bits = changed(wave.mode.bits);
    } else if let Some(half) = flat_scratch_half(wave, field.id) {
        wave.set(half, changed(wave.get(half) as u32).into());
    }
}

fn mask(field: Hwreg) -> u32 {
    (((1u64 << field.size) - 1) << field.offset) as u32
}

/// Where `flat_scratch` has no operand code, it is two hardware registers.
fn flat_scratch_half(wave: &Wave, id: u8) -> Option<Reg> {
    let half = match id {
        FLAT_SCRATCH_LOW => Reg::FLAT_SCRATCH.lo(),
        FLAT_SCRATCH_HIGH => Reg::FLAT_SCRATCH.hi(),
        _ => return None,
    };
    (wave.processor.has_flat && !half.exists_on(wave.processor)).then_some(half)
}
