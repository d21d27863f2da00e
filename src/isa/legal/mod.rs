//! The rules that an instruction must keep to be encoded, and to do what it says.

mod modifiers;

use super::{Accepts, Encoded, Flags, Form, Format, Info, Inst, Layouts, Opcode, Operand, OperandInfo, Processor};
use super::{Reg, Role, Type, WaveSize, is_inline, literal};

/// The short forms of a processor that [`Processor::has_true16`] reach the halves of this many VGPRs.
const SHORT_HALF_VGPRS: u16 = 128;

/// The error is the rule that is broken, as a message for the user.
pub(super) type Checked = Result<(), &'static str>;

pub(super) fn require(holds: bool, rule: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(rule) }
}

impl Inst {
    /// Whether a short form can name the VGPRs of all its 16-bit operands.
    pub fn halves_fit_short_form(&self, processor: &Processor) -> bool {
        let is_out_of_reach = |(index, operand): (usize, &Operand)| {
            operand.reg().is_some_and(|reg| reg.is_vgpr() && reg.index() >= SHORT_HALF_VGPRS)
                && self.opcode.info().half_bit(index) != 0
        };
        !processor.has_true16 || !self.operands().iter().enumerate().any(is_out_of_reach)
    }

    /// Fails with the first rule that the instruction breaks on this processor.
    pub fn check(&self, processor: &Processor) -> Checked {
        require(self.opcode.exists_on(processor), "this processor lacks the instruction")?;
        let checker = Checker { inst: self, info: self.opcode.info(), processor, is_vop3: self.is_vop3(processor) };
        checker.check_form()?;
        checker.check_operands()?;
        checker.check_modifiers()
    }

    /// The index of the first operand that breaks this rule by itself.
    pub(super) fn operand_that_breaks(&self, rule: &'static str, processor: &Processor) -> Option<usize> {
        self.opcode.encoding(processor)?;
        let checker = Checker { inst: self, info: self.opcode.info(), processor, is_vop3: self.is_vop3(processor) };
        let mut operands = self.operands.iter().zip(checker.info.operands);
        operands.position(|(&operand, slot)| checker.check_operand(operand, slot) == Err(rule))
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
    /// The rule to report when it is full.
    rule: &'static str,
    carried: [Option<Reg>; Inst::MAX_OPERANDS],
}

impl ConstantBus {
    fn with_slots(free: u8) -> ConstantBus {
        let rule = match free {
            1 => "the constant bus carries only one SGPR or literal",
            _ => "the constant bus carries only two SGPRs or literals",
        };
        ConstantBus { free, rule, carried: [None; Inst::MAX_OPERANDS] }
    }

    fn take_slot(&mut self) -> Checked {
        require(self.free > 0, self.rule)?;
        self.free -= 1;
        Ok(())
    }

    /// A register that is read twice is carried once. A read-only one is the same at any width.
    fn carry(&mut self, reg: Reg) -> Checked {
        let reg = if reg.is_read_only() { reg.lo() } else { reg };
        if reg != Reg::NULL && reg != Reg::LDS_DIRECT && !self.carried.contains(&Some(reg)) {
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
            Form::E64 => {
                self.info.has_e64() && !(self.info.has(Flags::SHORT_ON_RDNA) && self.processor.layouts.is_rdna())
            }
            Form::Sdwa => self.info.has_sdwa_on(self.processor),
            Form::Dpp => self.info.has_dpp_on(self.processor),
            Form::Dpp8 => self.info.has_dpp_on(self.processor) && self.processor.has_dpp8,
            Form::E64Dpp | Form::E64Dpp8 => self.info.has_e64_dpp_on(self.processor),
            Form::Dual => self.processor.has_dual_issue,
            Form::ZeroOffset => self.processor.has_smem_two_offsets,
            Form::Status => {
                let is_load = self.info.has(Flags::LOAD) && !self.info.has(Flags::STORE | Flags::LDS_DMA);
                self.info.format == Format::Mubuf && is_load && !self.processor.has_unified_vgprs
            }
        };
        require(has_form, "the instruction has no such form on this processor")
    }

    fn check_operands(&self) -> Checked {
        let mut literal = None;
        for (index, (&operand, slot)) in self.inst.operands.iter().zip(self.info.operands).enumerate() {
            if self.is_plain_vgpr(operand, slot) {
                debug_assert_eq!(self.check_operand(operand, slot), Ok(()));
                continue;
            }
            self.check_operand(operand, slot)?;
            if let Some(dword) = slot.literal(operand, self.processor) {
                if let Operand::Const(_) = operand {
                    self.check_literal(dword, index)?;
                }
                let own = if let Operand::Symbol(_) = operand { operand } else { Operand::Const(dword.into()) };
                require(literal.is_none_or(|earlier| earlier == own), "only one literal is allowed")?;
                literal = Some(own);
            }
        }
        if self.processor.max_agprs > 0 {
            self.check_agprs()?;
        }
        if self.info.format == Format::Scratch {
            return self.check_scratch_address();
        }
        if !self.info.format.is_valu() {
            return Ok(());
        }

        let mut bus = ConstantBus::with_slots(self.inst.opcode.constant_bus_limit(self.processor));
        if literal.is_some() {
            bus.take_slot()?;
        }
        self.check_vector_registers(bus)
    }

    /// Whether it is one VGPR in a place of the vector ALU that takes any. Most operands are, and break no rule alone.
    fn is_plain_vgpr(&self, operand: Operand, slot: &OperandInfo) -> bool {
        matches!(operand, Operand::Reg(reg) if reg.is_vgpr() && reg.width() == 1)
            && slot.width == 1
            && slot.accepts.contains(Accepts::VGPR)
            && slot.role != Role::Tied
            && self.info.format.is_valu()
            && self.info.format != Format::Mfma
    }

    /// The rules for a literal as the operand with this index.
    fn check_literal(&self, dword: u32, index: usize) -> Checked {
        let Checker { inst, info, processor, .. } = *self;
        if processor.has_true16 && info.half_bit(index) != 0 {
            require(dword <= 0xffff, "a constant does not fit 16 bits")?;
        }
        if info.operands[index].ty == Type::F64 {
            // Assembly has no way to write that.
            let modified = (inst.modifiers.neg | inst.modifiers.abs) >> (index - info.defs().len()) & 1;
            require(modified == 0, "an f64 literal takes no modifier")?;
        }
        Ok(())
    }

    /// One bit says where all the data of a memory access is, and one where an MFMA's accumulator and result are.
    fn check_agprs(&self) -> Checked {
        let Checker { inst, info, .. } = *self;
        let is_matrix = info.format == Format::Mfma;
        if info.format.is_valu() && !is_matrix {
            let writes_scalar =
                inst.opcode == Opcode::v_accvgpr_write_b32 && inst.operands[1].reg().is_some_and(Reg::is_scalar);
            return require(
                !writes_scalar || self.processor.has_unified_vgprs,
                "an AGPR cannot be written from an SGPR",
            );
        }
        let mut first: Option<Reg> = None;
        for (operand, slot) in inst.operands.iter().zip(info.operands) {
            let is_accumulator = slot.role == Role::Src2 && slot.accepts.contains(Accepts::AGPR);
            let Some(reg) = operand.reg().filter(|_| slot.is_data() || is_accumulator) else { continue };
            let first = *first.get_or_insert(reg);
            require(reg.is_agpr() == first.is_agpr(), "the data must be all in VGPRs or all in AGPRs")?;
            let overlaps_partly = is_matrix && reg.width() > 4 && reg != first && reg.overlaps(first);
            require(!overlaps_partly, "the accumulator may not partly overlap the result")?;
        }
        Ok(())
    }

    fn check_scratch_address(&self) -> Checked {
        match (self.inst.operand(Role::Addr), self.inst.operand(Role::Base)) {
            (Operand::Off, Operand::Off) => {
                require(self.processor.has_scratch_without_address, "an operand is missing")
            }
            (Operand::Off, _) | (_, Operand::Off) => Ok(()),
            _ => require(
                self.processor.has_scratch_with_both_addresses,
                "the address may be a VGPR or an SGPR, not both",
            ),
        }
    }

    /// What an operand may be in the instruction's present form.
    fn accepts(&self, slot: &OperandInfo) -> Accepts {
        let Checker { inst, info, processor, is_vop3 } = *self;
        let accepts = slot.accepts_on(info, processor);
        let is_source = matches!(slot.role, Role::Src0 | Role::Src1);
        let has_scalar_src1 = processor.has_dpp_scalar_src1 && info.format != Format::Vop3p;
        match inst.form {
            Form::E64Dpp | Form::E64Dpp8 if slot.role == Role::Src1 && has_scalar_src1 => accepts - Accepts::LITERAL,
            form if form.is_dpp() && is_source => Accepts::VGPR,
            // The dot products of 8-bit floats.
            Form::E64Dpp | Form::E64Dpp8 if info.format == Format::Vop3p && info.sources()[0].ty == Type::B32 => {
                Accepts::VGPR
            }
            Form::E64Dpp | Form::E64Dpp8 => accepts - Accepts::LITERAL,
            _ if is_vop3 && processor.has_vop3_literal => accepts,
            _ if is_vop3 => accepts - Accepts::LITERAL,
            Form::Sdwa if is_source && processor.has_sdwa_scalar => accepts - Accepts::LITERAL,
            Form::Sdwa if is_source => Accepts::VGPR,
            // The 32-bit vector formats have only a VGPR's index for their second source.
            _ if slot.role == Role::Src1 && accepts.contains(Accepts::VGPR) => Accepts::VGPR,
            _ => accepts,
        }
    }

    fn check_operand(&self, operand: Operand, slot: &OperandInfo) -> Checked {
        let accepts = self.accepts(slot);
        match operand {
            Operand::Reg(reg) => self.check_register(reg, slot, accepts),
            Operand::Const(bits) => self.check_constant(bits, slot, accepts),
            Operand::Encoded(encoded) => self.check_encoded(encoded, slot, accepts),
            Operand::Symbol(_) => {
                require(accepts.contains(Accepts::LITERAL) && slot.role != Role::Imm, "this operand cannot be a symbol")
            }
            Operand::Label(_) => require(accepts.contains(Accepts::LABEL), "this operand cannot be a label"),
            Operand::Off => {
                let is_needed_address = slot.role == Role::Addr && self.inst.operand_width(slot, self.processor) > 0;
                require(accepts.contains(Accepts::OFF) && !is_needed_address, "an operand is missing")
            }
        }
    }

    fn check_register(&self, reg: Reg, slot: &OperandInfo, accepts: Accepts) -> Checked {
        let is_any_source = accepts.contains(Accepts::INLINE);
        let file = if reg == Reg::LDS_DIRECT && !is_any_source { Accepts::VGPR } else { reg.into() };
        require(accepts.contains(file), "an operand is in the wrong register file")?;
        require(reg.exists_on(self.processor), "a register is misaligned, or not on this processor")?;
        if reg == Reg::LDS_DIRECT {
            let is_reversed = self.info.name.contains("rev_") && self.info.format != Format::Vop1;
            let is_first_source = slot.role == Role::Src0 && self.info.format.is_valu() && !is_reversed;
            return require(is_first_source && self.inst.form != Form::Sdwa, "this operand cannot be lds_direct");
        }
        if reg.is_read_only() {
            let takes_it = is_any_source || self.inst.opcode == Opcode::s_cbranch_join;
            return require(takes_it, "this operand cannot be a read-only register");
        }
        if reg == Reg::NULL {
            // An address leaves a part out by `Off`, or by an offset of 0.
            let is_buffer_offset = self.info.format.is_buffer() && self.processor.has_inline_buffer_offset;
            let is_left_out = slot.role == Role::Base || slot.role == Role::Offset && !is_buffer_offset;
            return require(slot.width <= 2 && !is_left_out, "this operand cannot be null");
        }
        if slot.role == Role::Dst && self.info.format == Format::Smem {
            require(reg != Reg::M0 && !reg.overlaps(Reg::EXEC), "a scalar load cannot write m0 or exec")?;
        }
        if self.info.has(Flags::GDS_ONLY) && self.processor.needs_aligned_vgprs {
            require(reg.index().is_multiple_of(2), "a register is misaligned")?;
        }
        if slot.role == Role::Tied {
            require(self.inst.operands[0] == reg.into(), "a tied source is not the result")?;
        }
        require(reg.width() == self.inst.operand_width(slot, self.processor), "a register has the wrong width")
    }

    fn check_constant(&self, bits: u64, slot: &OperandInfo, accepts: Accepts) -> Checked {
        if slot.role == Role::Imm {
            return match self.info.format {
                Format::Smem if self.processor.layouts == Layouts::Rdna4 => {
                    require(bits <= 0x1f, "an immediate exceeds 5 bits")
                }
                Format::Smem => require(bits <= 0x7f, "an immediate exceeds 7 bits"),
                Format::Sop1 | Format::Vop3 => require(bits <= 0xff, "an immediate exceeds 8 bits"),
                _ => require(bits <= 0xffff, "an immediate exceeds 16 bits"),
            };
        }
        if slot.role == Role::Offset && !self.processor.has_inline_buffer_offset {
            require(bits == 0, "this offset must be an SGPR or 0")?;
        }
        // There, unlike any other packed instruction, it reads an inline constant in both halves.
        let copies_constants = self.inst.opcode == Opcode::v_pk_fmac_f16 && self.processor.has_true16;
        require(!copies_constants, "this operand cannot be a constant")?;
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

    fn check_encoded(&self, encoded: Encoded, slot: &OperandInfo, accepts: Accepts) -> Checked {
        let is_taken = match encoded {
            Encoded::Inline(_) if slot.role == Role::Offset => {
                return self.check_constant(encoded.value(slot.ty, self.processor), slot, accepts);
            }
            Encoded::Inline(_) => accepts.contains(Accepts::INLINE),
            Encoded::Literal(_) if self.info.format == Format::Smem => self.processor.has_smem_literal,
            // The value of `v_writelane_b32` may be a literal where the instruction has 32 bits.
            Encoded::Literal(_) if self.inst.opcode == Opcode::v_writelane_b32 && !self.is_vop3 => {
                slot.role == Role::Src0
            }
            Encoded::Literal(_) => accepts.contains(Accepts::LITERAL),
        };
        require(is_taken, "this operand cannot be such a constant")
    }

    /// The rules that concern several registers of a vector ALU instruction at once.
    fn check_vector_registers(&self, mut bus: ConstantBus) -> Checked {
        let Checker { inst, info, .. } = *self;
        // LLVM counts an implied mask as all of vcc, and so apart from a source that is vcc_lo.
        for reg in inst.implicitly_read(&WaveSize::WAVE64) {
            bus.carry(reg)?;
        }

        let is_sdwa_compare = inst.form == Form::Sdwa && info.format == Format::Vopc;
        let encodes_masks = self.is_vop3 || is_sdwa_compare && self.processor.has_sdwa_scalar;
        for (index, (operand, slot)) in inst.operands.iter().zip(info.operands).enumerate() {
            let Operand::Reg(reg) = *operand else { continue };
            if slot.ty == Type::Mask && !encodes_masks {
                require(reg == self.processor.wave_size.vcc, "this form's lane mask must be vcc")?;
            }
            if self.processor.has_true16 && !self.is_vop3 && reg.is_vgpr() && info.half_bit(index) != 0 {
                require(reg.index() < SHORT_HALF_VGPRS, "this form reaches only the halves of v0 to v127")?;
            }
            if index < info.defs().len() {
                continue;
            }

            // `v_writelane_b32` can take its lane from m0 without the bus.
            let is_lane_in_m0 = reg == Reg::M0 && inst.opcode == Opcode::v_writelane_b32 && slot.role == Role::Src1;
            if reg.is_scalar() && !is_lane_in_m0 {
                bus.carry(if slot.ty == Type::Mask && !encodes_masks { Reg::VCC } else { reg })?;
            }
            // A tuple may be its own addend.
            if info.has(Flags::EARLY_CLOBBER) && !(inst.opcode == Opcode::v_mqsad_u32_u8 && slot.role == Role::Src2) {
                let overlaps = inst.operands[0].reg().is_some_and(|result| result.overlaps(reg));
                require(!overlaps, "the result may not overlap a source")?;
            }
        }
        Ok(())
    }
}
