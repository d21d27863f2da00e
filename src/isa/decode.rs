//! Turns bytes into instructions.

use super::constant::inline_value;
use super::layout::{DPP_CODE, DPP8_CODE, DPP8_FETCH_INACTIVE_CODE, HIGH_HALF_CODE, LITERAL_CODE, OFF_CODE, SDWA_CODE};
use super::layout::{Field, Fields, Layout, e64_base, format_of, no_base_code};
use super::layout::{OFFSET_IS_IMMEDIATE, OFFSET_IS_OPERAND, OFFSET_IS_SUM, SDWA_NAMES_RESULT};
use super::{Accepts, Dpp, Dpp8, Dual, Encoded, Flags, Form, Format, Inst, Mfma, Modifiers, Omod, Opcode, Operand};
use super::{OperandInfo, Processor, Reg, Role, Scope, Sdwa, Select, TemporalHint, Type, Unused};

pub(super) const FIRST_VGPR_CODE: u32 = 256;

/// The instruction that `bytes` start with, and its size in bytes; `None` if the processor has no such instruction.
/// A branch's target is a constant: its raw 16 bits.
///
/// Of a dual issue this gives the first instruction, in [`Form::Dual`], and the size of both. [`Dual::decode`] gives
/// the second too.
pub fn decode(bytes: &[u8], processor: &Processor) -> Option<(Inst, usize)> {
    decode_encoded(bytes, processor).map(|(inst, size)| (inst.with_constant_values(processor), size))
}

/// The same, with each inline constant and each literal as an [`Operand::Encoded`].
pub(super) fn decode_encoded(bytes: &[u8], processor: &Processor) -> Option<(Inst, usize)> {
    let dword = |index| dword_at(bytes, index);
    let first = dword(0)?;
    let Some(mut format) = format_of(first, processor) else {
        return Dual::decode_encoded(bytes, processor).map(|(dual, size)| (dual.first, size));
    };
    if format == Format::Vop3p && Opcode::numbered(Format::Mfma, (first >> 16 & 0x7f) as u16, processor).count() > 0 {
        format = Format::Mfma;
    }
    let form = match format {
        Format::Vop1 | Format::Vop2 | Format::Vopc => match first & 0x1ff {
            SDWA_CODE if processor.has_sdwa => Form::Sdwa,
            DPP_CODE if processor.has_dpp && (format != Format::Vopc || processor.has_vop3_dpp) => Form::Dpp,
            DPP8_CODE | DPP8_FETCH_INACTIVE_CODE if processor.has_dpp8 => Form::Dpp8,
            _ => Form::Native,
        },
        Format::Vop3 | Format::Vop3p if processor.has_vop3_dpp => match dword(1)? & 0x1ff {
            DPP_CODE => Form::E64Dpp,
            DPP8_CODE | DPP8_FETCH_INACTIVE_CODE => Form::E64Dpp8,
            _ => Form::Native,
        },
        _ => Form::Native,
    };
    let layout = Layout::of(format, form, processor);
    let mut dwords = [first, 0, 0];
    for (index, later) in dwords.iter_mut().enumerate().take(layout.dwords).skip(1) {
        *later = dword(index)?;
    }
    // The status of `tfe` serves sparse textures, and nothing here can run it.
    let fields = layout.unpack(dwords).filter(|fields| fields[Field::Status] == 0)?;

    let takes_literal = layout.dwords == 1 || processor.has_vop3_literal && format.is_valu() && form == Form::Native;
    let next_dword = dword(layout.dwords).filter(|_| takes_literal);
    let mut decoder = Decoder { processor, layout, fields, next_dword, has_literal: false };
    let mut inst = match decoder.opcode(format) {
        Some(opcode) => Inst::blank(opcode, form),
        None if format == Format::Vop3 => {
            Inst::blank(decoder.opcode_in_e64_form()?, if form.is_e64() { form } else { Form::E64 })
        }
        None => return None,
    };
    let info = inst.opcode.info();
    inst.modifiers =
        if info.format.is_valu() { decoder.alu_modifiers(&inst)? } else { decoder.memory_modifiers(&inst)? };

    if decoder.fields[Field::OffsetMode] == OFFSET_IS_SUM && inst.modifiers.offset == 0 {
        inst.form = Form::ZeroOffset;
    } else if inst.opcode == Opcode::s_endpgm {
        inst.modifiers.offset = decoder.fields[Field::Imm] as i32;
    }
    if processor.has_true16 && info.format.is_valu() && !inst.is_vop3(processor) {
        inst.modifiers.op_sel = decoder.take_high_halves(&inst);
    }

    // Last to first, since an address's width depends on the base that follows it.
    for (index, slot) in info.operands.iter().enumerate().rev() {
        inst.operands[index] = decoder.operand(&inst, slot)?;
    }
    if let Some(tied) = info.position(Role::Tied) {
        inst.operands[tied] = inst.operands[0];
    }
    Some((inst, 4 * (layout.dwords + usize::from(decoder.has_literal))))
}

pub(super) fn dword_at(bytes: &[u8], index: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(4 * index..)?.first_chunk()?))
}

impl OperandInfo {
    /// The register or inline constant that an operand code stands for, if this operand takes it.
    pub(super) fn operand_with_code(&self, code: u32, width: u8, processor: &Processor) -> Option<Operand> {
        let code = u16::try_from(code).ok()?;
        if self.accepts.contains(Accepts::INLINE) && inline_value(code, self.ty, processor).is_some() {
            return Some(Operand::Encoded(Encoded::Inline(code)));
        }
        let reg = Reg::from_code(code, width, processor)?;
        let is_accepted = self.accepts.contains(reg.into()) || reg.is_vgpr() && self.accepts.contains(Accepts::AGPR);
        is_accepted.then_some(Operand::Reg(reg))
    }
}

struct Decoder<'a> {
    processor: &'a Processor,
    layout: Layout,
    fields: Fields,
    /// The dword after the fields, unless the bytes end there or the format takes no literal.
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
        self.next_dword
    }

    /// Opcodes may share a number. The `lds` bit then picks among them, and `glc` picks an atomic's returning twin.
    fn opcode(&self, format: Format) -> Option<Opcode> {
        let numbered = Opcode::numbered(format, self.fields[Field::Op] as u16, self.processor);
        let mut opcodes =
            numbered.filter(|opcode| opcode.info().has_lds_bit_on(self.processor) == self.flag(Field::Lds));
        let first = opcodes.next()?;
        let returns = self.flag(Field::Glc) || self.fields[Field::Hint] & 1 != 0;
        match opcodes.next() {
            Some(returning) if returns => Some(returning),
            _ => Some(first),
        }
    }

    /// Clears the bits of a short form's VGPRs that pick high halves, and returns them as `op_sel`.
    fn take_high_halves(&mut self, inst: &Inst) -> u8 {
        let info = inst.opcode.info();
        let mut op_sel = 0;
        for (index, slot) in info.operands.iter().enumerate() {
            let field = slot.role.into();
            let is_vgpr = self.layout.bits_of(field) == 8 || self.fields[field] >= FIRST_VGPR_CODE;
            if info.half_bit(index) != 0 && is_vgpr && self.fields[field] & HIGH_HALF_CODE != 0 {
                self.fields[field] ^= HIGH_HALF_CODE;
                op_sel |= info.half_bit(index);
            }
        }
        op_sel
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
        let processor = self.processor;
        let format = inst.opcode.info().format;
        let field = self.fields[slot.role.into()];
        let bits = self.layout.bits_of(slot.role.into());
        let is_scratch_address = format == Format::Scratch && slot.role == Role::Addr;
        let width =
            if is_scratch_address { self.has_scratch_vgpr().into() } else { inst.operand_width(slot, processor) };
        let sdwa_scalars = self.fields[Field::Scalar];
        let mask_is_implied = bits == 0 || inst.form == Form::Sdwa && sdwa_scalars & SDWA_NAMES_RESULT == 0;
        let is_null = processor.has_null && field == no_base_code(processor);

        let code = match slot.role {
            Role::Tied => return Some(Operand::Off),
            Role::Addr if width == 0 => return Some(Operand::Off),
            Role::Base if slot.accepts.contains(Accepts::OFF) && (field == OFF_CODE || is_null) => {
                return Some(Operand::Off);
            }
            Role::Imm if format == Format::Vop3 => {
                let table = self.fields[Field::Neg] | self.fields[Field::Abs] << 3 | self.fields[Field::Omod] << 6;
                return Some(Operand::Const(table.into()));
            }
            Role::Imm => return Some(Operand::Const(field.into())),
            Role::Literal => LITERAL_CODE,
            Role::Offset if is_null && format == Format::Smem => return Some(Operand::Off),
            Role::Offset if is_null && !processor.has_inline_buffer_offset => return Some(Operand::Const(0)),
            Role::Offset if format == Format::Smem && !processor.has_null => {
                match (self.fields[Field::OffsetMode], self.fields[Field::Displacement]) {
                    (OFFSET_IS_IMMEDIATE, _) | (OFFSET_IS_OPERAND, LITERAL_CODE) => return Some(Operand::Off),
                    (OFFSET_IS_OPERAND, sgpr) => sgpr,
                    _ => field,
                }
            }
            _ if slot.ty == Type::Mask && mask_is_implied => return Some(processor.wave_size.vcc.into()),
            Role::Src0 if sdwa_scalars & 1 != 0 => field,
            Role::Src1 if sdwa_scalars & 2 != 0 => field,
            // A field of 8 bits that takes a vector register takes nothing else, and so holds just its index.
            _ if bits == 8 && slot.accepts.intersects(Accepts::VGPR | Accepts::AGPR) => field + FIRST_VGPR_CODE,
            _ => field,
        };
        if code == LITERAL_CODE {
            return Some(Operand::Encoded(Encoded::Literal(self.take_literal()?)));
        }
        Some(match slot.operand_with_code(code, width, processor)? {
            Operand::Reg(reg) if reg.is_vgpr() && self.is_in_agprs(inst, slot) => Reg::agpr(reg.index(), width).into(),
            operand => operand,
        })
    }

    fn is_in_agprs(&self, inst: &Inst, slot: &OperandInfo) -> bool {
        let accepts = slot.accepts_on(inst.opcode.info(), self.processor);
        let is_marked = self.fields[Field::Acc] & slot.acc_bit() != 0;
        accepts.contains(Accepts::AGPR) && (is_marked || !accepts.contains(Accepts::VGPR))
    }

    fn has_scratch_vgpr(&self) -> bool {
        if self.processor.has_scratch_with_both_addresses {
            self.flag(Field::HasAddr)
        } else {
            self.fields[Field::Base] == no_base_code(self.processor)
        }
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
        modifiers.mfma =
            Mfma { cbsz: self.byte(Field::Cbsz), abid: self.byte(Field::Abid), blgp: self.byte(Field::Blgp) };
        if info.position(Role::Imm).is_some() {
            // These bits hold a truth table instead.
            (modifiers.neg, modifiers.abs, modifiers.omod) = (0, 0, Omod::None);
        }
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
            Form::Native | Form::E64 | Form::Dual | Form::ZeroOffset | Form::Status => {}
            Form::Sdwa => modifiers.sdwa = self.sdwa(inst)?,
            Form::Dpp | Form::E64Dpp => modifiers.dpp = self.dpp()?,
            Form::Dpp8 | Form::E64Dpp8 => {
                modifiers.dpp8 = Dpp8::from_bits(self.fields[Field::Dpp8]);
                modifiers.dpp.fetch_inactive = self.fields[Field::Extension] == DPP8_FETCH_INACTIVE_CODE;
            }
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
        if info.format != Format::Vopc && inst.opcode != Opcode::v_nop {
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
            fetch_inactive: self.flag(Field::FetchInactive),
        };
        dpp.exists_on(self.processor).then_some(dpp)
    }

    /// A scalar ALU instruction has none of these fields, and so gets no modifiers.
    fn memory_modifiers(&mut self, inst: &Inst) -> Option<Modifiers> {
        let info = inst.opcode.info();
        let displacement = self.fields[Field::Displacement] as i32;
        let is_atomic = info.is_atomic();
        let signed = || sign_extend(displacement, self.layout.bits_of(Field::Displacement).into());
        let mut modifiers = Modifiers {
            offset: displacement,
            dlc: self.flag(Field::Dlc),
            sc1: self.flag(Field::Sc1),
            hint: TemporalHint::ALL[(self.fields[Field::Hint] >> u32::from(is_atomic)) as usize],
            scope: Scope::ALL[self.fields[Field::Scope] as usize],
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
        } else if info.format == Format::Smem && self.processor.has_null {
            modifiers.offset = signed();
        } else if info.format == Format::Smem {
            modifiers.offset = self.scalar_offset(displacement)?;
        } else if matches!(info.format, Format::Flat | Format::Global | Format::Scratch) {
            modifiers.offset = signed();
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
