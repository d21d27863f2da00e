//! A wave's MODE register: how floats round and flush, and the switches that change what instructions do.

use crate::isa::Processor;
use crate::run::float::{Float, Rounding};

#[derive(Clone, Copy)]
pub struct Mode {
    pub bits: u32,
    /// Without the IEEE and DX10 switches, `min` and `max` are IEEE 754's `minimumNumber` and `maximumNumber`.
    pub has_switches: bool,
}

impl Mode {
    /// Denormals of the format are kept, in sources and in results.
    pub const F32_DENORMALS: u32 = 3 << 4;
    pub const F64_DENORMALS: u32 = 3 << 6;
    /// `clamp` makes a NaN zero.
    pub const DX10_CLAMP: u32 = 1 << 8;
    /// Signalling NaNs are quieted, and `omod` is ignored.
    pub const IEEE: u32 = 1 << 9;
    /// A result that overflows a narrow format is its largest finite value.
    pub const FP16_OVERFLOW: u32 = 1 << 23;
    /// m0 offsets the VGPRs of vector ALU instructions.
    pub const VGPR_INDEXING: u32 = 1 << 27;
    /// Vector ALU, LDS and vector memory instructions are skipped.
    pub const VSKIP: u32 = 1 << 28;

    const KEEPS_DENORMAL_INPUTS: u32 = 1 << 4;
    const KEEPS_DENORMAL_OUTPUTS: u32 = 1 << 5;
    /// The top three bits count the entries on the stack of `s_cbranch_*_fork`.
    const FORK_DEPTH_SHIFT: u32 = 29;

    pub fn new(bits: u32, processor: &Processor) -> Mode {
        Mode { bits, has_switches: processor.has_ieee_and_clamp_modes }
    }

    pub fn is_ieee(self) -> bool {
        self.has_switches && self.has(Self::IEEE)
    }

    pub fn clamps_nan_to_zero(self) -> bool {
        !self.has_switches || self.has(Self::DX10_CLAMP)
    }

    /// Whether any of these bits is set.
    pub fn has(self, bits: u32) -> bool {
        self.bits & bits != 0
    }

    pub fn insert(&mut self, bits: u32) {
        self.bits |= bits;
    }

    pub fn remove(&mut self, bits: u32) {
        self.bits &= !bits;
    }

    /// The register, shifted so that the format's fields lie where those of f32 do. f16 shares the fields of f64.
    fn fields_of(self, format: Float) -> u32 {
        if format == Float::F32 { self.bits } else { self.bits >> 2 }
    }

    pub fn rounding(self, format: Float) -> Rounding {
        [Rounding::Nearest, Rounding::Up, Rounding::Down, Rounding::ToZero][self.fields_of(format) as usize & 3]
    }

    pub fn flushes_inputs(self, format: Float) -> bool {
        self.fields_of(format) & Self::KEEPS_DENORMAL_INPUTS == 0
    }

    pub fn flushes_outputs(self, format: Float) -> bool {
        self.fields_of(format) & Self::KEEPS_DENORMAL_OUTPUTS == 0
    }

    /// A source as an instruction sees it in this mode.
    pub fn input(self, format: Float, bits: u64) -> u64 {
        if self.flushes_inputs(format) { format.flush(bits) } else { bits }
    }

    /// A result as an instruction writes it in this mode.
    pub fn output(self, format: Float, bits: u64) -> u64 {
        if self.flushes_outputs(format) { format.flush(bits) } else { bits }
    }

    pub fn fork_depth(self) -> u16 {
        (self.bits >> Self::FORK_DEPTH_SHIFT) as u16
    }

    /// The depth wraps at 8, as its three bits do.
    pub fn set_fork_depth(&mut self, depth: u16) {
        self.remove(!0 << Self::FORK_DEPTH_SHIFT);
        self.insert(u32::from(depth) << Self::FORK_DEPTH_SHIFT);
    }
}
