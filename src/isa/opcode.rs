//! What the tables in `isa/` say of each opcode.

use std::sync::OnceLock;

use super::table_refs::{Name, OperandList};
use super::{Accepts, OperandInfo, Role, Type};
use super::{AccessKind, Atomic, Half, MemoryAccess, Pair};
use super::{Compare, Condition, Flags, Format, Number, Rate};
use super::{GENERATIONS, Layouts, Modifiers, Processor};

// The build script writes these from the table:
//
//   enum Opcode                   a variant for each row
//   static INFOS                  an `Info` for each opcode
//   static SPELLINGS, OPERANDS    what a `Name` and an `OperandList` refer to
//   static FORMATS, FEATURES      what the packed encodings and `Info::needs` refer to
//   static BY_SPELLING            each spelling on any generation with its opcode, sorted by the two
//   static BY_OWN_NAME            the opcodes, sorted by their names
//   fn Opcode::for_compare(Format, Condition, Number) -> Option<Opcode>
//   fn Opcode::for_access(Format, MemoryAccess) -> Option<Opcode>
//
// Neither function asks whether a processor has the opcode that it returns.
include!(concat!(env!("OUT_DIR"), "/instructions.rs"));

/// A generation's opcodes under their formats and numbers, sorted by those and then in the table's order.
type NumberIndex = Vec<((Format, u16), Opcode)>;

/// Only the decoder needs these, so each is built at its first use.
static BY_NUMBER: [OnceLock<NumberIndex>; GENERATIONS] = [const { OnceLock::new() }; GENERATIONS];

fn number_index(processor: &Processor) -> NumberIndex {
    let entry =
        |opcode: Opcode| opcode.encoding(processor).map(|encoding| ((encoding.format, encoding.number), opcode));
    let mut index: NumberIndex = Opcode::all().filter_map(entry).collect();
    index.sort_unstable();
    index
}

impl Opcode {
    /// Every instruction of the hardware.
    pub fn all() -> impl Iterator<Item = Opcode> {
        INFOS.iter().filter(|info| info.format != Format::Pseudo).map(|info| info.opcode)
    }

    pub fn info(self) -> &'static Info {
        &INFOS[self as usize]
    }

    pub fn exists_on(self, processor: &Processor) -> bool {
        self.encoding(processor).is_some()
            && self.info().needs.is_none_or(|feature| FEATURES[usize::from(feature)](processor))
    }

    /// How the processor's generation spells and numbers this opcode.
    pub fn encoding(self, processor: &Processor) -> Option<Encoding> {
        Encoding::unpack(self.info().encodings[processor.generation as usize])
    }

    /// Whether its 16-bit result leaves the other half of the VGPR as it was. If not, that half becomes zero.
    pub fn keeps_other_half(self, processor: &Processor) -> bool {
        let info = self.info();
        processor.keeps_high_halves && info.half_bit(0) == Modifiers::OP_SEL_RESULT
            || processor.has_op_sel && info.has(Flags::KEEPS_HIGH_HALF)
    }

    /// The opcode that gives the same result on this processor when the first two sources change places.
    pub fn swapped_on(self, processor: &Processor) -> Option<Opcode> {
        self.info().swapped.filter(|swapped| swapped.exists_on(processor))
    }

    /// How many different SGPRs and literals it may read.
    pub fn constant_bus_limit(self, processor: &Processor) -> u8 {
        let is_64_bit_shift = matches!(self, Opcode::v_lshlrev_b64 | Opcode::v_lshrrev_b64 | Opcode::v_ashrrev_i64);
        if is_64_bit_shift { 1 } else { processor.constant_bus_limit }
    }

    /// Whether its immediate is a distance in dwords, for which assembly may have a label.
    pub fn has_target(self) -> bool {
        use Opcode::*;
        self.info().has(Flags::BRANCH)
            || matches!(self, s_call_b64 | s_cbranch_i_fork | s_subvector_loop_begin | s_subvector_loop_end)
    }

    /// The opcode whose variant is spelled so, whatever each generation calls it.
    pub fn with_own_name(name: &str) -> Option<Opcode> {
        let position = BY_OWN_NAME.binary_search_by_key(&name, |opcode| opcode.info().name.as_str());
        position.ok().map(|position| BY_OWN_NAME[position])
    }

    /// The opcodes that this processor spells so. There may be several: an atomic has one that returns and one that
    /// does not.
    pub fn named<'a>(name: &'a str, processor: &'a Processor) -> impl Iterator<Item = Opcode> + 'a {
        Opcode::ever_named(name).filter(move |opcode| {
            opcode.exists_on(processor) && opcode.encoding(processor).is_some_and(|encoding| encoding.name() == name)
        })
    }

    /// The opcodes that any generation spells so.
    pub fn ever_named(name: &str) -> impl Iterator<Item = Opcode> {
        let first = BY_SPELLING.partition_point(|(spelling, _)| **spelling < *name);
        BY_SPELLING[first..].iter().take_while(move |(spelling, _)| **spelling == *name).map(|&(_, opcode)| opcode)
    }

    /// The opcodes with this number in this format, in the table's order.
    pub(super) fn numbered(format: Format, number: u16, processor: &Processor) -> impl Iterator<Item = Opcode> {
        let index = BY_NUMBER[processor.generation as usize].get_or_init(|| number_index(processor));
        let first = index.partition_point(|&(key, _)| key < (format, number));
        let entries = index[first..].iter().take_while(move |&&(key, _)| key == (format, number));
        entries.map(|&(_, opcode)| opcode).filter(|opcode| opcode.exists_on(processor))
    }
}

/// One row of the table.
#[derive(Debug)]
pub struct Info {
    /// The spelling of the `Opcode` variant.
    pub name: Name,
    opcode: Opcode,
    /// The shortest format on any generation. [`Encoding::format`] is `Vop3` where a generation has no short one.
    pub format: Format,
    /// Definitions, then sources, in assembly order. A tied source comes last, and is not written in assembly.
    pub operands: OperandList,
    def_count: u8,
    pub flags: Flags,
    pub rate: Rate,
    /// The opcode that gives the same result when the first two sources change places; itself, if it commutes.
    pub swapped: Option<Opcode>,
    pub compare: Option<Compare>,
    pub access: Option<MemoryAccess>,
    /// The bits of `op_sel` to which the opcode gives a meaning of its own, such as the choice of a byte.
    pub own_op_sel: u8,
    /// See [`Processor::mfma_passes`].
    pub(super) passes: u8,
    /// For [`Encoding::unpack`].
    encodings: [u64; GENERATIONS],
    /// The position in `FEATURES` of the test that a processor must pass, where its generation alone does not decide.
    needs: Option<u8>,
}

impl Info {
    pub fn defs(&self) -> &'static [OperandInfo] {
        OperandList { length: self.def_count, ..self.operands }.as_slice()
    }

    pub fn sources(&self) -> &'static [OperandInfo] {
        &self.operands.as_slice()[self.def_count.into()..]
    }

    /// The index among all operands of the one in this role.
    pub fn position(&self, role: Role) -> Option<usize> {
        self.operands.iter().position(|operand| operand.role == role)
    }

    /// Whether it has any of these flags.
    pub fn has(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    pub(super) fn is_atomic(&self) -> bool {
        self.flags.contains(Flags::LOAD | Flags::STORE)
    }

    /// For a DS instruction that accesses two elements, the bytes that each step of its two offsets stands for.
    pub(super) fn pair_offset_unit(&self) -> Option<i32> {
        self.access.filter(|access| access.pair != Pair::Single).map(MemoryAccess::offset_unit)
    }

    /// Whether there is a 64-bit form beside the native one.
    pub fn has_e64(&self) -> bool {
        matches!(self.format, Format::Vop1 | Format::Vop2 | Format::Vopc) && !self.has(Flags::NO_E64)
    }

    /// Whether the processor has a 32-bit form of it beside the 64-bit one.
    pub fn has_short_form_on(&self, processor: &Processor) -> bool {
        self.has_e64() && self.opcode.encoding(processor).is_some_and(|encoding| encoding.format != Format::Vop3)
    }

    /// Whether it has only 32-bit values, as SDWA and DPP need.
    pub(super) fn is_narrow(&self) -> bool {
        self.operands.iter().all(|operand| operand.width == 1 || operand.ty == Type::Mask)
    }

    /// Whether an effect that its operands do not show rules out SDWA and DPP.
    fn is_barred_by_effect(&self, processor: &Processor) -> bool {
        let is_rdna = processor.layouts.is_rdna();
        let is_indexed_move = self.has(Flags::READS_M0) && !self.has(Flags::EXCHANGES);
        self.has(Flags::SIDE_EFFECT) && !(is_indexed_move && is_rdna || self.opcode == Opcode::v_nop && !is_rdna)
    }

    pub fn has_sdwa_on(&self, processor: &Processor) -> bool {
        // The processors whose SDWA takes scalar sources have lost that of `v_mac`.
        let is_lost_mac = self.has(Flags::TIED) && processor.has_sdwa_scalar;
        let is_excluded =
            self.has(Flags::CROSS_LANE | Flags::NO_SDWA) || is_lost_mac || self.is_barred_by_effect(processor);
        // The conversions of two 8-bit floats pick their word by SDWA, although they give two dwords.
        let is_narrow = self.is_narrow() || self.own_op_sel != 0;
        processor.has_sdwa && self.has_short_form_on(processor) && is_narrow && !is_excluded
    }

    /// Whether SDWA can pick a part of its result. Compares and the conversions of 8-bit floats cannot.
    pub(super) fn has_sdwa_result(&self) -> bool {
        self.format != Format::Vopc && self.own_op_sel == 0 && self.def_count > 0
    }

    /// Whether the short form takes DPP.
    pub fn has_dpp_on(&self, processor: &Processor) -> bool {
        processor.has_dpp
            && self.has_short_form_on(processor)
            && (self.is_narrow() || processor.has_dpp64)
            && (self.format != Format::Vopc || processor.has_vop3_dpp)
            && !self.has(Flags::NO_DPP)
            && !self.is_barred_by_effect(processor)
    }

    /// Whether the 64-bit form takes DPP.
    pub fn has_e64_dpp_on(&self, processor: &Processor) -> bool {
        let format_has_it = match self.format {
            Format::Vop3 => !matches!(self.rate, Rate::Quarter | Rate::IntMul),
            Format::Vop3p => self.has(Flags::MIXED) || self.operands[0].ty == Type::F32,
            _ => self.has_e64(),
        };
        let is_excluded =
            self.has(Flags::CROSS_LANE | Flags::NO_DPP | Flags::SHORT_ON_RDNA) || self.is_barred_by_effect(processor);
        processor.has_vop3_dpp && format_has_it && self.is_narrow() && !is_excluded
    }

    /// The bit of `op_sel` that picks the half of the operand with this index, or 0 unless that is half a VGPR.
    pub fn half_bit(&self, index: usize) -> u8 {
        let Some(slot) = self.operands.get(index) else { return 0 };
        let is_narrowed = self.has(Flags::HALF_LAST_SOURCE) && index + 1 == self.operands.len();
        let is_half = (slot.ty.bits() == 16 || is_narrowed) && slot.accepts.contains(Accepts::VGPR);
        match index.checked_sub(self.defs().len()) {
            _ if !is_half || self.format == Format::Vop3p || slot.role == Role::Tied => 0,
            Some(source) => 1 << source,
            None => Modifiers::OP_SEL_RESULT,
        }
    }

    /// The bits of `op_sel` for which assembly's list has an item.
    pub(super) fn op_sel_items(&self) -> u8 {
        let has_result_item = self.format != Format::Vop3p && !self.has(Flags::CROSS_LANE);
        let result = if has_result_item { Modifiers::OP_SEL_RESULT } else { 0 };
        ((1 << self.listed_sources()) - 1) | self.own_op_sel | result
    }

    /// The number of sources that assembly lists.
    pub(super) fn listed_sources(&self) -> usize {
        self.sources().iter().filter(|slot| !matches!(slot.role, Role::Tied | Role::Imm)).count()
    }

    /// Whether it moves data to or from LDS because of its `lds` bit, and not by a number of its own.
    pub(super) fn has_lds_bit_on(&self, processor: &Processor) -> bool {
        self.has(Flags::LDS_DMA) && (self.format.is_buffer() || processor.layouts != Layouts::Cdna3)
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
    pub format: Format,
    pub number: u16,
    spelling: Name,
}

impl Encoding {
    /// Reads the build script's form, in which 0 stands for none.
    #[inline]
    fn unpack(packed: u64) -> Option<Encoding> {
        (packed != 0).then(|| Encoding {
            number: packed as u16,
            format: FORMATS[usize::from((packed >> 16) as u8)],
            spelling: Name { start: (packed >> 32) as u32, length: (packed >> 24) as u8 },
        })
    }

    pub fn name(self) -> &'static str {
        self.spelling.as_str()
    }
}
