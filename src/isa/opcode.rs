//! What `isa/instructions.txt` says of each opcode.

use bitflags::bitflags;

use super::{Accepts, OperandInfo, Role, Type};
use super::{AccessKind, Atomic, Half, MemoryAccess, Pair};
use super::{Compare, Condition, Number};
use super::{GENERATIONS, Modifiers, Processor};

// The build script writes these from the table:
//
//   enum Opcode                   a variant for each row
//   static INFOS                  an `Info` for each opcode
//   static BY_NAME                each spelling with its opcode, sorted
//   static BY_NUMBER              for each generation, its `NumberedOpcode`s, sorted
//   fn Opcode::for_compare(Format, Condition, Number) -> Option<Opcode>
//   fn Opcode::for_access(Format, MemoryAccess) -> Option<Opcode>
//
// Neither function asks whether a processor has the opcode that it returns.
include!(concat!(env!("OUT_DIR"), "/instructions.rs"));

type NumberedOpcode = ((Format, u16), Opcode);

impl Opcode {
    /// Every instruction of the hardware.
    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = Opcode> {
        BY_NAME.iter().map(|&(_, opcode)| opcode).collect::<std::collections::BTreeSet<_>>().into_iter()
    }

    pub fn info(self) -> &'static Info {
        &INFOS[self as usize]
    }

    pub fn exists_on(self, processor: &Processor) -> bool {
        self.encoding(processor).is_some() && self.info().needs.is_none_or(|has_feature| has_feature(processor))
    }

    /// How the processor's generation spells and numbers this opcode.
    pub fn encoding(self, processor: &Processor) -> Option<&'static Encoding> {
        self.info().encodings[processor.generation as usize].as_ref()
    }

    /// The opcode that gives the same result on this processor when the first two sources change places.
    pub fn swapped_on(self, processor: &Processor) -> Option<Opcode> {
        self.info().swapped.filter(|swapped| swapped.exists_on(processor))
    }

    /// The opcodes that this processor spells so. There may be several: an atomic has one that returns and one that
    /// does not.
    pub fn named<'a>(name: &'a str, processor: &'a Processor) -> impl Iterator<Item = Opcode> + 'a {
        opcodes_with(name, BY_NAME).filter(move |opcode| {
            opcode.exists_on(processor) && opcode.encoding(processor).is_some_and(|encoding| encoding.name == name)
        })
    }

    /// The opcodes with this number in this format, in the table's order.
    pub(super) fn numbered(format: Format, number: u16, processor: &Processor) -> impl Iterator<Item = Opcode> {
        let index = BY_NUMBER[processor.generation as usize];
        opcodes_with((format, number), index).filter(|opcode| opcode.exists_on(processor))
    }
}

/// The opcodes that a sorted index lists under `key`.
fn opcodes_with<K: Copy + Ord>(key: K, index: &[(K, Opcode)]) -> impl Iterator<Item = Opcode> {
    let first = index.partition_point(|&(other, _)| other < key);
    index[first..].iter().take_while(move |&&(other, _)| other == key).map(|&(_, opcode)| opcode)
}

/// One row of the table.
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
    pub access: Option<MemoryAccess>,
    encodings: [Option<Encoding>; GENERATIONS],
    /// Tests for the feature that a processor needs, where its generation alone does not decide.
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

    /// Whether it has any of these flags.
    pub fn has(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    /// For a DS instruction that accesses two elements, the bytes that each step of its two offsets stands for.
    pub(super) fn pair_offset_unit(&self) -> Option<i32> {
        self.access.filter(|access| access.pair != Pair::Single).map(MemoryAccess::offset_unit)
    }

    /// Whether there is a 64-bit form beside the native one.
    pub fn has_e64(&self) -> bool {
        matches!(self.format, Format::Vop1 | Format::Vop2 | Format::Vopc) && !self.has(Flags::NO_E64)
    }

    /// Whether the short form exists and has only 32-bit values, as SDWA and DPP need.
    fn is_extensible_on(&self, processor: &Processor) -> bool {
        let encoding = self.encodings[processor.generation as usize];
        let is_short = encoding.is_some_and(|encoding| encoding.format != Format::Vop3);
        let is_narrow = self.operands.iter().all(|operand| operand.width == 1 || operand.ty == Type::Mask);
        processor.has_sdwa && self.has_e64() && is_short && is_narrow
    }

    pub fn has_sdwa_on(&self, processor: &Processor) -> bool {
        // The processors whose SDWA takes scalar sources have lost that of `v_mac`.
        let is_lost_mac = self.has(Flags::TIED) && processor.has_sdwa_scalar;
        self.is_extensible_on(processor) && !self.has(Flags::SIDE_EFFECT | Flags::CROSS_LANE) && !is_lost_mac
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

/// An opcode as one generation has it.
#[derive(Clone, Copy, Debug)]
pub struct Encoding {
    pub name: &'static str,
    pub format: Format,
    pub number: u16,
}

/// The hardware's instruction formats, under the names of AMD's manuals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Format {
    /// Scalar ALU with one source.
    Sop1,
    /// Scalar ALU with two sources.
    Sop2,
    /// Scalar ALU with a 16-bit immediate.
    Sopk,
    /// A scalar compare.
    Sopc,
    /// Program control: branches, waits and the like.
    Sopp,
    /// Memory, through the scalar cache.
    Smem,
    /// Vector ALU with one source.
    Vop1,
    /// Vector ALU with two sources.
    Vop2,
    /// A vector compare.
    Vopc,
    /// Vector ALU in 64 bits, with up to three sources and with modifiers.
    Vop3,
    /// Vector ALU on packed halves.
    Vop3p,
    /// LDS and GDS.
    Ds,
    /// Memory, through a buffer descriptor.
    Mubuf,
    /// A buffer access that states its data format itself.
    Mtbuf,
    /// Memory of any kind, by a 64-bit address.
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

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Flags: u32 {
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
