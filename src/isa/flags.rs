//! The facts that the tables state about an opcode: what it reads and writes beside its operands, and what it costs.

use bitflags::bitflags;

#[cfg(doc)]
use super::{Processor, Role};

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Flags: u64 {
        const READS_SCC = 1;
        const WRITES_SCC = 1 << 1;
        const READS_VCC = 1 << 2;
        /// DS and flat accesses lack this flag, although they read a bound from m0 where [`Processor::lds_needs_m0`].
        const READS_M0 = 1 << 3;
        const WRITES_M0 = 1 << 4;
        /// Every instruction that works lane by lane has this flag.
        const READS_EXEC = 1 << 5;
        const WRITES_EXEC = 1 << 6;
        /// Every instruction with a float operand has this flag.
        const READS_MODE = 1 << 7;
        const WRITES_MODE = 1 << 8;
        /// The last source has [`Role::Tied`].
        const TIED = 1 << 9;
        /// Atomics both load and store.
        const LOAD = 1 << 10;
        const STORE = 1 << 11;
        /// May jump to its label.
        const BRANCH = 1 << 12;
        /// Never goes on to the next instruction.
        const TERMINATOR = 1 << 13;
        const CALL = 1 << 14;
        /// Has an effect that neither its operands nor the other flags show, so it must not be moved or dropped.
        const SIDE_EFFECT = 1 << 15;
        /// Reads the registers of other lanes.
        const CROSS_LANE = 1 << 16;
        /// The result may not overlap a source.
        const EARLY_CLOBBER = 1 << 17;
        /// Where [`Processor::has_op_sel`], its 16-bit result leaves the register's other half as it was.
        const KEEPS_HIGH_HALF = 1 << 18;
        /// A VOP3 instruction that takes `op_sel`, where the processor has that.
        const OP_SEL = 1 << 19;
        /// Mixed precision: `op_sel_hi` says which sources are f16. An inline constant is given as f16 either way.
        const MIXED = 1 << 20;
        /// An integer instruction that saturates under `clamp`, where [`Processor::has_integer_clamp`].
        const SATURATES = 1 << 21;
        /// A VOP1 or VOP2 instruction that has no 64-bit form.
        const NO_E64 = 1 << 22;
        /// Takes `neg` and `abs` although its sources are plain bits.
        const SOURCE_MODIFIERS = 1 << 23;
        /// Writes its first source too, with the old value of its result.
        const EXCHANGES = 1 << 24;
        /// Always has the `gds` modifier.
        const GDS_ONLY = 1 << 25;
        /// Moves its data between memory and LDS, at the address in m0, and has the `lds` modifier for that.
        const LDS_DMA = 1 << 26;
        const NO_SDWA = 1 << 27;
        const NO_DPP = 1 << 28;
        /// One of RDNA's matrix products, WMMA or SWMMAC.
        const WMMA = 1 << 29;
        /// `neg` says which of the first two sources are signed.
        const SIGN_SELECT = 1 << 30;
        /// Its two bits of `op_sel` pick a byte: see [`Inst::selected_byte`](super::Inst::selected_byte).
        const BYTE_SELECT = 1 << 31;
        /// See [`Processor::half_rate_mfma`].
        const HALF_RATE_MFMA = 1 << 32;
        /// A cache's invalidation or write-back, whose modifiers say how far it reaches.
        const SCOPED = 1 << 33;
        /// A scalar prefetch, whose immediate gives its length.
        const PREFETCH = 1 << 34;
        /// A DS compare-and-swap with the new value in `Data0`, and the one to compare in `Data1`.
        const NEW_VALUE_FIRST = 1 << 35;
        /// Takes no `clamp` and no `omod`, although it works on floats.
        const NO_OUTPUT_MODIFIERS = 1 << 36;
        /// Where [`Processor::has_true16`], its last source is half a VGPR, although that has a 32-bit type.
        const HALF_LAST_SOURCE = 1 << 37;
        /// Has a 64-bit form on CDNA, but not on RDNA.
        const SHORT_ON_RDNA = 1 << 38;
        /// Takes `op_sel` for its 16-bit operands on RDNA, but not before.
        const OP_SEL_ON_RDNA = 1 << 39;
    }
}

/// A class of issue costs: see [`Processor::cycles`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rate {
    Full,
    Half,
    Quarter,
    /// Full where [`Processor::fast_fma_f32`], else quarter.
    Fma,
    /// 64-bit shifts and compares: full where [`Processor::full_rate_wide_integers`], else half.
    Wide,
    /// 32-bit multiplications: full on those same processors, else quarter.
    IntMul,
    /// f64 additions.
    Double,
    /// Conversions from and to f64. Before RDNA they are never slower than quarter rate.
    DoubleConvert,
    /// f64 multiplications and roots.
    DoubleMul,
}
