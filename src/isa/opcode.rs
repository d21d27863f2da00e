//! What `isa/instructions.txt` says of each opcode.

use super::{Generation, Modifiers, Processor};
use bitflags::bitflags;
use std::cmp::Ordering;

// Defines `Opcode`, `INFOS`, `BY_NAME`, `BY_NUMBER`, `Opcode::for_compare` and `Opcode::for_access`:
//   fn for_compare(format: Format /* Sopc, Sopk or Vopc */, condition: Condition, number: Number) -> Option<Opcode>
//   fn for_access(format: Format, access: Access) -> Option<Opcode>
// Neither lookup asks whether a processor has the result.
include!(concat!(env!("OUT_DIR"), "/instructions.rs"));

impl Opcode {
    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = Opcode> {
        BY_NUMBER.iter().map(|row| row.1).collect::<std::collections::BTreeSet<_>>().into_iter()
    }

    pub fn info(self) -> &'static Info {
        &INFOS[self as usize]
    }

    pub fn exists_on(self, processor: &Processor) -> bool {
        let info = self.info();
        info.encodings[processor.generation as usize].is_some() && info.needs.is_none_or(|has| has(processor))
    }

    /// How a processor that has this opcode spells and numbers it.
    pub fn encoding(self, processor: &Processor) -> Option<&'static Encoding> {
        self.info().encodings[processor.generation as usize].as_ref()
    }

    /// The opcode that gives the same result on this processor when the first two sources change places.
    pub fn swapped_on(self, processor: &Processor) -> Option<Opcode> {
        self.info().swapped.filter(|swapped| swapped.exists_on(processor))
    }

    /// The opcodes that this processor spells so: an atomic has one that returns and one that does not.
    pub fn named<'a>(name: &'a str, processor: &'a Processor) -> impl Iterator<Item = Opcode> + 'a {
        let first = BY_NAME.partition_point(|&(other, _)| other < name);
        let opcodes = BY_NAME[first..].iter().take_while(move |&&(other, _)| other == name).map(|&(_, opcode)| opcode);
        opcodes.filter(move |opcode| {
            opcode.exists_on(processor) && opcode.encoding(processor).is_some_and(|encoding| encoding.name == name)
        })
    }

    /// The opcodes with this number in this format, in the table's order.
    pub(super) fn numbered(format: Format, number: u16, processor: &Processor) -> impl Iterator<Item = Opcode> {
        let key = (processor.generation, format, number);
        let rows = &BY_NUMBER[BY_NUMBER.partition_point(|&(other, _)| other < key)..];
        rows.iter().take_while(move |row| row.0 == key).map(|row| row.1).filter(|opcode| opcode.exists_on(processor))
    }
}

#[derive(Debug)]
pub struct Info {
    /// The spelling of the `Opcode` variant.
    pub name: &'static str,
    /// The shortest format on any generation. [`Encoding::format`] is `Vop3` where a generation has no short one.
    pub format: Format,
    /// Definitions, then sources, in assembly order. A tied source comes last, and is not written in assembly.
    pub operands: &'static [OperandInfo],
    def_count: u8,
    pub flags: Flags,
    pub rate: Rate,
    /// The opcode that gives the same result when the first two sources change places; itself, if it commutes.
    pub swapped: Option<Opcode>,
    pub compare: Option<Compare>,
    pub access: Option<Access>,
    encodings: [Option<Encoding>; 4],
    needs: Option<fn(&Processor) -> bool>,
}

impl Info {
    pub fn defs(&self) -> &'static [OperandInfo] {
        &self.operands[..self.def_count.into()]
    }

    pub fn sources(&self) -> &'static [OperandInfo] {
        &self.operands[self.def_count.into()..]
    }

    /// The index among all operands of the one in this role.
    pub fn position(&self, role: Role) -> Option<usize> {
        self.operands.iter().position(|operand| operand.role == role)
    }

    pub fn has(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    /// Whether there is a 64-bit form beside the native one.
    pub fn has_e64(&self) -> bool {
        matches!(self.format, Format::Vop1 | Format::Vop2 | Format::Vopc) && !self.has(Flags::NO_E64)
    }

    /// Whether the short form exists and has only 32-bit values, as SDWA and DPP need.
    fn is_extensible_on(&self, processor: &Processor) -> bool {
        let is_short = self.encodings[processor.generation as usize].is_some_and(|it| it.format != Format::Vop3);
        let is_narrow = self.operands.iter().all(|operand| operand.width == 1 || operand.ty == Type::Mask);
        processor.has_sdwa && self.has_e64() && is_short && is_narrow
    }

    pub fn has_sdwa_on(&self, processor: &Processor) -> bool {
        let is_barred =
            self.has(Flags::SIDE_EFFECT | Flags::CROSS_LANE) || self.has(Flags::TIED) && processor.has_sdwa_scalar;
        self.is_extensible_on(processor) && !is_barred
    }

    pub fn has_dpp_on(&self, processor: &Processor) -> bool {
        self.is_extensible_on(processor) && self.format != Format::Vopc && !self.has(Flags::SIDE_EFFECT)
    }

    /// The modifiers with which the instruction just does what its name says.
    pub fn plain_modifiers(&self) -> Modifiers {
        match self.format {
            Format::Vop3p if !self.has(Flags::MIXED) => Modifiers::PACKED,
            Format::Ds if self.has(Flags::GDS_ONLY) => Modifiers { gds: true, ..Modifiers::NONE },
            // LLVM's assembler takes the first format that is valid.
            Format::Mtbuf => Modifiers { buffer_format: 1, ..Modifiers::NONE },
            _ => Modifiers::NONE,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Encoding {
    pub name: &'static str,
    pub format: Format,
    pub number: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Format {
    Sop1,
    Sop2,
    Sopk,
    Sopc,
    Sopp,
    Smem,
    Vop1,
    Vop2,
    Vopc,
    Vop3,
    Vop3p,
    Ds,
    Mubuf,
    /// A buffer access that states its data format itself.
    Mtbuf,
    Flat,
    Global,
    Scratch,
    /// Not an instruction of the hardware.
    Pseudo,
}

impl Format {
    pub const fn is_salu(self) -> bool {
        matches!(self, Self::Sop1 | Self::Sop2 | Self::Sopk | Self::Sopc | Self::Sopp | Self::Pseudo)
    }

    pub const fn is_valu(self) -> bool {
        matches!(self, Self::Vop1 | Self::Vop2 | Self::Vopc | Self::Vop3 | Self::Vop3p)
    }

    /// Whether it goes through the vector cache, and counts in vmcnt.
    pub const fn is_vmem(self) -> bool {
        matches!(self, Self::Mubuf | Self::Mtbuf | Self::Flat | Self::Global | Self::Scratch)
    }

    /// Whether it is a vector access through a buffer descriptor.
    pub const fn is_buffer(self) -> bool {
        matches!(self, Self::Mubuf | Self::Mtbuf)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct OperandInfo {
    pub role: Role,
    pub ty: Type,
    /// In dwords. 0 for an address whose width depends on the mode: see [`Inst::address_width`](super::Inst).
    pub width: u8,
    /// What it may be in the most general form; the constant bus and the ban on literals in VOP3 come on top.
    pub accepts: Accepts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The result; for a vector compare, the lane mask.
    Dst,
    /// The second result, a lane mask.
    Carry,
    Src0,
    Src1,
    /// Also the lane mask that `v_cndmask_b32` or `v_addc_co_u32` reads.
    Src2,
    /// The 16-bit field of SOPK and SOPP.
    Imm,
    /// A constant that is always a literal, as in `v_madak_f32`.
    Literal,
    /// The address in VGPRs.
    Addr,
    /// The scalar base address or buffer descriptor.
    Base,
    /// The scalar offset.
    Offset,
    Data0,
    Data1,
    /// The source that shares the register of `Dst`. It is the data of a buffer atomic that returns.
    Tied,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    B16,
    F16,
    B32,
    F32,
    /// Zero-extends a literal.
    B64,
    /// Sign-extends a literal.
    I64,
    F64,
    PackedB16,
    PackedF16,
    /// A bit for each lane.
    Mask,
    /// More than two dwords, or an address.
    Tuple,
}

impl Type {
    /// Whether a source of this type takes `neg` and `abs`.
    pub const fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::F32 | Self::F64 | Self::PackedF16)
    }

    /// The size of a constant of this type.
    pub const fn bits(self) -> u32 {
        match self {
            Self::B16 | Self::F16 => 16,
            Self::B64 | Self::I64 | Self::F64 | Self::Mask => 64,
            _ => 32,
        }
    }
}

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Accepts: u8 {
        const VGPR = 1;
        /// Special registers too.
        const SGPR = 1 << 1;
        const INLINE = 1 << 2;
        /// A 32-bit literal or a symbol; for `Role::Imm`, the field's 16 bits.
        const LITERAL = 1 << 3;
        const OFF = 1 << 4;
        const LABEL = 1 << 5;
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Flags: u32 {
        const READS_SCC = 1;
        const WRITES_SCC = 1 << 1;
        const READS_VCC = 1 << 2;
        /// Not set for the LDS bound that DS and flat accesses read where [`Processor::lds_needs_m0`].
        const READS_M0 = 1 << 3;
        const WRITES_M0 = 1 << 4;
        /// Set on all that works lane by lane.
        const READS_EXEC = 1 << 5;
        const WRITES_EXEC = 1 << 6;
        /// Set on every vector instruction with a float operand.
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
        const NO_E64 = 1 << 22;
        /// Takes `neg` and `abs` although its sources are plain bits.
        const SOURCE_MODIFIERS = 1 << 23;
        /// Writes its first source too, with the old value of its result.
        const EXCHANGES = 1 << 24;
        /// Always has the `gds` modifier.
        const GDS_ONLY = 1 << 25;
        /// Moves its data between memory and LDS, at the address in m0, and has the `lds` modifier for that.
        const LDS_DMA = 1 << 26;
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
    /// f64 additions and conversions, 64-bit compares and shifts.
    Double,
    /// f64 multiplications and roots.
    DoubleMul,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Compare {
    pub condition: Condition,
    pub number: Number,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    F16,
    F32,
    F64,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
}

/// Each value is the set of outcomes for which it holds: 1 less, 2 equal, 4 greater, 8 unordered, as in LLVM's `fcmp`
/// but for the order. Integers have the first eight, with `Lg` for "not equal" and `O` for "true".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    F,
    Lt,
    Eq,
    Le,
    Gt,
    Lg,
    Ge,
    O,
    U,
    Nge,
    Nlg,
    Ngt,
    Nle,
    Neq,
    Nlt,
    Tru,
}

impl Condition {
    pub const fn from_outcomes(less: bool, equal: bool, greater: bool, unordered: bool) -> Condition {
        use Condition::*;
        [F, Lt, Eq, Le, Gt, Lg, Ge, O, U, Nge, Nlg, Ngt, Nle, Neq, Nlt, Tru]
            [less as usize | (equal as usize) << 1 | (greater as usize) << 2 | (unordered as usize) << 3]
    }

    pub const fn holds(self, outcome: Option<Ordering>) -> bool {
        let bit = match outcome {
            Some(Ordering::Less) => 1,
            Some(Ordering::Equal) => 2,
            Some(Ordering::Greater) => 4,
            None => 8,
        };
        self as u8 & bit != 0
    }
}

/// What a load, store or atomic does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub kind: AccessKind,
    /// The size in memory, of each element if it is a pair.
    pub bytes: u8,
    /// A narrow load sign-extends.
    pub signed: bool,
    pub half: Half,
    pub pair: Pair,
}

impl Access {
    pub const fn new(kind: AccessKind, bytes: u8) -> Access {
        Access { kind, bytes, signed: false, half: Half::Whole, pair: Pair::Single }
    }

    /// The bytes that each step of the encoded offset stands for.
    pub const fn offset_unit(self) -> i32 {
        match self.pair {
            Pair::Single => 1,
            Pair::Two => self.bytes as i32,
            Pair::Stride64 => self.bytes as i32 * 64,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    Load,
    Store,
    Atomic(Atomic),
    /// An atomic that returns the old value.
    AtomicReturn(Atomic),
}

/// The part of the register that a narrow access uses. A load of one half keeps the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Whole,
    Low,
    High,
}

/// Whether a DS instruction accesses two elements, each at its own offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pair {
    Single,
    Two,
    Stride64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Atomic {
    Swap,
    /// In DS, `Data0` is the value to compare and `Data1` the new one. Elsewhere the data is a tuple of the new value
    /// and then the one to compare.
    Cmpswap,
    Add,
    Sub,
    /// The data minus the memory.
    Rsub,
    Smin,
    Umin,
    Smax,
    Umax,
    And,
    Or,
    Xor,
    /// `memory & !Data0 | Data1`.
    Mskor,
    Inc,
    Dec,
    Fcmpswap,
    Fadd,
    Fmin,
    Fmax,
}
