//! Turns instructions into bytes. An instruction must have passed [`Inst::check`].

use super::constant::inline_code;
use super::layout::{ACC_DATA, DPP_CODE, DPP8_CODE, HIGH_HALF_CODE, LITERAL_CODE, OFF_CODE, SDWA_NAMES_RESULT};
use super::layout::{Field, Fields, Layout, e64_base, no_base_code};
use super::layout::{OFFSET_IS_IMMEDIATE, OFFSET_IS_OPERAND, OFFSET_IS_SUM};
use super::{AccessKind, Encoded, Encoding, Form, Format, Inst, Opcode, Operand, OperandInfo, Processor, Reg};
use super::{Relocation, Role, SymbolRef, literal};

/// The most dwords that a scalar access can skip with no literal, on a processor that counts its offset in dwords.
const MAX_SHORT_SMEM_OFFSET: u32 = 255;

/// The operand of `s_waitcnt_depctr` that waits for scalar instructions to write their SGPRs, and for nothing else.
const WAIT_FOR_SGPR_WRITES: u64 = 0xfffe;

impl Inst {
    pub(super) fn encoding(&self, processor: &Processor) -> Encoding {
        self.opcode.encoding(processor).expect("the processor has the opcode")
    }

    /// Whether it is encoded as VOP3 or VOP3P.
    pub fn is_vop3(&self, processor: &Processor) -> bool {
        self.form.is_e64() || matches!(self.encoding(processor).format, Format::Vop3 | Format::Vop3p | Format::Mfma)
    }

    /// Whether it is an atomic that returns the old value because its `glc` bit is set. DS has other numbers for that.
    pub(super) fn returns_through_glc(&self) -> bool {
        let info = self.opcode.info();
        let returns = info.access.is_some_and(|access| matches!(access.kind, AccessKind::AtomicReturn(_)));
        returns && info.format != Format::Ds
    }

    /// The dword that follows the instruction, if one does. That of a symbol is 0.
    pub fn literal(&self, processor: &Processor) -> Option<u32> {
        let info = self.opcode.info();
        if info.format == Format::Smem {
            if let Operand::Encoded(Encoded::Literal(dwords)) = self.operand(Role::Offset) {
                return Some(dwords);
            }
            let dwords = self.modifiers.offset as u32 / 4;
            return (processor.has_smem_literal && dwords > MAX_SHORT_SMEM_OFFSET).then_some(dwords);
        }
        self.operands.iter().zip(info.operands).find_map(|(&operand, slot)| slot.literal(operand, processor))
    }

    /// The symbol that its literal refers to.
    pub fn symbol(&self) -> Option<SymbolRef> {
        self.operands.iter().find_map(|operand| match operand {
            Operand::Symbol(symbol) => Some(*symbol),
            _ => None,
        })
    }

    /// In bytes.
    pub fn size(&self, processor: &Processor) -> u32 {
        if self.opcode == Opcode::p_symbol_address {
            return self.symbol_address_steps(processor).iter().map(|step| step.size(processor)).sum();
        }
        let dwords = Layout::of(self.encoding(processor).format, self.form, processor).dwords;
        4 * (dwords as u32 + u32::from(self.literal(processor).is_some()))
    }

    /// The instructions that a `p_symbol_address` stands for:
    ///
    /// ```text
    /// s_getpc_b64 s[4:5]
    /// s_add_u32   s4, s4, symbol@rel32@lo+4
    /// s_addc_u32  s5, s5, symbol@rel32@hi+12
    /// ```
    ///
    /// A relocation counts from its own literal, and the two lie 4 and 12 bytes past the address that `s_getpc_b64`
    /// gives. No pass may add to the sequence, so it holds the waits that its own steps need.
    pub fn symbol_address_steps(&self, processor: &Processor) -> Vec<Inst> {
        let [Operand::Reg(pair), Operand::Symbol(symbol), ..] = self.operands else { unreachable!("{self:?}") };
        let low = symbol.relocation;
        let high = if low == Relocation::Rel32Lo { Relocation::Rel32Hi } else { Relocation::GotPcRel32Hi };
        let needs_waits = processor.has_split_waits || processor.has_dual_issue && processor.wave_size.lanes == 64;
        let wait = needs_waits.then(|| Inst::new(Opcode::s_waitcnt_depctr, &[Operand::Const(WAIT_FOR_SGPR_WRITES)]));

        let mut steps = vec![Inst::new(Opcode::s_getpc_b64, &[pair.into()])];
        if processor.getpc_zero_extends {
            steps.extend(wait);
            steps.push(Inst::new(Opcode::s_sext_i32_i16, &[pair.hi().into(), pair.hi().into()]));
        }
        steps.extend(wait);
        for (opcode, half, relocation) in [(Opcode::s_add_u32, pair.lo(), low), (Opcode::s_addc_u32, pair.hi(), high)] {
            let distance = steps[1..].iter().map(|step| step.size(processor)).sum::<u32>() + 4;
            let symbol = SymbolRef { relocation, addend: symbol.addend.wrapping_add(distance as i32), ..symbol };
            steps.push(Inst::new(opcode, &[half.into(), half.into(), Operand::Symbol(symbol)]));
        }
        steps
    }

    /// Appends the bytes. It leaves zeros for a label, in the first 16 bits, and for a symbol, in the last 32.
    pub fn encode(&self, processor: &Processor, out: &mut Vec<u8>) {
        debug_assert!(self.form != Form::Dual, "a `Dual` encodes both its instructions");
        let Encoding { format, number, .. } = self.encoding(processor);
        let base = if self.form.is_e64() { e64_base(format, processor) } else { 0 };

        let mut fields = Fields::ZERO;
        fields[Field::Op] = (base + number).into();
        for (&operand, slot) in self.operands.iter().zip(self.opcode.info().operands) {
            fields[slot.role.into()] = slot.code(operand, processor);
            if operand.reg().is_some_and(Reg::is_agpr) {
                fields[Field::Acc] |= slot.acc_bit();
            }
        }
        if format.is_valu() {
            self.set_alu_fields(&mut fields, processor);
        } else if !format.is_salu() {
            self.set_memory_fields(&mut fields, processor);
        } else if self.opcode == Opcode::s_endpgm {
            fields[Field::Imm] = self.modifiers.offset as u32;
        }

        let layout = Layout::of(format, self.form, processor);
        for dword in &layout.pack(&fields)[..layout.dwords] {
            out.extend_from_slice(&dword.to_le_bytes());
        }
        if let Some(dword) = self.literal(processor) {
            out.extend_from_slice(&dword.to_le_bytes());
        }
    }

    fn set_alu_fields(&self, fields: &mut Fields, processor: &Processor) {
        let info = self.opcode.info();
        let modifiers = &self.modifiers;
        fields[Field::Neg] = modifiers.neg.into();
        fields[Field::Abs] = modifiers.abs.into();
        fields[Field::NegHi] = modifiers.neg_hi.into();
        fields[Field::OpSel] = modifiers.op_sel.into();
        fields[Field::OpSelHi] = modifiers.op_sel_hi.into();
        if info.sources().len() < 3 && self.opcode != Opcode::v_mfma_ld_scale_b32 {
            // LLVM's assembler sets the bit of the third source where there is none.
            fields[Field::OpSelHi] |= 1 << 2;
        }
        fields[Field::Clamp] = modifiers.clamp.into();
        fields[Field::Omod] = modifiers.omod as u32;

        if info.format == Format::Mfma {
            fields[Field::Cbsz] = modifiers.mfma.cbsz.into();
            fields[Field::Abid] = modifiers.mfma.abid.into();
            fields[Field::Blgp] = modifiers.mfma.blgp.into();
            if !processor.has_unified_vgprs {
                // The accumulator can only be AGPRs, and has no bit to say so.
                fields[Field::Acc] &= !ACC_DATA;
            }
        } else if info.format == Format::Vopc && info.defs().is_empty() && self.form.is_e64() {
            fields[Field::Dst] = Reg::EXEC.code(processor).into();
        } else if info.format == Format::Vop3 && info.position(Role::Imm).is_some() {
            // A truth table takes the place of three modifiers.
            let table = fields[Field::Imm];
            (fields[Field::Neg], fields[Field::Abs], fields[Field::Omod]) = (table & 7, table >> 3 & 7, table >> 6);
        }
        if modifiers.op_sel != 0 && !self.is_vop3(processor) {
            for (index, slot) in info.operands.iter().enumerate() {
                if modifiers.op_sel & info.half_bit(index) != 0 {
                    fields[slot.role.into()] |= HIGH_HALF_CODE;
                }
            }
        }

        if self.form == Form::Sdwa {
            self.set_sdwa_fields(fields, processor);
        } else if self.form.is_dpp8() {
            fields[Field::Extension] = DPP8_CODE + u32::from(modifiers.dpp.fetch_inactive);
            fields[Field::Dpp8] = modifiers.dpp8.bits();
        } else if self.form.is_dpp16() {
            fields[Field::Extension] = DPP_CODE;
            fields[Field::DppControl] = modifiers.dpp.control.into();
            fields[Field::RowMask] = modifiers.dpp.row_mask.into();
            fields[Field::BankMask] = modifiers.dpp.bank_mask.into();
            fields[Field::BoundCtrl] = modifiers.dpp.bound_ctrl.into();
            fields[Field::FetchInactive] = modifiers.dpp.fetch_inactive.into();
        }
    }

    fn set_sdwa_fields(&self, fields: &mut Fields, processor: &Processor) {
        let sdwa = self.modifiers.sdwa;
        for (index, (source, select)) in self.sources().iter().zip([Field::Src0Sel, Field::Src1Sel]).enumerate() {
            fields[select] = sdwa.src_sel[index] as u32;
            if !source.is_vgpr() {
                fields[Field::Scalar] |= 1 << index;
            }
        }
        fields[Field::Sext] = sdwa.sext.into();

        if self.opcode == Opcode::v_nop {
            // It has no result whose part could be picked.
        } else if self.opcode.info().format != Format::Vopc {
            fields[Field::DstSel] = sdwa.dst_sel as u32;
            fields[Field::DstUnused] = sdwa.dst_unused as u32;
        } else if self.defs().iter().all(|&result| result == processor.wave_size.vcc.into()) {
            fields[Field::Dst] = 0;
        } else {
            fields[Field::Scalar] |= SDWA_NAMES_RESULT;
        }
    }

    fn set_memory_fields(&self, fields: &mut Fields, processor: &Processor) {
        let info = self.opcode.info();
        let modifiers = &self.modifiers;
        fields[Field::Glc] = (modifiers.glc || self.returns_through_glc()).into();
        fields[Field::Slc] = modifiers.slc.into();
        fields[Field::Dlc] = modifiers.dlc.into();
        fields[Field::Sc1] = modifiers.sc1.into();
        fields[Field::Scope] = modifiers.scope as u32;
        fields[Field::Hint] = modifiers.hint as u32;
        if info.is_atomic() {
            // An atomic's lowest bit says that it returns.
            fields[Field::Hint] = fields[Field::Hint] << 1 | fields[Field::Glc];
        }
        fields[Field::Offen] = modifiers.offen.into();
        fields[Field::Idxen] = modifiers.idxen.into();
        fields[Field::Addr64] = modifiers.addr64.into();
        fields[Field::Gds] = modifiers.gds.into();
        fields[Field::BufferFormat] = modifiers.buffer_format.into();
        fields[Field::Status] = (self.form == Form::Status).into();
        fields[Field::Lds] = info.has_lds_bit_on(processor).into();

        if processor.has_null || processor.has_scratch_with_both_addresses {
            self.mark_absent_operands(fields, processor);
        }

        if info.format == Format::Smem && info.position(Role::Offset).is_some() && !processor.has_null {
            self.set_scalar_offset(fields, processor);
        } else if let Some(unit) = info.pair_offset_unit() {
            fields[Field::Displacement] = ((modifiers.offset / unit) | (modifiers.offset1 / unit) << 8) as u32;
        } else {
            fields[Field::Displacement] = modifiers.offset as u32;
        }
    }

    /// Fills the fields that say which parts of an address are left out.
    fn mark_absent_operands(&self, fields: &mut Fields, processor: &Processor) {
        let info = self.opcode.info();
        let none = no_base_code(processor);
        let has_offset = |offset| info.position(Role::Offset).is_some() && self.operand(Role::Offset) == offset;
        match info.format {
            Format::Smem if processor.has_null && has_offset(Operand::Off) => fields[Field::Offset] = none,
            Format::Mubuf | Format::Mtbuf if !processor.has_inline_buffer_offset && has_offset(Operand::Const(0)) => {
                fields[Field::Offset] = none;
            }
            Format::Flat | Format::Global if processor.has_null && info.position(Role::Base).is_none() => {
                fields[Field::Base] = none;
            }
            Format::Scratch => {
                let has_addr = self.operand(Role::Addr) != Operand::Off;
                fields[Field::HasAddr] = has_addr.into();
                // Without that bit, another code for the base says that there is no VGPR either.
                if !processor.has_scratch_with_both_addresses && !has_addr && self.operand(Role::Base) == Operand::Off {
                    fields[Field::Base] = OFF_CODE;
                }
            }
            _ => {}
        }
    }

    fn set_scalar_offset(&self, fields: &mut Fields, processor: &Processor) {
        let bytes = self.modifiers.offset as u32;
        let (mode, displacement) = match self.operand(Role::Offset) {
            Operand::Off if processor.has_smem_byte_offset => (OFFSET_IS_IMMEDIATE, bytes),
            Operand::Off if bytes / 4 <= MAX_SHORT_SMEM_OFFSET => (OFFSET_IS_IMMEDIATE, bytes / 4),
            Operand::Off => (OFFSET_IS_OPERAND, LITERAL_CODE),
            _ if bytes == 0 && self.form != Form::ZeroOffset => {
                (OFFSET_IS_OPERAND, std::mem::take(&mut fields[Field::Offset]))
            }
            _ => (OFFSET_IS_SUM, bytes),
        };
        fields[Field::OffsetMode] = mode;
        fields[Field::Displacement] = displacement;
    }
}

impl OperandInfo {
    /// What this operand's field holds for that value.
    pub(super) fn code(&self, operand: Operand, processor: &Processor) -> u32 {
        match operand {
            Operand::Reg(reg) => reg.code(processor).into(),
            Operand::Const(bits) if self.role == Role::Imm => bits as u32,
            Operand::Const(bits) => inline_code(bits, self.ty, processor).map_or(LITERAL_CODE, u32::from),
            Operand::Encoded(Encoded::Inline(code)) => code.into(),
            Operand::Encoded(Encoded::Literal(_)) | Operand::Symbol(_) => LITERAL_CODE,
            Operand::Off if self.role == Role::Base => no_base_code(processor),
            Operand::Off | Operand::Label(_) => 0,
        }
    }

    /// The bit of `Field::Acc` that says that this operand is in AGPRs.
    pub(super) fn acc_bit(&self) -> u32 {
        match self.role {
            Role::Src0 => 1,
            Role::Src1 => 2,
            _ => ACC_DATA,
        }
    }

    /// The literal that this operand needs to hold that value.
    pub(super) fn literal(&self, operand: Operand, processor: &Processor) -> Option<u32> {
        match operand {
            Operand::Const(_) if self.role == Role::Imm => None,
            Operand::Const(bits) if self.role == Role::Literal || inline_code(bits, self.ty, processor).is_none() => {
                Some(literal(bits, self.ty).unwrap_or_default())
            }
            Operand::Encoded(Encoded::Literal(dword)) => Some(dword),
            Operand::Symbol(_) => Some(0),
            _ => None,
        }
    }
}
