//! The rules that an instruction must keep to be encoded, and to do what it says.

use super::*;

const BUS_RULE: &str = "the constant bus carries only one SGPR or literal";

/// Fails with `reason` unless `holds`.
fn require(holds: bool, reason: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(reason) }
}

impl Inst {
    /// Fails with the rule that the instruction breaks on this processor.
    pub fn check(&self, processor: &Processor) -> Result<(), &'static str> {
        let info = self.opcode.info();
        require(self.opcode.exists_on(processor), "this processor lacks the instruction")?;
        let has_form = match self.form {
            Form::Native => self.opcode != Opcode::v_mov_b32_dpp,
            Form::E64 => info.has_e64(),
            Form::Sdwa => info.has_sdwa_on(processor),
            Form::Dpp => info.has_dpp_on(processor),
        };
        require(has_form, "the instruction has no such form on this processor")?;
        let is_vop3 = self.is_vop3(processor);
        let mut literal = None;
        for (&operand, slot) in self.operands.iter().zip(info.operands) {
            self.check_operand(operand, slot, self.accepts(slot, is_vop3, processor), processor)?;
            if slot.literal(operand, processor).is_some() {
                require(literal.replace(operand).is_none_or(|other| other == operand), "only one literal is allowed")?;
            }
        }
        if info.format.is_valu() {
            self.check_vector_sources(literal.is_some(), is_vop3, processor)?;
        }
        if info.format != Format::Vop3p && self.modifiers == Modifiers::NONE {
            return Ok(());
        }
        require(self.allowed_modifiers(is_vop3, processor) == self.modifiers, "a modifier is not allowed here")?;
        self.check_offsets(processor)
    }

    /// What an operand may be in the instruction's present form.
    fn accepts(&self, slot: &OperandInfo, is_vop3: bool, processor: &Processor) -> Accepts {
        let is_source = matches!(slot.role, Role::Src0 | Role::Src1);
        match self.form {
            _ if is_vop3 => slot.accepts - Accepts::LITERAL,
            Form::Sdwa if is_source && processor.has_sdwa_scalar => slot.accepts - Accepts::LITERAL,
            Form::Sdwa | Form::Dpp if is_source => Accepts::VGPR,
            _ if slot.role == Role::Src1 && slot.accepts.contains(Accepts::VGPR) => Accepts::VGPR,
            _ => slot.accepts,
        }
    }

    fn check_operand(
        &self,
        operand: Operand,
        slot: &OperandInfo,
        accepts: Accepts,
        processor: &Processor,
    ) -> Result<(), &'static str> {
        let width = if slot.width == 0 { self.address_width() } else { slot.width };
        match operand {
            Operand::Reg(reg) => {
                let file = if reg.is_vgpr() { Accepts::VGPR } else { Accepts::SGPR };
                require(accepts.contains(file), "an operand is in the wrong register file")?;
                require(reg.exists_on(processor), "a register is misaligned, or not on this processor")?;
                if reg.is_read_only() {
                    return require(accepts.contains(Accepts::INLINE), "this operand cannot be a read-only register");
                }
                let is_load = slot.role == Role::Dst && self.opcode.info().format == Format::Smem;
                require(!is_load || reg.unit() < Reg::M0.unit(), "a scalar load cannot write m0 or exec")?;
                require(slot.role != Role::Tied || operand == self.operands[0], "a tied source is not the result")?;
                require(reg.width() == width, "a register has the wrong width")
            }
            Operand::Const(bits) if slot.role == Role::Imm && self.opcode.info().format == Format::Smem => {
                require(bits <= 0x7f, "an immediate exceeds 7 bits")
            }
            Operand::Const(bits) if slot.role == Role::Imm => require(bits <= 0xffff, "an immediate exceeds 16 bits"),
            Operand::Const(bits) if slot.ty == Type::F16 && !processor.has_16_bit_insts => {
                let is_literal = accepts.contains(Accepts::LITERAL) && !is_inline(bits, slot.ty, processor);
                require(is_literal, "this processor has no inline constants of 16 bits")
            }
            Operand::Const(bits) if accepts.contains(Accepts::INLINE) && is_inline(bits, slot.ty, processor) => Ok(()),
            Operand::Const(bits) => {
                require(accepts.contains(Accepts::LITERAL), "this operand cannot be such a constant")?;
                require(literal(bits, slot.ty).is_some(), "a constant does not fit a 32-bit literal")
            }
            Operand::Symbol(_) => {
                require(accepts.contains(Accepts::LITERAL) && slot.role != Role::Imm, "this operand cannot be a symbol")
            }
            Operand::Label(_) => require(accepts.contains(Accepts::LABEL), "this operand cannot be a label"),
            Operand::Off => require(
                accepts.contains(Accepts::OFF) && (slot.role != Role::Addr || width == 0),
                "an operand is missing",
            ),
        }
    }

    fn check_vector_sources(
        &self,
        has_literal: bool,
        is_vop3: bool,
        processor: &Processor,
    ) -> Result<(), &'static str> {
        let info = self.opcode.info();
        let mut on_bus =
            info.has(Flags::READS_VCC).then_some(Reg::VCC).or(info.has(Flags::READS_M0).then_some(Reg::M0));
        require(!has_literal || on_bus.is_none(), BUS_RULE)?;
        let names_masks =
            is_vop3 || self.form == Form::Sdwa && info.format == Format::Vopc && processor.has_sdwa_scalar;
        for (index, (operand, slot)) in self.operands.iter().zip(info.operands).enumerate() {
            let Operand::Reg(reg) = *operand else { continue };
            require(slot.ty != Type::Mask || names_masks || reg == Reg::VCC, "this form's lane mask must be vcc")?;
            if index < info.defs().len() {
                continue;
            }
            let is_free =
                reg.is_vgpr() || reg == Reg::M0 && self.opcode == Opcode::v_writelane_b32 && slot.role == Role::Src1;
            let fits = is_free || !has_literal && on_bus.replace(reg).is_none_or(|other| other == reg);
            require(fits, BUS_RULE)?;
            let overlaps = || self.operands[0].reg().is_some_and(|result| result.overlaps(reg));
            require(!info.has(Flags::EARLY_CLOBBER) || !overlaps(), "the result may not overlap a source")?;
        }
        Ok(())
    }

    /// The instruction's modifiers, without those that its form cannot encode or its types do not take.
    fn allowed_modifiers(&self, is_vop3: bool, processor: &Processor) -> Modifiers {
        let (info, given) = (self.opcode.info(), self.modifiers);
        let mut allowed = Modifiers::NONE;
        let format = info.format;
        if !format.is_valu() {
            let is_lds_access = format == Format::Ds && self.opcode != Opcode::ds_nop;
            if is_lds_access || info.access.is_some() || info.position(Role::Offset).is_some() {
                allowed.offset = given.offset;
                allowed.offset1 =
                    if info.access.is_some_and(|access| access.pair != Pair::Single) { given.offset1 } else { 0 };
                let takes_glc = format.is_vmem() || format == Format::Smem && processor.has_smem_byte_offset;
                let is_atomic = info.flags.contains(Flags::LOAD | Flags::STORE);
                allowed.glc = given.glc && takes_glc && info.has(Flags::LOAD | Flags::STORE) && !is_atomic;
                allowed.slc = given.slc && format.is_vmem();
                allowed.gds = given.gds && format == Format::Ds;
                let has_buffer_address = format.is_buffer() && info.position(Role::Addr).is_some();
                allowed.offen = given.offen && has_buffer_address && !given.addr64;
                allowed.idxen = given.idxen && has_buffer_address && !given.addr64;
                allowed.addr64 = given.addr64 && has_buffer_address && processor.has_addr64;
                allowed.buffer_format = if format == Format::Mtbuf { given.buffer_format & 0x7f } else { 0 };
                allowed.no_lds = given.no_lds;
            }
            return allowed;
        }
        let (mut sources, mut floats) = (0, 0);
        for (index, slot) in
            info.sources().iter().enumerate().filter(|(_, slot)| slot.role != Role::Tied && slot.ty != Type::Mask)
        {
            sources |= 1 << index;
            floats |= u8::from(slot.ty.is_float() || info.has(Flags::SOURCE_MODIFIERS)) << index;
        }
        let result = info.defs().first().map(|slot| slot.ty);
        let has_carry = info.defs().len() > 1;
        if is_vop3 || self.form != Form::Native {
            allowed.neg = given.neg & floats;
            allowed.abs = if has_carry { 0 } else { given.abs & floats };
        }
        if is_vop3 || self.form == Form::Sdwa {
            let converts = floats != 0 && !info.has(Flags::SOURCE_MODIFIERS);
            let saturates = (converts || info.has(Flags::SATURATES)) && processor.has_integer_clamp;
            let is_float = result.is_some_and(Type::is_float);
            let has_bit = format != Format::Vopc && (!has_carry || processor.has_integer_clamp);
            allowed.clamp = given.clamp && has_bit && (is_float || saturates || self.form == Form::Sdwa);
            let scales = result.is_some_and(Type::is_float) && (is_vop3 || processor.has_sdwa_scalar);
            allowed.omod = if scales && format != Format::Vop3p { given.omod } else { Omod::None };
        }
        if info.has(Flags::OP_SEL) && processor.has_op_sel {
            allowed.op_sel = given.op_sel & (sources | 8);
        }
        if format == Format::Vop3p && info.sources()[0].ty == Type::B32 {
            allowed.op_sel_hi = Modifiers::PACKED.op_sel_hi;
        } else if format == Format::Vop3p {
            (allowed.op_sel, allowed.op_sel_hi) = (given.op_sel & sources, given.op_sel_hi & 7);
            if !info.has(Flags::MIXED) {
                (allowed.abs, allowed.neg_hi) = (0, given.neg_hi & floats);
            }
        }
        match self.form {
            Form::Sdwa if info.has(Flags::SOURCE_MODIFIERS) => allowed.sdwa = Sdwa { sext: 0, ..given.sdwa },
            Form::Sdwa => allowed.sdwa = Sdwa { sext: given.sdwa.sext & sources & !floats, ..given.sdwa },
            Form::Dpp if Dpp::is_valid_control(given.dpp.control) => {
                allowed.dpp =
                    Dpp { row_mask: given.dpp.row_mask & 15, bank_mask: given.dpp.bank_mask & 15, ..given.dpp };
            }
            _ => {}
        }
        allowed
    }

    fn check_offsets(&self, processor: &Processor) -> Result<(), &'static str> {
        let (info, Modifiers { offset, offset1, .. }) = (self.opcode.info(), self.modifiers);
        let fits = match info.access {
            Some(access) if access.pair != Pair::Single => {
                let unit = access.offset_unit();
                [offset, offset1].iter().all(|offset| offset % unit == 0 && (0..=255).contains(&(offset / unit)))
            }
            _ if info.format == Format::Smem => {
                let is_alone =
                    processor.has_smem_two_offsets || offset == 0 || self.operand(Role::Offset) == Operand::Off;
                let is_whole = processor.has_smem_byte_offset || offset % 4 == 0;
                is_alone && is_whole && processor.offset_range(Format::Smem).contains(&offset)
            }
            _ => processor.offset_range(info.format).contains(&offset),
        };
        require(fits, "the offset is out of range")
    }
}
