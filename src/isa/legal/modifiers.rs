//! Which modifiers an instruction may have.

use super::{Checked, Checker, require};
use crate::isa::{
    Dpp, Flags, Form, Format, Info, Layouts, Mfma, Modifiers, Opcode, Operand, Processor, Role, Scope, Sdwa,
    TemporalHint, Type,
};

impl Checker<'_> {
    pub(super) fn check_modifiers(&self) -> Checked {
        // Most instructions have none. Only for a packed one, and with DPP, is that a choice which may be wrong.
        if self.inst.modifiers.is_none() && self.info.format != Format::Vop3p && !self.inst.form.is_dpp() {
            return Ok(());
        }
        // Each of these copies the modifiers that the instruction may have, so any other shows as a difference.
        let allowed =
            if self.info.format.is_valu() { self.allowed_alu_modifiers() } else { self.allowed_memory_modifiers() };
        require(allowed == self.inst.modifiers, "a modifier is not allowed here")?;
        let is_wide_dpp = self.inst.form.is_dpp() && !self.info.is_narrow();
        require(!is_wide_dpp || allowed.dpp.is_row_share(), "64-bit DPP takes only row_newbcast")?;
        require(self.offsets_fit(), "the offset is out of range")
    }

    fn allowed_memory_modifiers(&self) -> Modifiers {
        let Checker { inst, info, processor, .. } = *self;
        let given = &inst.modifiers;
        let format = info.format;
        if inst.opcode == Opcode::s_endpgm {
            return Modifiers { offset: given.offset & 0xffff, ..Modifiers::NONE };
        }
        let is_lds_access = format == Format::Ds && inst.opcode != Opcode::ds_nop;
        if !is_lds_access && !info.has(Flags::LOAD | Flags::STORE) && info.position(Role::Offset).is_none() {
            return self.allowed_cache_modifiers();
        }

        let mut allowed = Modifiers {
            offset: given.offset,
            no_lds: given.no_lds,
            note: given.note,
            ..self.allowed_cache_modifiers()
        };
        if info.pair_offset_unit().is_some() {
            allowed.offset1 = given.offset1;
        }
        allowed.gds = given.gds && format == Format::Ds && (processor.has_gds || info.has(Flags::GDS_ONLY));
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

    fn allowed_cache_modifiers(&self) -> Modifiers {
        let Checker { inst, info, processor, .. } = *self;
        let given = &inst.modifiers;
        let layouts = processor.layouts;
        let is_vector = info.format.is_vmem();
        let mut allowed = Modifiers::NONE;
        if info.has(Flags::SCOPED) {
            allowed.glc = given.glc && layouts == Layouts::Cdna3;
            allowed.sc1 = given.sc1 && layouts == Layouts::Cdna3;
            if layouts == Layouts::Rdna4 {
                allowed.scope = given.scope;
            }
        }
        if !info.has(Flags::LOAD | Flags::STORE) || info.format == Format::Ds {
            return allowed;
        }

        let is_atomic = info.is_atomic();
        if layouts == Layouts::Rdna4 {
            let last_hint = if inst.returns_through_glc() && given.scope == Scope::System {
                // The bits of the other hint would mean a bypass.
                TemporalHint::Regular
            } else if inst.returns_through_glc() {
                TemporalHint::NonTemporal
            } else if is_atomic || !is_vector {
                TemporalHint::LastUse
            } else if info.has(Flags::LOAD) {
                TemporalHint::NonTemporalHighPriority
            } else {
                TemporalHint::NonTemporalWriteBack
            };
            allowed.hint = TemporalHint::ALL[(given.hint as usize).min(last_hint as usize)];
            allowed.scope = given.scope;
            return allowed;
        }
        // An atomic's `glc` bit belongs to its opcode.
        allowed.glc = given.glc && !is_atomic && (is_vector || layouts != Layouts::Gcn1);
        allowed.slc = given.slc && is_vector;
        allowed.dlc =
            given.dlc && layouts.is_rdna() && !(is_atomic && info.format == Format::Mubuf && layouts == Layouts::Rdna1);
        allowed.sc1 = given.sc1 && is_vector && matches!(layouts, Layouts::Cdna2 | Layouts::Cdna3);
        allowed
    }

    /// A bit for each source that is a value, and so neither tied nor a lane mask, and whose type passes the test.
    fn source_mask(&self, test: impl Fn(Type) -> bool) -> u8 {
        let mut mask = 0;
        for (index, slot) in self.info.sources().iter().enumerate() {
            if !matches!(slot.role, Role::Tied | Role::Imm) && slot.ty != Type::Mask && test(slot.ty) {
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
        if info.format == Format::Mfma {
            let Mfma { cbsz, abid, blgp } = given.mfma;
            let is_sparse = info.has(Flags::TIED);
            allowed.mfma = if info.operands[1].width == 0 {
                // These give the two types, of which there are five, and whether `v_mfma_ld_scale_b32` comes before.
                Mfma { cbsz: cbsz.min(4), abid: abid & 1, blgp: blgp.min(4) }
            } else {
                Mfma { cbsz: cbsz & 7, abid: abid & 15, blgp: if is_sparse { 0 } else { blgp & 7 } }
            };
            return allowed;
        }
        if is_vop3 || matches!(inst.form, Form::Sdwa | Form::Dpp) {
            allowed.neg = given.neg & floats;
            // A carry's register takes the bits of `abs`.
            allowed.abs = if self.has_carry() { 0 } else { given.abs & floats };
        }
        // CDNA's conversions from 8-bit floats do take them.
        let has_output_modifiers = !info.has(Flags::NO_OUTPUT_MODIFIERS) || info.has_sdwa_on(processor);
        allowed.clamp = given.clamp && self.takes_clamp() && has_output_modifiers;
        if self.takes_omod() && has_output_modifiers {
            allowed.omod = given.omod;
        }
        allowed.op_sel = given.op_sel & self.op_sel_bits();

        if info.format == Format::Vop3p {
            allowed.op_sel_hi = Modifiers::PACKED.op_sel_hi;
            if info.selects_halves(processor) {
                allowed.op_sel = given.op_sel & sources;
                allowed.op_sel_hi &= given.op_sel_hi;
            }
            if !info.has(Flags::MIXED) {
                allowed.abs = 0;
                allowed.neg_hi = given.neg_hi & floats;
            }
            if info.has(Flags::SIGN_SELECT) {
                allowed.neg = given.neg & 0b11;
                if info.has(Flags::WMMA) && processor.layouts == Layouts::Rdna3 {
                    allowed.neg_hi = given.neg_hi & 0b11;
                }
            }
        }

        let fetch_inactive = given.dpp.fetch_inactive && processor.has_dpp8;
        if inst.form == Form::Sdwa {
            allowed.sdwa = Sdwa { sext: given.sdwa.sext & sources & !floats, ..given.sdwa };
            if info.own_op_sel != 0 {
                // The part is an 8-bit float, or two.
                allowed.sdwa.sext = 0;
            }
            if !info.has_sdwa_result() {
                (allowed.sdwa.dst_sel, allowed.sdwa.dst_unused) = (Sdwa::NONE.dst_sel, Sdwa::NONE.dst_unused);
            }
        } else if inst.form.is_dpp8() {
            allowed.dpp8 = given.dpp8;
            allowed.dpp.fetch_inactive = fetch_inactive;
        } else if inst.form.is_dpp16() && given.dpp.exists_on(processor) {
            let Dpp { row_mask, bank_mask, .. } = given.dpp;
            allowed.dpp = Dpp { row_mask: row_mask & 0xf, bank_mask: bank_mask & 0xf, fetch_inactive, ..given.dpp };
        }
        allowed
    }

    /// The bits of `op_sel` that it takes, apart from those of a packed instruction's halves.
    fn op_sel_bits(&self) -> u8 {
        let Checker { inst, info, processor, is_vop3 } = *self;
        let mut bits = 0;
        // Where there is SDWA, a VOP1 instruction picks its part with that.
        if is_vop3 && (info.format != Format::Vop1 || !processor.has_sdwa) {
            bits |= info.own_op_sel;
        }
        if processor.has_true16_syntax {
            for (index, operand) in inst.operands().iter().enumerate() {
                if operand.is_vgpr() || is_vop3 {
                    bits |= info.half_bit(index);
                }
            }
        } else if info.has(Flags::OP_SEL_ON_RDNA) && processor.layouts.is_rdna() {
            bits |= (0..info.operands.len()).fold(0, |bits, index| bits | info.half_bit(index));
        } else if info.has(Flags::OP_SEL) && processor.has_op_sel {
            bits |= self.source_mask(|_| true) | Modifiers::OP_SEL_RESULT;
        }
        bits
    }

    fn has_carry(&self) -> bool {
        self.info.defs().len() > 1
    }

    fn has_float_result(&self) -> bool {
        self.info.defs().first().is_some_and(|result| result.ty.is_float())
    }

    fn takes_clamp(&self) -> bool {
        let Checker { inst, info, processor, is_vop3 } = *self;
        if info.format == Format::Vopc {
            // It makes a compare of floats signal at any NaN.
            let is_float = info.compare.is_some() && info.sources()[0].ty.is_float();
            return is_vop3 && is_float && processor.layouts != Layouts::Gcn1
                || inst.form == Form::Sdwa && !processor.has_sdwa_scalar;
        }
        let has_bit = (is_vop3 || inst.form == Form::Sdwa)
            && !info.defs().is_empty()
            && (!self.has_carry() || processor.has_integer_clamp);
        let reads_floats = self.source_mask(Type::is_float) != 0 && !info.has(Flags::SOURCE_MODIFIERS);
        let saturates = processor.has_integer_clamp && (reads_floats || info.has(Flags::SATURATES));
        // These have the bit whether or not their results can overflow.
        let is_packed = info.sources().first().is_some_and(|source| source.ty == Type::PackedB16);
        let is_accumulating_dot = info.flags.contains(Flags::TIED | Flags::NO_SDWA);
        let always_has_it =
            is_packed || is_accumulating_dot || info.has(Flags::OP_SEL) && info.position(Role::Imm).is_none();
        has_bit
            && (self.has_float_result()
                || saturates
                || always_has_it
                || self.converts_bytes()
                || inst.form == Form::Sdwa)
    }

    fn takes_omod(&self) -> bool {
        let has_bits = self.is_vop3 || self.inst.form == Form::Sdwa && self.processor.has_sdwa_scalar;
        // Most conversions to integers have the bits too.
        let converts_float = self.is_vop3
            && self.info.format == Format::Vop1
            && self.source_mask(Type::is_float) != 0
            && !matches!(
                self.inst.opcode,
                Opcode::v_cvt_rpi_i32_f32 | Opcode::v_cvt_flr_i32_f32 | Opcode::v_frexp_exp_i32_f32
            );
        has_bits
            && self.info.format != Format::Vop3p
            && (self.has_float_result() || converts_float || self.converts_bytes())
    }

    /// Whether it converts 8-bit floats to f32, of which it may give two.
    fn converts_bytes(&self) -> bool {
        self.info.format == Format::Vop1 && self.info.own_op_sel != 0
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
        let range = if inst.opcode == Opcode::s_endpgm { 0..=0xffff } else { processor.offset_range(info.format) };
        // From gfx9 on, a scalar offset from an address, but not into a buffer, may be negative.
        let is_buffer = info.operands.iter().any(|slot| slot.role == Role::Base && slot.width > 2);
        let is_signed = info.format == Format::Smem && processor.has_smem_two_offsets && !is_buffer;
        range.contains(&offset) || is_signed && range.contains(&!offset)
    }
}

impl Info {
    /// Whether a VOP3P instruction takes `op_sel` and `op_sel_hi` for the halves of its sources.
    pub fn selects_halves(&self, processor: &Processor) -> bool {
        let is_dot =
            !self.has(Flags::MIXED) && self.defs().iter().any(|result| matches!(result.ty, Type::B32 | Type::F32));
        let has_halves = !matches!(self.sources()[0].ty, Type::B32 | Type::PackedBf16) && !self.has(Flags::WMMA);
        has_halves && !(is_dot && processor.layouts == Layouts::Cdna3)
    }
}
