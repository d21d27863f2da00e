//! Instructions to bytes. They must have passed [`Inst::check`].

use super::constant::inline_code;
use super::layout::{Field, Fields, LITERAL_CODE, Layout, OFF_CODE, e64_base};
use super::{AccessKind, Encoding, Flags, Form, Format, Inst, Opcode, Operand, OperandInfo, Pair, Processor, Reg};
use super::{Relocation, Role, SymbolRef, literal};

impl Inst {
    pub(super) fn encoding(&self, processor: &Processor) -> &'static Encoding {
        self.opcode.encoding(processor).expect("the processor has the opcode")
    }

    /// Whether it is encoded as VOP3 or VOP3P.
    pub fn is_vop3(&self, processor: &Processor) -> bool {
        self.form == Form::E64 || matches!(self.encoding(processor).format, Format::Vop3 | Format::Vop3p)
    }

    pub(super) fn returns_through_glc(&self) -> bool {
        let info = self.opcode.info();
        info.format != Format::Ds
            && info.access.is_some_and(|access| matches!(access.kind, AccessKind::AtomicReturn(_)))
    }

    /// The dword that follows the instruction, if one does. That of a symbol is 0.
    pub fn literal(&self, processor: &Processor) -> Option<u32> {
        let info = self.opcode.info();
        if info.format == Format::Smem {
            let dwords = self.modifiers.offset as u32 / 4;
            return (processor.has_smem_literal && dwords > 255).then_some(dwords);
        }
        self.operands.iter().zip(info.operands).find_map(|(&operand, slot)| slot.literal(operand, processor))
    }

    /// The symbol that its literal refers to.
    pub fn symbol(&self) -> Option<SymbolRef> {
        self.operands
            .iter()
            .find_map(|operand| if let Operand::Symbol(symbol) = operand { Some(*symbol) } else { None })
    }

    /// In bytes.
    pub fn size(&self, processor: &Processor) -> u32 {
        if self.opcode == Opcode::p_symbol_address {
            return self.symbol_address_steps().iter().map(|step| step.size(processor)).sum();
        }
        let dwords = Layout::of(self.encoding(processor).format, self.form, processor.generation).dwords;
        4 * (dwords as u32 + u32::from(self.literal(processor).is_some()))
    }

    /// The instructions that a `p_symbol_address` stands for.
    pub fn symbol_address_steps(&self) -> [Inst; 3] {
        let [Operand::Reg(pair), Operand::Symbol(symbol), ..] = self.operands else { unreachable!("{self:?}") };
        let high =
            if symbol.relocation == Relocation::Rel32Lo { Relocation::Rel32Hi } else { Relocation::GotPcRel32Hi };
        // Each literal is relative to itself, and lies this far past the address that s_getpc_b64 gives.
        let add = |opcode, half: Reg, relocation, distance| {
            let symbol = SymbolRef { relocation, addend: symbol.addend.wrapping_add(distance), ..symbol };
            Inst::new(opcode, &[half.into(), half.into(), Operand::Symbol(symbol)])
        };
        [
            Inst::new(Opcode::s_getpc_b64, &[pair.into()]),
            add(Opcode::s_add_u32, pair.lo(), symbol.relocation, 4),
            add(Opcode::s_addc_u32, pair.hi(), high, 12),
        ]
    }

    /// Appends the bytes. A label and a symbol are left 0, in the first 16 and the last 32 bits.
    pub fn encode(&self, processor: &Processor, out: &mut Vec<u8>) {
        let (encoding, generation) = (self.encoding(processor), processor.generation);
        let mut fields = self.fields(processor);
        let base = if self.form == Form::E64 { e64_base(encoding.format, generation) } else { 0 };
        fields[Field::Op] = (base + encoding.number).into();
        let layout = Layout::of(encoding.format, self.form, generation);
        out.extend_from_slice(&layout.pack(&fields).to_le_bytes()[..4 * layout.dwords]);
        if let Some(word) = self.literal(processor) {
            out.extend_from_slice(&word.to_le_bytes());
        }
    }

    fn fields(&self, processor: &Processor) -> Fields {
        let (info, modifiers) = (self.opcode.info(), &self.modifiers);
        let mut fields = Fields::ZERO;
        for (&operand, slot) in self.operands.iter().zip(info.operands) {
            fields.0[slot.role as usize] = match operand {
                Operand::Reg(reg) => reg.code(processor.generation).into(),
                Operand::Const(bits) if slot.role == Role::Imm => bits as u32,
                Operand::Const(bits) => inline_code(bits, slot.ty, processor).map_or(LITERAL_CODE, u32::from),
                Operand::Symbol(_) => LITERAL_CODE,
                Operand::Off if slot.role == Role::Base => OFF_CODE,
                Operand::Off | Operand::Label(_) => 0,
            };
        }
        fields[Field::Neg] = modifiers.neg.into();
        fields[Field::Abs] = modifiers.abs.into();
        fields[Field::NegHi] = modifiers.neg_hi.into();
        fields[Field::OpSel] = modifiers.op_sel.into();
        fields[Field::OpSelHi] = u32::from(modifiers.op_sel_hi) | u32::from(info.sources().len() < 3) << 2;
        fields[Field::Clamp] = modifiers.clamp.into();
        fields[Field::Omod] = modifiers.omod as u32;
        fields[Field::Displacement] = modifiers.offset as u32;
        fields[Field::Glc] = (modifiers.glc || self.returns_through_glc()).into();
        fields[Field::Slc] = modifiers.slc.into();
        fields[Field::Offen] = modifiers.offen.into();
        fields[Field::Idxen] = modifiers.idxen.into();
        fields[Field::Addr64] = modifiers.addr64.into();
        fields[Field::Gds] = modifiers.gds.into();
        fields[Field::BufferFormat] = modifiers.buffer_format.into();
        fields[Field::Lds] = info.has(Flags::LDS_DMA).into();
        match (self.form, info.access) {
            (Form::Sdwa, _) => self.sdwa_fields(&mut fields),
            (Form::Dpp, _) => {
                fields[Field::DppControl] = modifiers.dpp.control.into();
                fields[Field::RowMask] = modifiers.dpp.row_mask.into();
                fields[Field::BankMask] = modifiers.dpp.bank_mask.into();
                fields[Field::BoundCtrl] = modifiers.dpp.bound_ctrl.into();
            }
            _ if info.format == Format::Smem && info.position(Role::Offset).is_some() => {
                self.scalar_offset_fields(&mut fields, processor)
            }
            (_, Some(access)) if access.pair != Pair::Single => {
                let unit = access.offset_unit();
                fields[Field::Displacement] = ((modifiers.offset / unit) | (modifiers.offset1 / unit) << 8) as u32;
            }
            _ => {}
        }
        fields
    }

    fn sdwa_fields(&self, fields: &mut Fields) {
        let (sdwa, sources) = (self.modifiers.sdwa, self.sources());
        for (index, (source, select)) in sources.iter().zip([Field::Src0Sel, Field::Src1Sel]).enumerate() {
            fields[select] = sdwa.src_sel[index] as u32;
            fields[Field::Scalar] |= u32::from(!source.is_vgpr()) << index;
        }
        fields[Field::Sext] = sdwa.sext.into();
        if self.opcode.info().format != Format::Vopc {
            fields[Field::DstSel] = sdwa.dst_sel as u32;
            fields[Field::DstUnused] = sdwa.dst_unused as u32;
        } else if self.operands[0] == Reg::VCC.into() {
            fields[Field::Dst] = 0;
        } else {
            fields[Field::Scalar] |= 4;
        }
    }

    fn scalar_offset_fields(&self, fields: &mut Fields, processor: &Processor) {
        let offset = self.modifiers.offset as u32;
        (fields[Field::OffsetMode], fields[Field::Displacement]) = match self.operand(Role::Offset) {
            Operand::Off if processor.has_smem_byte_offset => (1, offset),
            Operand::Off if offset / 4 <= 255 => (1, offset / 4),
            Operand::Off => (0, LITERAL_CODE),
            _ if offset == 0 => (0, std::mem::take(&mut fields[Field::Offset])),
            _ => (3, offset),
        };
    }
}

impl OperandInfo {
    /// The literal that this operand needs to hold that value.
    pub(super) fn literal(&self, operand: Operand, processor: &Processor) -> Option<u32> {
        match operand {
            Operand::Const(_) if self.role == Role::Imm => None,
            Operand::Const(bits) if self.role == Role::Literal || inline_code(bits, self.ty, processor).is_none() => {
                Some(literal(bits, self.ty).unwrap_or_default())
            }
            Operand::Symbol(_) => Some(0),
            _ => None,
        }
    }
}
