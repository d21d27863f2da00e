//! Bytes to instructions.

use super::constant::{inline_value, literal_value};
use super::layout::{DPP_CODE, Field, Fields, LITERAL_CODE, Layout, OFF_CODE, SDWA_CODE, e64_base};
use super::*;

/// The instruction that `bytes` start with, and its size in bytes; `None` if the processor's table has none such.
/// A branch's target is a constant: its raw 16 bits.
pub fn decode(bytes: &[u8], processor: &Processor) -> Option<(Inst, usize)> {
    let dword = |index: usize| Some(u32::from_le_bytes(*bytes.get(4 * index..)?.first_chunk()?));
    let first = dword(0)?;
    let format = format_of(first, processor.generation)?;
    let form = match (format, first & 0x1ff) {
        (Format::Vop1 | Format::Vop2 | Format::Vopc, SDWA_CODE) if processor.has_sdwa => Form::Sdwa,
        (Format::Vop1 | Format::Vop2, DPP_CODE) if processor.has_sdwa => Form::Dpp,
        _ => Form::Native,
    };
    let layout = Layout::of(format, form, processor.generation);
    let second = if layout.dwords == 2 { dword(1)? } else { 0 };
    let fields = layout.unpack(u64::from(second) << 32 | u64::from(first))?;
    let (opcode, form) = find_opcode(format, form, &fields, processor)?;

    let mut decoder = Decoder { processor, layout, fields, literal: dword(layout.dwords), has_literal: false };
    let operands = [Operand::Off; Inst::MAX_OPERANDS];
    let mut inst = Inst { opcode, form, verbatim: false, operands, modifiers: Modifiers::NONE };
    inst.modifiers = decoder.modifiers(&inst)?;
    // Last to first, since an address's width depends on the base that follows it.
    for (index, slot) in opcode.info().operands.iter().enumerate().rev() {
        inst.operands[index] = decoder.operand(&inst, slot)?;
    }
    if let Some(tied) = opcode.info().position(Role::Tied) {
        inst.operands[tied] = inst.operands[0];
    }
    Some((inst, 4 * (layout.dwords + usize::from(decoder.has_literal))))
}

fn format_of(word: u32, generation: Generation) -> Option<Format> {
    Some(match word >> 23 {
        0..0xf8 => Format::Vop2,
        0xf8..0xfc => Format::Vopc,
        0xfc..0x100 => Format::Vop1,
        0x100..0x160 => Format::Sop2,
        0x160..0x17d => Format::Sopk,
        0x17d => Format::Sop1,
        0x17e => Format::Sopc,
        0x17f => Format::Sopp,
        0x180..0x190 => Format::Smem,
        0x1a7 if generation == Generation::Gfx9 => Format::Vop3p,
        0x1a0..0x1a8 => Format::Vop3,
        0x1b0..0x1b8 => Format::Ds,
        0x1b8..0x1c0 => *[Format::Flat, Format::Scratch, Format::Global].get(word as usize >> 14 & 3)?,
        0x1c0..0x1c8 => Format::Mubuf,
        0x1d0..0x1d8 => Format::Mtbuf,
        _ => return None,
    })
}

fn find_opcode(format: Format, form: Form, fields: &Fields, processor: &Processor) -> Option<(Opcode, Form)> {
    let number = fields[Field::Op] as u16;
    let has_lds_bit = fields[Field::Lds] != 0;
    let mut opcodes =
        Opcode::numbered(format, number, processor).filter(|opcode| opcode.info().has(Flags::LDS_DMA) == has_lds_bit);
    if let Some(first) = opcodes.next() {
        let returning = opcodes.next().filter(|_| fields[Field::Glc] != 0);
        return Some((returning.unwrap_or(first), form));
    }
    let promoted = [Format::Vop1, Format::Vop2, Format::Vopc].into_iter().find_map(|short| {
        Opcode::numbered(short, number.checked_sub(e64_base(short, processor.generation))?, processor).next()
    });
    promoted.filter(|opcode| format == Format::Vop3 && opcode.info().has_e64()).map(|opcode| (opcode, Form::E64))
}

struct Decoder<'a> {
    processor: &'a Processor,
    layout: Layout,
    fields: Fields,
    /// The dword after the instruction, unless the bytes end there.
    literal: Option<u32>,
    has_literal: bool,
}

impl Decoder<'_> {
    fn literal(&mut self) -> Option<u32> {
        self.has_literal = true;
        self.literal.filter(|_| self.layout.dwords == 1)
    }

    fn operand(&mut self, inst: &Inst, slot: &OperandInfo) -> Option<Operand> {
        let format = inst.opcode.info().format;
        let (code, bits) = (self.fields.0[slot.role as usize], self.layout.width(slot.role as usize));
        let is_scalar = |bit: u32| self.fields[Field::Scalar] >> bit & 1 != 0;
        let width = if slot.width == 0 { inst.address_width() } else { slot.width };
        let code = match slot.role {
            Role::Tied => return Some(Operand::Off),
            Role::Addr if width == 0 => return Some(Operand::Off),
            Role::Base if code == OFF_CODE => return Some(Operand::Off),
            Role::Imm => return Some(Operand::Const(code.into())),
            Role::Literal => LITERAL_CODE,
            Role::Offset if format == Format::Smem => {
                match (self.fields[Field::OffsetMode], self.fields[Field::Displacement]) {
                    (1, _) | (0, LITERAL_CODE) => return Some(Operand::Off),
                    (0, register) => register,
                    _ => code,
                }
            }
            _ if slot.ty == Type::Mask && (bits == 0 || inst.form == Form::Sdwa && !is_scalar(2)) => {
                return Some(Reg::VCC.into());
            }
            Role::Src0 if is_scalar(0) => code,
            Role::Src1 if is_scalar(1) => code,
            _ if bits == 8 && slot.accepts.contains(Accepts::VGPR) => code + 256,
            _ => code,
        };
        if code == LITERAL_CODE {
            return Some(Operand::Const(literal_value(self.literal()?, slot.ty)));
        }
        let code = u16::try_from(code).ok()?;
        let constant = inline_value(code, slot.ty, self.processor).filter(|_| slot.accepts.contains(Accepts::INLINE));
        let reg = Reg::from_code(code, width, self.processor);
        let reg = reg.filter(|reg| slot.accepts.contains(if reg.is_vgpr() { Accepts::VGPR } else { Accepts::SGPR }));
        constant.map(Operand::Const).or(reg.map(Operand::Reg))
    }

    fn modifiers(&mut self, inst: &Inst) -> Option<Modifiers> {
        let (info, fields) = (inst.opcode.info(), &self.fields);
        let (mask, flag) = (|field| fields[field] as u8, |field| fields[field] != 0);
        let mut modifiers = Modifiers {
            neg: mask(Field::Neg),
            abs: mask(Field::Abs),
            op_sel: mask(Field::OpSel),
            op_sel_hi: mask(Field::OpSelHi),
            clamp: flag(Field::Clamp),
            omod: [Omod::None, Omod::Mul2, Omod::Mul4, Omod::Div2][fields[Field::Omod] as usize],
            dpp: Dpp {
                control: fields[Field::DppControl] as u16,
                row_mask: mask(Field::RowMask),
                bank_mask: mask(Field::BankMask),
                bound_ctrl: flag(Field::BoundCtrl),
            },
            offset: fields[Field::Displacement] as i32,
            glc: flag(Field::Glc) && !inst.returns_through_glc(),
            slc: flag(Field::Slc),
            offen: flag(Field::Offen),
            idxen: flag(Field::Idxen),
            addr64: flag(Field::Addr64),
            gds: flag(Field::Gds),
            buffer_format: mask(Field::BufferFormat),
            ..Modifiers::NONE
        };
        if info.position(Role::Carry).is_some() && inst.is_vop3(self.processor) {
            // The carry's register lies over these.
            (modifiers.abs, modifiers.op_sel) = (0, 0);
            modifiers.clamp &= self.processor.has_integer_clamp;
        }
        if inst.form == Form::Sdwa {
            let select = |field| Select::ALL.get(fields[field] as usize).copied();
            let sdwa = &mut modifiers.sdwa;
            sdwa.sext = mask(Field::Sext);
            for (index, field) in [Field::Src0Sel, Field::Src1Sel].into_iter().enumerate().take(info.sources().len()) {
                sdwa.src_sel[index] = select(field)?;
            }
            if info.format != Format::Vopc {
                sdwa.dst_sel = select(Field::DstSel)?;
                sdwa.dst_unused = *Unused::ALL.get(fields[Field::DstUnused] as usize)?;
            }
        }
        let offset = modifiers.offset;
        match (info.format, info.access) {
            (Format::Vop3p, _) if !info.has(Flags::MIXED) => modifiers.neg_hi = std::mem::take(&mut modifiers.abs),
            (Format::Global | Format::Scratch, _) => modifiers.offset = offset << 19 >> 19,
            (Format::Ds, Some(access)) if access.pair != Pair::Single => {
                modifiers.offset = (offset & 255) * access.offset_unit();
                modifiers.offset1 = (offset >> 8) * access.offset_unit();
            }
            (Format::Smem, _) => {
                modifiers.offset = match (flag(Field::OffsetMode), self.processor.has_smem_byte_offset) {
                    (true, true) => offset << 11 >> 11,
                    (true, false) => offset * 4,
                    (false, _) if offset == LITERAL_CODE as i32 => (self.literal()? as i32).checked_mul(4)?,
                    (false, _) => 0,
                }
            }
            _ => {}
        }
        Dpp::is_valid_control(modifiers.dpp.control).then_some(modifiers)
    }
}
