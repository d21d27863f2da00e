//! The rules that an instruction must keep to be encoded, and to do what it says.

use super::{Accepts, Dpp, Flags, Form, Format, Info, Inst, Modifiers, Opcode, Operand, OperandInfo, Processor};
use super::{Reg, Role, Sdwa, Type, is_inline, literal};

/// The error is the rule that is broken, as a message for the user.
type Checked = Result<(), &'static str>;

fn require(holds: bool, rule: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(rule) }
}

impl Inst {
    /// Fails with the first rule that the instruction breaks on this processor.
    pub fn check(&self, processor: &Processor) -> Checked {
        require(self.opcode.exists_on(processor), "this processor lacks the instruction")?;
        let checker = Checker { inst: self, info: self.opcode.info(), processor, is_vop3: self.is_vop3(processor) };
        checker.check_form()?;
        checker.check_operands()?;
        checker.check_modifiers()
    }
}

struct Checker<'a> {
    inst: &'a Inst,
    info: &'a Info,
    processor: &'a Processor,
    is_vop3: bool,
}

/// The scalar values that a vector instruction reads. They reach its lanes over one narrow bus.
struct ConstantBus {
    free: u8,
    carried: [Option<Reg>; Inst::MAX_OPERANDS],
}

impl ConstantBus {
    fn take_slot(&mut self) -> Checked {
        require(self.free > 0, "the constant bus carries only one SGPR or literal")?;
        self.free -= 1;
        Ok(())
    }

    /// A register that is read twice is carried once.
    fn carry(&mut self, reg: Reg) -> Checked {
        if !self.carried.contains(&Some(reg)) {
            self.take_slot()?;
            self.carried[usize::from(self.free)] = Some(reg);
        }
        Ok(())
    }
}

impl Checker<'_> {
    fn check_form(&self) -> Checked {
        let has_form = match self.inst.form {
            Form::Native => self.inst.opcode != Opcode::v_mov_b32_dpp,
            Form::E64 => self.info.has_e64(),
            Form::Sdwa => self.info.has_sdwa_on(self.processor),
            Form::Dpp => self.info.has_dpp_on(self.processor),
        };
        require(has_form, "the instruction has no such form on this processor")
    }

    fn check_operands(&self) -> Checked {
        let mut literal = None;
        for (&operand, slot) in self.inst.operands.iter().zip(self.info.operands) {
            self.check_operand(operand, slot)?;
            if slot.literal(operand, self.processor).is_some() {
                require(literal.is_none_or(|earlier| earlier == operand), "only one literal is allowed")?;
                literal = Some(operand);
            }
        }
        if !self.info.format.is_valu() {
            return Ok(());
        }

        let mut bus = ConstantBus { free: self.processor.constant_bus_limit, carried: [None; Inst::MAX_OPERANDS] };
        if literal.is_some() {
            bus.take_slot()?;
        }
        self.check_vector_registers(bus)
    }

    /// What an operand may be in the instruction's present form.
    fn accepts(&self, slot: &OperandInfo) -> Accepts {
        let is_source = matches!(slot.role, Role::Src0 | Role::Src1);
        match self.inst.form {
            _ if self.is_vop3 => slot.accepts - Accepts::LITERAL,
            Form::Sdwa if is_source && self.processor.has_sdwa_scalar => slot.accepts - Accepts::LITERAL,
            Form::Sdwa | Form::Dpp if is_source => Accepts::VGPR,
            // The 32-bit vector formats have only a VGPR's index for their second source.
            _ if slot.role == Role::Src1 && slot.accepts.contains(Accepts::VGPR) => Accepts::VGPR,
            _ => slot.accepts,
        }
    }

    fn check_operand(&self, operand: Operand, slot: &OperandInfo) -> Checked {
        let accepts = self.accepts(slot);
        match operand {
            Operand::Reg(reg) => self.check_register(reg, slot, accepts),
            Operand::Const(bits) => self.check_constant(bits, slot, accepts),
            Operand::Symbol(_) => {
                require(accepts.contains(Accepts::LITERAL) && slot.role != Role::Imm, "this operand cannot be a symbol")
            }
            Operand::Label(_) => require(accepts.contains(Accepts::LABEL), "this operand cannot be a label"),
            Operand::Off => {
                let is_needed_address = slot.role == Role::Addr && self.inst.operand_width(slot) > 0;
                require(accepts.contains(Accepts::OFF) && !is_needed_address, "an operand is missing")
            }
        }
    }

    fn check_register(&self, reg: Reg, slot: &OperandInfo, accepts: Accepts) -> Checked {
        require(accepts.contains(reg.bank().into()), "an operand is in the wrong register file")?;
        require(reg.exists_on(self.processor), "a register is misaligned, or not on this processor")?;
        if reg.is_read_only() {
            return require(accepts.contains(Accepts::INLINE), "this operand cannot be a read-only register");
        }
        if slot.role == Role::Dst && self.info.format == Format::Smem {
            require(reg.unit() < Reg::M0.unit(), "a scalar load cannot write m0 or exec")?;
        }
        if slot.role == Role::Tied {
            require(self.inst.operands[0] == reg.into(), "a tied source is not the result")?;
        }
        require(reg.width() == self.inst.operand_width(slot), "a register has the wrong width")
    }

    fn check_constant(&self, bits: u64, slot: &OperandInfo, accepts: Accepts) -> Checked {
        if slot.role == Role::Imm {
            return match self.info.format {
                Format::Smem => require(bits <= 0x7f, "an immediate exceeds 7 bits"),
                _ => require(bits <= 0xffff, "an immediate exceeds 16 bits"),
            };
        }
        let is_inline = is_inline(bits, slot.ty, self.processor);
        if slot.ty == Type::F16 && !self.processor.has_16_bit_insts {
            let is_literal = accepts.contains(Accepts::LITERAL) && !is_inline;
            return require(is_literal, "this processor has no inline constants of 16 bits");
        }
        if is_inline && accepts.contains(Accepts::INLINE) {
            return Ok(());
        }
        require(accepts.contains(Accepts::LITERAL), "this operand cannot be such a constant")?;
        require(literal(bits, slot.ty).is_some(), "a constant does not fit a 32-bit literal")
    }

    /// The rules that concern several registers of a vector ALU instruction at once.
    fn check_vector_registers(&self, mut bus: ConstantBus) -> Checked {
        let Checker { inst, info, .. } = *self;
        for reg in inst.implicitly_read() {
            bus.carry(reg)?;
        }

        let is_sdwa_compare = inst.form == Form::Sdwa && info.format == Format::Vopc;
        let encodes_masks = self.is_vop3 || is_sdwa_compare && self.processor.has_sdwa_scalar;
        for (index, (operand, slot)) in inst.operands.iter().zip(info.operands).enumerate() {
            let Operand::Reg(reg) = *operand else { continue };
            if slot.ty == Type::Mask && !encodes_masks {
                require(reg == Reg::VCC, "this form's lane mask must be vcc")?;
            }
            if index < info.defs().len() {
                continue;
            }

            // `v_writelane_b32` can take its lane from m0 without the bus.
            let is_lane_in_m0 = reg == Reg::M0 && inst.opcode == Opcode::v_writelane_b32 && slot.role == Role::Src1;
            if reg.is_scalar() && !is_lane_in_m0 {
                bus.carry(reg)?;
            }
            if info.has(Flags::EARLY_CLOBBER) {
                let overlaps = inst.operands[0].reg().is_some_and(|result| result.overlaps(reg));
                require(!overlaps, "the result may not overlap a source")?;
            }
        }
        Ok(())
    }

    fn check_modifiers(&self) -> Checked {
        // Most instructions have none. Only for a packed one is that a choice which may be wrong.
        if self.inst.modifiers == Modifiers::NONE && self.info.format != Format::Vop3p {
            return Ok(());
        }
        // Each of these copies the modifiers that the instruction may have, so any other shows as a difference.
        let allowed =
            if self.info.format.is_valu() { self.allowed_alu_modifiers() } else { self.allowed_memory_modifiers() };
        require(allowed == self.inst.modifiers, "a modifier is not allowed here")?;
        require(self.offsets_fit(), "the offset is out of range")
    }

    fn allowed_memory_modifiers(&self) -> Modifiers {
        let Checker { inst, info, processor, .. } = *self;
        let given = &inst.modifiers;
        let format = info.format;
        let is_lds_access = format == Format::Ds && inst.opcode != Opcode::ds_nop;
        if !is_lds_access && info.access.is_none() && info.position(Role::Offset).is_none() {
            return Modifiers::NONE;
        }

        let mut allowed = Modifiers { offset: given.offset, no_lds: given.no_lds, ..Modifiers::NONE };
        if info.pair_offset_unit().is_some() {
            allowed.offset1 = given.offset1;
        }
        // An atomic's `glc` bit belongs to its opcode.
        let is_load_or_store = info.has(Flags::LOAD) != info.has(Flags::STORE);
        let has_glc_bit = format.is_vmem() || format == Format::Smem && processor.has_gcn3_encoding;
        allowed.glc = given.glc && has_glc_bit && is_load_or_store;
        allowed.slc = given.slc && format.is_vmem();
        allowed.gds = given.gds && format == Format::Ds;
        if format.is_buffer() && info.position(Role::Addr).is_some() {
            allowed.offen = given.offen && !given.addr64;
            allowed.idxen = given.idxen && !given.addr64;
            allowed.addr64 = given.addr64 && processor.has_addr64;
        }
        if format == Format::Mtbuf {
            allowed.buffer_format = given.buffer_format & 0x7f;
        }
        allowed
    }

    /// A bit for each source that is a value, and so neither tied nor a lane mask, and whose type passes the test.
    fn source_mask(&self, test: impl Fn(Type) -> bool) -> u8 {
        let mut mask = 0;
        for (index, slot) in self.info.sources().iter().enumerate() {
            if slot.role != Role::Tied && slot.ty != Type::Mask && test(slot.ty) {
                mask |= 1 << index;
            }
        }
        mask
    }

    fn allowed_alu_modifiers(&self) -> Modifiers {
        let Checker { inst, info, processor, is_vop3 } = *self;
        let given = &inst.modifiers;
        let sources = self.source_mask(|_| true);
        let floats = self.source_mask(|ty| ty.is_float() || info.has(Flags::SOURCE_MODIFIERS));

        let mut allowed = Modifiers::NONE;
        if is_vop3 || inst.form != Form::Native {
            allowed.neg = given.neg & floats;
            // A carry's register takes the bits of `abs`.
            allowed.abs = if self.has_carry() { 0 } else { given.abs & floats };
        }
        allowed.clamp = given.clamp && self.takes_clamp();
        if self.takes_omod() {
            allowed.omod = given.omod;
        }
        if info.has(Flags::OP_SEL) && processor.has_op_sel {
            allowed.op_sel = given.op_sel & (sources | Modifiers::OP_SEL_RESULT);
        }

        if info.format == Format::Vop3p && info.sources()[0].ty == Type::B32 {
            // A dot product of bytes or nibbles has no halves to choose from.
            allowed.op_sel_hi = Modifiers::PACKED.op_sel_hi;
        } else if info.format == Format::Vop3p {
            allowed.op_sel = given.op_sel & sources;
            allowed.op_sel_hi = given.op_sel_hi & Modifiers::PACKED.op_sel_hi;
            if !info.has(Flags::MIXED) {
                allowed.abs = 0;
                allowed.neg_hi = given.neg_hi & floats;
            }
        }

        match inst.form {
            Form::Sdwa => allowed.sdwa = Sdwa { sext: given.sdwa.sext & sources & !floats, ..given.sdwa },
            Form::Dpp if Dpp::is_valid_control(given.dpp.control) => {
                allowed.dpp =
                    Dpp { row_mask: given.dpp.row_mask & 0xf, bank_mask: given.dpp.bank_mask & 0xf, ..given.dpp };
            }
            _ => {}
        }
        allowed
    }

    fn has_carry(&self) -> bool {
        self.info.defs().len() > 1
    }

    fn has_float_result(&self) -> bool {
        self.info.defs().first().is_some_and(|result| result.ty.is_float())
    }

    fn takes_clamp(&self) -> bool {
        let Checker { inst, info, processor, is_vop3 } = *self;
        let has_bit = (is_vop3 || inst.form == Form::Sdwa)
            && info.format != Format::Vopc
            && (!self.has_carry() || processor.has_integer_clamp);
        let reads_floats = self.source_mask(Type::is_float) != 0 && !info.has(Flags::SOURCE_MODIFIERS);
        let saturates = processor.has_integer_clamp && (reads_floats || info.has(Flags::SATURATES));
        has_bit && (self.has_float_result() || saturates || inst.form == Form::Sdwa)
    }

    fn takes_omod(&self) -> bool {
        let has_bits = self.is_vop3 || self.inst.form == Form::Sdwa && self.processor.has_sdwa_scalar;
        has_bits && self.info.format != Format::Vop3p && self.has_float_result()
    }

    fn offsets_fit(&self) -> bool {
        let Checker { inst, info, processor, .. } = *self;
        let Modifiers { offset, offset1, .. } = inst.modifiers;
        if let Some(unit) = info.pair_offset_unit() {
            let fits = |offset: i32| offset % unit == 0 && (0..=255).contains(&(offset / unit));
            return fits(offset) && fits(offset1);
        }
        if info.format == Format::Smem {
            let adds_to_sgpr = offset != 0 && inst.operand(Role::Offset) != Operand::Off;
            if adds_to_sgpr && !processor.has_smem_two_offsets || offset % 4 != 0 && !processor.has_smem_byte_offset {
                return false;
            }
        }
        processor.offset_range(info.format).contains(&offset)
    }
}
