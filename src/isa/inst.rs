//! One machine instruction with physical registers.

use super::{Encoded, Flags, Format, Modifiers, Opcode, OperandInfo, Processor, Reg, Role, WaveSize};
use crate::diag::LocationId;
use cranelift_entity::entity_impl;

/// A branch target within one function.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label(u32);
entity_impl!(Label, "label");

/// A function or variable, as an index into the module's symbols.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SymbolId(u32);
entity_impl!(SymbolId, "symbol");

impl SymbolId {
    pub(super) const FIRST: SymbolId = SymbolId(0);
}

/// Which 32 bits of a symbol's address a literal holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relocation {
    Abs32Lo,
    /// Relative to the literal's own address.
    Rel32Lo,
    Rel32Hi,
    /// The same, of the symbol's entry in the global offset table.
    GotPcRel32Lo,
    GotPcRel32Hi,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolRef {
    pub symbol: SymbolId,
    pub relocation: Relocation,
    pub addend: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Operand {
    /// An address part that is left out.
    #[default]
    Off,
    Reg(Reg),
    /// The value that the instruction sees, zero-extended from the operand's type: an f64 has all its 64 bits here.
    /// A 16-bit immediate field holds its 16 raw bits, as does the target of a decoded branch.
    Const(u64),
    /// A constant from assembly, where `Const` would give other bits: `lit(1)`, or `-17` in a 16-bit operand.
    Encoded(Encoded),
    Label(Label),
    Symbol(SymbolRef),
}

impl Operand {
    pub const fn reg(self) -> Option<Reg> {
        if let Operand::Reg(reg) = self { Some(reg) } else { None }
    }

    pub const fn constant(self) -> Option<u64> {
        if let Operand::Const(bits) = self { Some(bits) } else { None }
    }

    pub const fn is_vgpr(self) -> bool {
        matches!(self, Operand::Reg(reg) if reg.is_vgpr())
    }
}

impl From<Reg> for Operand {
    fn from(reg: Reg) -> Operand {
        Operand::Reg(reg)
    }
}

/// Which of its encodings an instruction takes. Outside the vector ALU, the compiler makes only `Native`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Form {
    /// The encoding of the opcode's own format: `_e32` where there is a choice.
    #[default]
    Native,
    E64,
    Sdwa,
    Dpp,
    Dpp8,
    /// DPP on the 64-bit form, also of an opcode that has no other.
    E64Dpp,
    E64Dpp8,
    /// The short form, issued together with the next instruction. The two are encoded and printed as a
    /// [`Dual`](super::Dual).
    Dual,
    /// A scalar access with an SGPR for its offset that also has the bits of an immediate one, although that is 0.
    ZeroOffset,
    /// A buffer load that also writes a status, to the VGPR after its result: assembly's `tfe`.
    Status,
}

impl Form {
    pub const fn is_e64(self) -> bool {
        matches!(self, Self::E64 | Self::E64Dpp | Self::E64Dpp8)
    }

    pub const fn is_dpp16(self) -> bool {
        matches!(self, Self::Dpp | Self::E64Dpp)
    }

    pub const fn is_dpp8(self) -> bool {
        matches!(self, Self::Dpp8 | Self::E64Dpp8)
    }

    /// Whether the first source comes from another lane.
    pub const fn is_dpp(self) -> bool {
        self.is_dpp16() || self.is_dpp8()
    }
}

#[derive(Clone, Copy, Debug, Eq)]
pub struct Inst {
    pub opcode: Opcode,
    pub form: Form,
    /// Whether it comes from inline assembly, in which case no pass may change or drop it.
    pub verbatim: bool,
    /// Definitions, then sources, as [`Info::operands`](super::Info) lists them; `Off` beyond those.
    pub operands: [Operand; Inst::MAX_OPERANDS],
    pub modifiers: Modifiers,
    /// Where it comes from in the source. It takes no part in equality, so that no pass can depend on it.
    pub location: LocationId,
}

impl PartialEq for Inst {
    fn eq(&self, other: &Inst) -> bool {
        let Inst { opcode, form, verbatim, operands, modifiers, location: _ } = self;
        (opcode, form, verbatim) == (&other.opcode, &other.form, &other.verbatim)
            && *operands == other.operands
            && *modifiers == other.modifiers
    }
}

impl Inst {
    pub const MAX_OPERANDS: usize = 5;

    /// An instruction without modifiers, in the form that takes any registers: `E64` where the opcode has it. The
    /// shrinking pass picks the final form, so the operands may hold a literal that only `_e32` can encode.
    pub fn new(opcode: Opcode, operands: &[Operand]) -> Inst {
        let info = opcode.info();
        debug_assert_eq!(operands.len(), info.operands.len(), "operands of {opcode:?}");

        let mut inst = Inst::blank(opcode, if info.has_e64() { Form::E64 } else { Form::Native });
        inst.operands[..operands.len()].copy_from_slice(operands);
        inst
    }

    /// An instruction whose operands are yet to be filled in.
    pub(super) fn blank(opcode: Opcode, form: Form) -> Inst {
        let operands = [Operand::Off; Self::MAX_OPERANDS];
        Inst {
            opcode,
            form,
            verbatim: false,
            operands,
            modifiers: opcode.info().plain_modifiers(),
            location: LocationId::NONE,
        }
    }

    /// Like [`Inst::new`], with modifiers. Those of SDWA or DPP select that form.
    pub fn with_modifiers(opcode: Opcode, operands: &[Operand], modifiers: Modifiers) -> Inst {
        Inst::of_parts(opcode, Inst::new(opcode, operands).operands, modifiers)
    }

    /// The same, of operands that are filled up with `Off`.
    #[inline]
    pub fn of_parts(opcode: Opcode, operands: [Operand; Inst::MAX_OPERANDS], modifiers: Modifiers) -> Inst {
        let form = if modifiers.sdwa != Modifiers::NONE.sdwa {
            Form::Sdwa
        } else if modifiers.dpp != Modifiers::NONE.dpp {
            Form::Dpp
        } else if opcode == Opcode::v_mov_b32_dpp {
            Form::Dpp8
        } else if opcode.info().has_e64() {
            Form::E64
        } else {
            Form::Native
        };
        Inst { opcode, form, verbatim: false, operands, modifiers, location: LocationId::NONE }
    }

    pub fn operands(&self) -> &[Operand] {
        &self.operands[..self.opcode.info().operands.len()]
    }

    pub fn defs(&self) -> &[Operand] {
        &self.operands[..self.opcode.info().defs().len()]
    }

    pub fn sources(&self) -> &[Operand] {
        &self.operands()[self.opcode.info().defs().len()..]
    }

    /// The operand in that role, or `Off` if the opcode has none.
    pub fn operand(&self, role: Role) -> Operand {
        self.opcode.info().position(role).map_or(Operand::Off, |position| self.operands[position])
    }

    /// Whether the hardware takes it and the next instruction as one, so that nothing may stand between them.
    pub fn binds_next(&self) -> bool {
        self.form == Form::Dual || self.opcode == Opcode::v_mfma_ld_scale_b32
    }

    /// The label that this instruction may jump to.
    pub fn target(&self) -> Option<Label> {
        if let Operand::Label(label) = self.operands[0] { Some(label) } else { None }
    }

    /// The registers that it writes in a wave of 64 lanes.
    pub fn written(&self) -> impl Iterator<Item = Reg> {
        self.written_in(&WaveSize::WAVE64)
    }

    /// The registers that it reads in a wave of 64 lanes.
    pub fn read(&self) -> impl Iterator<Item = Reg> {
        self.read_in(&WaveSize::WAVE64)
    }

    /// The registers that it writes, with exec and m0 where those are implicit, but not scc or `null`.
    pub fn written_in(&self, wave: &'static WaveSize) -> impl Iterator<Item = Reg> {
        // An exchange also writes its first source, which follows its result.
        let explicit = self.defs().len() + usize::from(self.opcode.info().has(Flags::EXCHANGES));
        let implicit = self.implicit([(Flags::WRITES_EXEC, wave.exec), (Flags::WRITES_M0, Reg::M0)]);
        let status = u8::from(self.form == Form::Status);
        registers(&self.operands[..explicit]).map(move |reg| reg.part(0, reg.width() + status)).chain(implicit)
    }

    /// The registers that it reads, with vcc and m0 where those are implicit, but not exec, scc or `null`.
    pub fn read_in(&self, wave: &'static WaveSize) -> impl Iterator<Item = Reg> {
        registers(self.sources()).chain(self.implicitly_read(wave))
    }

    pub(super) fn implicitly_read(&self, wave: &'static WaveSize) -> impl Iterator<Item = Reg> {
        self.implicit([(Flags::READS_VCC, wave.vcc), (Flags::READS_M0, Reg::M0)])
    }

    /// Those of the registers whose flag the opcode has.
    fn implicit(&self, candidates: [(Flags, Reg); 2]) -> impl Iterator<Item = Reg> {
        let flags = self.opcode.info().flags;
        candidates.into_iter().filter(move |&(flag, _)| flags.contains(flag)).map(|(_, reg)| reg)
    }

    /// The dwords of a buffer, global or scratch instruction's address operand; 0 if it has none.
    pub fn address_width(&self) -> u8 {
        let Modifiers { addr64, offen, idxen, .. } = self.modifiers;
        let has_base = self.operand(Role::Base) != Operand::Off;
        match self.opcode.info().format {
            Format::Mubuf | Format::Mtbuf if addr64 => 2,
            Format::Mubuf | Format::Mtbuf => u8::from(offen) + u8::from(idxen),
            // With a base in SGPRs, a global access has only an offset in a VGPR.
            Format::Global if has_base => 1,
            Format::Global => 2,
            _ => u8::from(self.operand(Role::Addr) != Operand::Off),
        }
    }

    /// The dwords that one of its operands must have.
    pub fn operand_width(&self, slot: &OperandInfo, processor: &Processor) -> u8 {
        // The types of an `f8f6f4` product are two of 8 bits, two of 6 and one of 4, and a lane has 32 elements.
        let element_bits = |ty: u8| 8 - (ty & 6);
        match slot.role {
            _ if slot.width > 0 => slot.width_on(processor),
            Role::Src0 => element_bits(self.modifiers.mfma.cbsz),
            Role::Src1 => element_bits(self.modifiers.mfma.blgp),
            _ => self.address_width(),
        }
    }

    /// The byte that an opcode with [`Flags::BYTE_SELECT`] reads or writes, unless it is in SDWA form.
    pub fn selected_byte(&self) -> u8 {
        let op_sel = self.modifiers.op_sel;
        // The two bits of a source's byte are in reverse order.
        if self.opcode.info().format == Format::Vop1 { (op_sel & 1) << 1 | op_sel >> 1 & 1 } else { op_sel >> 2 }
    }

    /// The inverse of [`Inst::selected_byte`].
    pub fn select_byte(&mut self, byte: u8) {
        let is_source = self.opcode.info().format == Format::Vop1;
        self.modifiers.op_sel = if is_source { (byte & 1) << 1 | byte >> 1 } else { byte << 2 };
    }
}

fn registers(operands: &[Operand]) -> impl Iterator<Item = Reg> {
    operands.iter().filter_map(|operand| operand.reg()).filter(|&reg| reg != Reg::NULL)
}
