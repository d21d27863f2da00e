//! Prints what follows an instruction's operands.

use super::{Names, Printer, decimal, hex};
use crate::isa::syntax::{DPP_CONTROLS, DPP_SHIFTS, SCOPES, SELECTS, UNUSED};
use crate::isa::syntax::{cache_bit_names, dpp_lane_controls, hint_name};
use crate::isa::{Dpp, Flags, Form, Format, Layouts, Mfma, Omod, Operand, Role, Scope, Sdwa, TemporalHint, Type};

impl<N: Names> Printer<'_, N> {
    pub(super) fn memory_modifiers(&mut self) {
        let Printer { inst, info, .. } = *self;
        let modifiers = &inst.modifiers;
        if info.format == Format::Mtbuf {
            decimal(self.out, " format:", modifiers.buffer_format);
        }
        self.flags([(" idxen", modifiers.idxen), (" offen", modifiers.offen), (" addr64", modifiers.addr64)]);

        let shown_as_operand =
            info.format == Format::Smem && inst.operand(Role::Offset) == Operand::Off || info.has(Flags::PREFETCH);
        if let Some(unit) = info.pair_offset_unit() {
            self.offset(" offset0:", modifiers.offset, unit);
            self.offset(" offset1:", modifiers.offset1, unit);
        } else if inst.form == Form::ZeroOffset {
            self.out.push_str(" offset:0x0");
        } else if !shown_as_operand {
            self.offset(" offset:", modifiers.offset, 1);
        }

        // LLVM's assembler wants `lds` before the cache modifiers of a store, and after those of a load.
        let has_lds_bit = info.has_lds_bit_on(self.processor);
        self.flags([(" lds", has_lds_bit && info.has(Flags::STORE))]);
        self.cache_modifiers();
        self.flags([(" gds", modifiers.gds), (" lds", has_lds_bit && info.has(Flags::LOAD))]);
        self.flags([(" tfe", inst.form == Form::Status)]);
    }

    fn cache_modifiers(&mut self) {
        let Printer { inst, info, processor, .. } = *self;
        let modifiers = &inst.modifiers;
        if processor.layouts == Layouts::Rdna4 {
            if modifiers.hint != TemporalHint::Regular || inst.returns_through_glc() {
                self.out.push_str(" th:");
                self.out.extend(hint_name(info, modifiers.hint, modifiers.scope));
            }
            if modifiers.scope != Scope::ComputeUnit {
                self.out.extend([" scope:", SCOPES[modifiers.scope as usize]]);
            }
            return;
        }
        let [glc, slc, sc1] = cache_bit_names(info, processor);
        let has_glc = modifiers.glc || inst.returns_through_glc();
        for (name, is_set) in [(glc, has_glc), (slc, modifiers.slc), ("dlc", modifiers.dlc), (sc1, modifiers.sc1)] {
            if is_set {
                self.out.extend([" ", name]);
            }
        }
    }

    /// Shows the words whose flag is set.
    fn flags<const COUNT: usize>(&mut self, flags: [(&str, bool); COUNT]) {
        for (word, is_set) in flags {
            if is_set {
                self.out.push_str(word);
            }
        }
    }

    fn offset(&mut self, name: &str, bytes: i32, unit: i32) {
        if bytes != 0 {
            decimal(self.out, name, bytes / unit);
        }
    }

    pub(super) fn alu_modifiers(&mut self) {
        let Printer { inst, info, .. } = *self;
        let modifiers = &inst.modifiers;
        if info.format == Format::Mfma {
            return self.mfma(modifiers.mfma);
        }
        if let Operand::Const(table @ 1..) = inst.operand(Role::Imm) {
            hex(self.out, " bitop3:", table);
        }
        self.op_sel();
        if info.format == Format::Vop3p {
            self.mask(" op_sel_hi", modifiers.op_sel_hi, info.plain_modifiers().op_sel_hi);
            if self.lists_negations() {
                self.mask(" neg_lo", modifiers.neg, 0);
            }
            self.mask(" neg_hi", modifiers.neg_hi, 0);
        }

        if modifiers.clamp {
            self.out.push_str(" clamp");
        }
        self.out.push_str(match modifiers.omod {
            Omod::None => "",
            Omod::Mul2 => " mul:2",
            Omod::Mul4 => " mul:4",
            Omod::Div2 => " div:2",
        });

        match inst.form {
            Form::Native | Form::E64 | Form::Dual | Form::ZeroOffset | Form::Status => {}
            Form::Sdwa => self.sdwa(modifiers.sdwa),
            Form::Dpp | Form::E64Dpp => self.dpp(modifiers.dpp),
            Form::Dpp8 | Form::E64Dpp8 => {
                list(self.out, " dpp8", (0..8).map(|lane| modifiers.dpp8.source(lane) as u16));
            }
        }
        self.flags([(" fi:1", modifiers.dpp.fetch_inactive)]);
    }

    fn op_sel(&mut self) {
        let Printer { inst, info, processor, .. } = *self;
        let op_sel = inst.modifiers.op_sel;
        let shown_as_halves = (0..info.operands.len()).fold(0, |bits, index| bits | self.shown_half_bit(index));
        if op_sel & !shown_as_halves == 0 {
            return;
        }
        if info.has(Flags::BYTE_SELECT) && processor.layouts == Layouts::Rdna4 {
            decimal(self.out, " byte_sel:", inst.selected_byte());
        } else if info.flags.contains(Flags::WMMA | Flags::TIED) {
            decimal(self.out, " index_key:", op_sel);
        } else {
            self.bit_list(" op_sel", op_sel, info.op_sel_items());
        }
    }

    fn mfma(&mut self, Mfma { cbsz, abid, blgp }: Mfma) {
        self.offset(" cbsz:", cbsz.into(), 1);
        self.offset(" abid:", abid.into(), 1);
        if self.info.operands[0].ty == Type::F64 && self.processor.layouts == Layouts::Cdna3 {
            self.mask(" neg", blgp, 0);
        } else {
            self.offset(" blgp:", blgp.into(), 1);
        }
    }

    /// Shows a bit for each source, unless all are as in `default`.
    fn mask(&mut self, name: &str, mask: u8, default: u8) {
        let shown = (1 << self.info.listed_sources()) - 1;
        if (mask ^ default) & shown != 0 {
            self.bit_list(name, mask, shown);
        }
    }

    fn bit_list(&mut self, name: &str, mask: u8, shown: u8) {
        let bits = (0..4).filter(|bit| shown >> bit & 1 != 0);
        list(self.out, name, bits.map(|bit| u16::from(mask >> bit & 1)));
    }

    fn sdwa(&mut self, Sdwa { dst_sel, dst_unused, src_sel, .. }: Sdwa) {
        if self.info.has_sdwa_result() {
            self.out.extend([" dst_sel:", SELECTS[dst_sel as usize], " dst_unused:", UNUSED[dst_unused as usize]]);
        }
        for (name, select) in [" src0_sel:", " src1_sel:"].into_iter().zip(src_sel).take(self.info.listed_sources()) {
            self.out.extend([name, SELECTS[select as usize]]);
        }
    }

    fn dpp(&mut self, Dpp { control, row_mask, bank_mask, bound_ctrl, .. }: Dpp) {
        let mut counted = DPP_SHIFTS.into_iter().chain(dpp_lane_controls(self.processor));
        if let Some((name, _)) = DPP_CONTROLS.iter().find(|&&(_, value)| value == control) {
            self.out.extend([" ", name]);
        } else if let Some((name, _)) = counted.find(|&(_, base)| base == control & !0xf) {
            self.out.extend([" ", name]);
            decimal(self.out, ":", control & 0xf);
        } else {
            list(self.out, " quad_perm", (0..4).map(|lane| control >> (2 * lane) & 3));
        }
        hex(self.out, " row_mask:", row_mask.into());
        hex(self.out, " bank_mask:", bank_mask.into());
        if bound_ctrl {
            self.out.push_str(" bound_ctrl:1");
        }
    }
}

/// Such as ` op_sel:[1,0]`.
fn list(out: &mut String, name: &str, items: impl Iterator<Item = u16>) {
    out.push_str(name);
    for (index, item) in items.enumerate() {
        decimal(out, if index == 0 { ":[" } else { "," }, item);
    }
    out.push(']');
}
