//! The fixed patterns in which lanes read each other's registers: DPP and `ds_swizzle_b32`.

use bytemuck::NoUninit;

use super::Processor;

/// DPP divides a wave into rows of this many lanes, and each row into four banks.
const ROW: usize = 16;
const BANK: usize = 4;

/// The lane from which each lane of a DPP ("data-parallel primitives") instruction reads its first source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, NoUninit)]
#[repr(C)]
pub struct Dpp {
    /// The hardware's `dpp_ctrl`, which is also the argument of `llvm.amdgcn.update.dpp`.
    pub control: u16,
    /// A bit for each row of 16 lanes that writes its result.
    pub row_mask: u8,
    /// The same for each four lanes within a row.
    pub bank_mask: u8,
    /// A lane with no source reads 0, where it would otherwise be disabled.
    pub bound_ctrl: bool,
    /// A source lane that is not running is read all the same: assembly's `fi`.
    pub fetch_inactive: bool,
}

impl Dpp {
    const fn is_common(control: u16) -> bool {
        matches!(control, 0..=0xff | 0x101..=0x10f | 0x111..=0x11f | 0x121..=0x12f | 0x140 | 0x141)
    }

    const fn crosses_rows(control: u16) -> bool {
        matches!(control, 0x130 | 0x134 | 0x138 | 0x13c | 0x142 | 0x143)
    }

    pub(super) const fn is_row_share(self) -> bool {
        matches!(self.control, 0x150..=0x15f)
    }

    /// Whether the processor has its `control`.
    pub const fn exists_on(self, processor: &Processor) -> bool {
        Dpp::is_common(self.control)
            || Dpp::crosses_rows(self.control) && processor.has_dpp_across_rows
            || self.is_row_share() && processor.has_dpp_row_share
            || matches!(self.control, 0x160..=0x16f) && processor.has_dpp8
    }

    /// Takes the last four arguments of `llvm.amdgcn.update.dpp`. Gives `None` if the processor lacks the control.
    pub fn from_arguments([control, rows, banks, bound]: [u64; 4], processor: &Processor) -> Option<Dpp> {
        let dpp = Dpp {
            control: u16::try_from(control).ok()?,
            row_mask: rows as u8 & 15,
            bank_mask: banks as u8 & 15,
            bound_ctrl: bound != 0,
            fetch_inactive: false,
        };
        dpp.exists_on(processor).then_some(dpp)
    }

    /// Whether both masks let a lane write its result.
    pub fn enables(self, lane: usize) -> bool {
        self.row_mask >> (lane / ROW) & self.bank_mask >> (lane % ROW / BANK) & 1 != 0
    }

    /// The lane that `lane` reads, unless that would be beyond its row or its wave.
    pub fn source(self, lane: usize, wave_lanes: usize) -> Option<usize> {
        let column = lane % ROW;
        let row_start = lane - column;
        let count = usize::from(self.control & 15);
        match self.control {
            0..=0xff => Some(quad_source(self.control, lane)), // quad_perm
            0x101..=0x10f if column + count < ROW => Some(lane + count), // row_shl
            0x111..=0x11f if column >= count => Some(lane - count), // row_shr
            0x121..=0x12f => Some(row_start + (column + ROW - count) % ROW), // row_ror
            0x130 if lane + 1 < wave_lanes => Some(lane + 1),  // wave_shl
            0x134 => Some((lane + 1) % wave_lanes),            // wave_rol
            0x138 => lane.checked_sub(1),                      // wave_shr
            0x13c => Some((lane + wave_lanes - 1) % wave_lanes), // wave_ror
            0x140 => Some(lane ^ 15),                          // row_mirror
            0x141 => Some(lane ^ 7),                           // row_half_mirror
            0x142 => row_start.checked_sub(1),                 // row_bcast:15
            0x143 if lane >= 32 => Some(31),                   // row_bcast:31
            0x150..=0x15f => Some(row_start + count),          // row_share
            0x160..=0x16f => Some(lane ^ count),               // row_xmask
            _ => None,
        }
    }
}

/// The pattern has two bits for each lane of a group of four, which name its source in that group.
fn quad_source(pattern: u16, lane: usize) -> usize {
    lane & !3 | usize::from(pattern) >> (2 * (lane & 3)) & 3
}

/// The pattern of `ds_swizzle_b32` permutes groups of four if its top bit is set. Otherwise it holds three masks of
/// five bits, which pick a source among 32 lanes.
pub fn swizzle_source(pattern: u16, lane: usize) -> usize {
    if pattern & 0x8000 != 0 {
        return quad_source(pattern, lane);
    }
    let [and, or, xor] = [0, 5, 10].map(|at| usize::from(pattern) >> at & 31);
    lane & 32 | (lane & and | or) ^ xor
}

/// The lane that each of eight neighbouring lanes reads, in three bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, NoUninit)]
#[repr(C)]
pub struct Dpp8([u8; 3]);

impl Dpp8 {
    /// Takes the 24 bits that are also the argument of `llvm.amdgcn.mov.dpp8`.
    pub const fn from_bits(bits: u32) -> Dpp8 {
        let [low, middle, high, _] = bits.to_le_bytes();
        Dpp8([low, middle, high])
    }

    pub const fn bits(self) -> u32 {
        u32::from_le_bytes([self.0[0], self.0[1], self.0[2], 0])
    }

    /// The lane that `lane` reads.
    pub const fn source(self, lane: usize) -> usize {
        lane & !7 | (self.bits() >> (3 * (lane % 8)) & 7) as usize
    }
}
