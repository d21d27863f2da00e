//! Turns bytes into instructions.

use super::constant::{inline_value, literal_value};
use super::layout::{DPP_CODE, Field, Fields, LITERAL_CODE, Layout, OFF_CODE, SDWA_CODE, SDWA_NAMES_RESULT};
use super::layout::{OFFSET_IS_IMMEDIATE, OFFSET_IS_OPERAND, e64_base, format_of};
use super::{Accepts, Dpp, Flags, Form, Format, Inst, Modifiers, Omod, Opcode, Operand, OperandInfo, Processor};
use super::{Reg, Role, Sdwa, Select, Type, Unused};

/// The instruction that `bytes` start with, and its size in bytes; `None` if the processor has no such instruction.
/// A branch's target is a constant: its raw 16 bits.
pub fn decode(bytes: &[u8], processor: &Processor) -> Option<(Inst, usize)> {
    let dword = |index: usize| Some(u32::from_le_bytes(*bytes.get(4 * index..)?.first_chunk()?));
    let first = dword(0)?;
    let format = format_of(first, processor)?;
    let form = match (format, first & 0x1ff) {
        (Format::Vop1 | Format::Vop2 | Format::Vopc, SDWA_CODE) if processor.has_sdwa => Form::Sdwa,
        (Format::Vop1 | Format::Vop2, DPP_CODE) if processor.has_sdwa => Form::Dpp,
        _ => Form::Native,
    };
    let layout = Layout::of(format, form, processor);
    let second = if layout.dwords == 2 { dword(1)? } else { 0 };
    let fields = layout.unpack(u64::from(second) << 32 | u64::from(first))?;

    let mut decoder = Decoder { processor, layout, fields, next_dword: dword(layout.dwords), has_literal: false };
    let mut inst = match decoder.opcode(format) {
        Some(opcode) => Inst::blank(opcode, form),
        None if format == Format::Vop3 => Inst::blank(decoder.opcode_in_e64_form()?, Form::E64),
        None => return None,
    };
    let info = inst.opcode.info();
    inst.modifiers =
        if info.format.is_valu() { decoder.alu_modifiers(&inst)? } else { decoder.memory_modifiers(&inst)? };

    // Last to first, since an address's width depends on the base that follows it.
    for (index, slot) in info.operands.iter().enumerate().rev() {
        inst.operands[index] = decoder.operand(&inst, slot)?;
    }
    if let Some(tied) = info.position(Role::Tied) {
        inst.operands[tied] = inst.operands[0];
    }
    Some((inst, 4 * (layout.dwords + usize::from(decoder.has_literal))))
}

struct Decoder<'a> {
    processor: &'a Processor,
    layout: Layout,
    fields: Fields,
    /// The dword after the fields, unless the bytes end there.
    next_dword: Option<u32>,
    /// Whether that dword has turned out to belong to the instruction.
    has_literal: bool,
}

impl Decoder<'_> {
    fn byte(&self, field: Field) -> u8 {
        self.fields[field] as u8
    }

    fn flag(&self, field: Field) -> bool {
        self.fields[field] != 0
    }

    fn take_literal(&mut self) -> Option<u32> {
        self.has_literal = true;
        // Only an instruction of one dword can have a literal.
        if self.layout.dwords == 1 { self.next_dword } else { None }
    }

    /// Opcodes may share a number. The `lds` bit then picks among them, and `glc` picks an atomic's returning twin.
    fn opcode(&self, format: Format) -> Option<Opcode> {
        let numbered = Opcode::numbered(format, self.fields[Field::Op] as u16, self.processor);
        let mut opcodes = numbered.filter(|opcode| opcode.info().has(Flags::LDS_DMA) == self.flag(Field::Lds));
        let first = opcodes.next()?;
        match opcodes.next() {
            Some(returning) if self.flag(Field::Glc) => Some(returning),
            _ => Some(first),
        }
    }

    /// The VOP1, VOP2 or VOPC opcode whose 64-bit form has this VOP3 number.
    fn opcode_in_e64_form(&self) -> Option<Opcode> {
        let opcode = [Format::Vop1, Format::Vop2, Format::Vopc].into_iter().find_map(|format| {
            let number = (self.fields[Field::Op] as u16).checked_sub(e64_base(format, self.processor))?;
            Opcode::numbered(format, number, self.processor).next()
        });
        opcode.filter(|opcode| opcode.info().has_e64())
    }

    fn operand(&mut self, inst: &Inst, slot: &OperandInfo) -> Option<Operand> {
        let field = self.fields[slot.role.into()];
        let bits = self.layout.operand_bits(slot.role);
        let width = inst.operand_width(slot);
        let sdwa_scalars = self.fields[Field::Scalar];
        let mask_is_implied = bits == 0 || inst.form == Form::Sdwa && sdwa_scalars & SDWA_NAMES_RESULT == 0;

        let code = match slot.role {
            Role::Tied => return Some(Operand::Off),
            Role::Addr if width == 0 => return Some(Operand::Off),
            Role::Base if field == OFF_CODE => return Some(Operand::Off),
            Role::Imm => return Some(Operand::Const(field.into())),
            Role::Literal => LITERAL_CODE,
            Role::Offset if inst.opcode.info().format == Format::Smem => {
                match (self.fields[Field::OffsetMode], self.fields[Field::Displacement]) {
                    (OFFSET_IS_IMMEDIATE, _) | (OFFSET_IS_OPERAND, LITERAL_CODE) => return Some(Operand::Off),
                    (OFFSET_IS_OPERAND, sgpr) => sgpr,
                    _ => field,
                }
            }
            _ if slot.ty == Type::Mask && mask_is_implied => return Some(Reg::VCC.into()),
            Role::Src0 if sdwa_scalars & 1 != 0 => field,
            Role::Src1 if sdwa_scalars & 2 != 0 => field,
            // A field of 8 bits that takes a VGPR takes nothing else, and so holds just its index.
            _ if bits == 8 && slot.accepts.contains(Accepts::VGPR) => field + u32::from(Reg::vgpr(0, 1).unit()),
            _ => field,
        };
        self.operand_with_code(code, slot, width)
    }

    fn operand_with_code(&mut self, code: u32, slot: &OperandInfo, width: u8) -> Option<Operand> {
        if code == LITERAL_CODE {
            return Some(Operand::Const(literal_value(self.take_literal()?, slot.ty)));
        }
        let code = u16::try_from(code).ok()?;
        if slot.accepts.contains(Accepts::INLINE)
            && let Some(bits) = inline_value(code, slot.ty, self.processor)
        {
            return Some(Operand::Const(bits));
        }
        let reg = Reg::from_code(code, width, self.processor)?;
        slot.accepts.contains(reg.bank().into()).then_some(Operand::Reg(reg))
    }

    fn alu_modifiers(&self, inst: &Inst) -> Option<Modifiers> {
        let info = inst.opcode.info();
        let mut modifiers = Modifiers {
            neg: self.byte(Field::Neg),
            abs: self.byte(Field::Abs),
            op_sel: self.byte(Field::OpSel),
            op_sel_hi: self.byte(Field::OpSelHi),
            clamp: self.flag(Field::Clamp),
            omod: [Omod::None, Omod::Mul2, Omod::Mul4, Omod::Div2][self.fields[Field::Omod] as usize],
            ..Modifiers::NONE
        };
        if info.position(Role::Carry).is_some() && inst.is_vop3(self.processor) {
            // These bits hold the carry's register instead.
            modifiers.abs = 0;
            modifiers.op_sel = 0;
            modifiers.clamp &= self.processor.has_integer_clamp;
        }
        if info.format == Format::Vop3p && !info.has(Flags::MIXED) {
            // `neg_hi` and `abs` share their bits.
            modifiers.neg_hi = std::mem::take(&mut modifiers.abs);
        }
        match inst.form {
            Form::Native | Form::E64 => {}
            Form::Sdwa => modifiers.sdwa = self.sdwa(inst)?,
            Form::Dpp => modifiers.dpp = self.dpp()?,
        }
        Some(modifiers)
    }

    fn sdwa(&self, inst: &Inst) -> Option<Sdwa> {
        let info = inst.opcode.info();
        let select = |field| Select::ALL.get(self.fields[field] as usize).copied();
        let mut sdwa = Sdwa { sext: self.byte(Field::Sext), ..Sdwa::NONE };
        for (index, field) in [Field::Src0Sel, Field::Src1Sel].into_iter().enumerate().take(info.sources().len()) {
            sdwa.src_sel[index] = select(field)?;
        }
        if info.format != Format::Vopc {
            sdwa.dst_sel = select(Field::DstSel)?;
            sdwa.dst_unused = *Unused::ALL.get(self.fields[Field::DstUnused] as usize)?;
        }
        Some(sdwa)
    }

    fn dpp(&self) -> Option<Dpp> {
        let dpp = Dpp {
            control: self.fields[Field::DppControl] as u16,
            row_mask: self.byte(Field::RowMask),
            bank_mask: self.byte(Field::BankMask),
            bound_ctrl: self.flag(Field::BoundCtrl),
        };
        Dpp::is_valid_control(dpp.control).then_some(dpp)
    }

    /// A scalar ALU instruction has none of these fields, and so gets no modifiers.
    fn memory_modifiers(&mut self, inst: &Inst) -> Option<Modifiers> {
        let info = inst.opcode.info();
        let displacement = self.fields[Field::Displacement] as i32;
        let mut modifiers = Modifiers {
            offset: displacement,
            glc: self.flag(Field::Glc) && !inst.returns_through_glc(),
            slc: self.flag(Field::Slc),
            offen: self.flag(Field::Offen),
            idxen: self.flag(Field::Idxen),
            addr64: self.flag(Field::Addr64),
            gds: self.flag(Field::Gds),
            buffer_format: self.byte(Field::BufferFormat),
            ..Modifiers::NONE
        };
        if let Some(unit) = info.pair_offset_unit() {
            modifiers.offset = (displacement & 0xff) * unit;
            modifiers.offset1 = (displacement >> 8) * unit;
        } else if info.format == Format::Smem {
            modifiers.offset = self.scalar_offset(displacement)?;
        } else if matches!(info.format, Format::Global | Format::Scratch) {
            modifiers.offset = sign_extend(displacement, 13);
        }
        Some(modifiers)
    }

    /// The constant part of a scalar access's offset, in bytes.
    fn scalar_offset(&mut self, displacement: i32) -> Option<i32> {
        match self.fields[Field::OffsetMode] {
            OFFSET_IS_OPERAND if displacement == LITERAL_CODE as i32 => (self.take_literal()? as i32).checked_mul(4),
            OFFSET_IS_OPERAND => Some(0),
            _ if self.processor.has_smem_byte_offset => Some(sign_extend(displacement, 21)),
            _ => Some(displacement * 4),
        }
    }
}

fn sign_extend(value: i32, bits: u32) -> i32 {
    value << (32 - bits) >> (32 - bits)
}
