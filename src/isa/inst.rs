//! One machine instruction with physical registers.

use super::{Flags, Format, Modifiers, Opcode, Reg, Role};
use cranelift_entity::entity_impl;

/// A branch target within one function.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label(u32);
entity_impl!(Label, "label");

/// A function or variable, as an index into the program's symbols.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SymbolId(u32);
entity_impl!(SymbolId, "symbol");

/// Which 32 bits of a symbol's address a literal holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relocation {
    Abs32Lo,
    Abs32Hi,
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

/// Which of its encodings a VOP1, VOP2 or VOPC instruction takes. Every other instruction has only `Native`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Form {
    /// The encoding of the opcode's own format: `_e32` where there is a choice.
    #[default]
    Native,
    E64,
    Sdwa,
    Dpp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Inst {
    pub opcode: Opcode,
    pub form: Form,
    /// From inline assembly: no pass may change or drop it.
    pub verbatim: bool,
    /// Definitions, then sources, as [`Info::operands`](super::Info) lists them; `Off` beyond those.
    pub operands: [Operand; Inst::MAX_OPERANDS],
    pub modifiers: Modifiers,
}

impl Inst {
    pub const MAX_OPERANDS: usize = 5;

    /// An instruction without modifiers, in the form that takes any registers: `E64` where the opcode has it. The
    /// shrinking pass picks the final form, so the operands may hold a literal that only `_e32` can encode.
    pub fn new(opcode: Opcode, operands: &[Operand]) -> Inst {
        let info = opcode.info();
        debug_assert_eq!(operands.len(), info.operands.len(), "operands of {opcode:?}");
        let mut all = [Operand::Off; Self::MAX_OPERANDS];
        all[..operands.len()].copy_from_slice(operands);
        let form = if info.has_e64() { Form::E64 } else { Form::Native };
        Inst { opcode, form, verbatim: false, operands: all, modifiers: info.plain_modifiers() }
    }

    /// The same with modifiers. Those of SDWA or DPP select that form.
    pub fn with_modifiers(opcode: Opcode, operands: &[Operand], modifiers: Modifiers) -> Inst {
        let mut inst = Inst { modifiers, ..Inst::new(opcode, operands) };
        if modifiers.sdwa != Modifiers::NONE.sdwa {
            inst.form = Form::Sdwa;
        } else if opcode == Opcode::v_mov_b32_dpp || modifiers.dpp != Modifiers::NONE.dpp {
            inst.form = Form::Dpp;
        }
        inst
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

    /// The label that this instruction may jump to.
    pub fn target(&self) -> Option<Label> {
        if let Operand::Label(label) = self.operands[0] { Some(label) } else { None }
    }

    /// The registers that it writes, with exec and m0 where those are implicit, but not scc.
    pub fn written(&self) -> impl Iterator<Item = Reg> {
        let flags = self.opcode.info().flags;
        let implicit = [(Flags::WRITES_EXEC, Reg::EXEC), (Flags::WRITES_M0, Reg::M0)];
        let implicit = implicit.into_iter().filter(move |(flag, _)| flags.contains(*flag)).map(|(_, reg)| reg);
        let explicit = self.defs().len() + usize::from(flags.contains(Flags::EXCHANGES));
        self.operands[..explicit].iter().filter_map(|operand| operand.reg()).chain(implicit)
    }

    /// The registers that it reads, with vcc and m0 where those are implicit, but not exec and scc.
    pub fn read(&self) -> impl Iterator<Item = Reg> {
        let flags = self.opcode.info().flags;
        let implicit = [(Flags::READS_VCC, Reg::VCC), (Flags::READS_M0, Reg::M0)];
        let implicit = implicit.into_iter().filter(move |(flag, _)| flags.contains(*flag)).map(|(_, reg)| reg);
        self.sources().iter().filter_map(|operand| operand.reg()).chain(implicit)
    }

    /// The dwords of a buffer, global or scratch instruction's address operand; 0 if it must be `Off`.
    pub fn address_width(&self) -> u8 {
        let (modifiers, has_base) = (&self.modifiers, self.operand(Role::Base) != Operand::Off);
        match self.opcode.info().format {
            Format::Mubuf | Format::Mtbuf if modifiers.addr64 => 2,
            Format::Mubuf | Format::Mtbuf => u8::from(modifiers.offen) + u8::from(modifiers.idxen),
            Format::Global => 2 - u8::from(has_base),
            _ => u8::from(!has_base),
        }
    }
}
