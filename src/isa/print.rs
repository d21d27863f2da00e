//! Turns instructions into text, in llc's syntax. This runs for every instruction, so it avoids `std::fmt`.

use super::constant::{FIRST_FLOAT_CODE, INV_2PI_CODE, InlineFloat, inline_code};
use super::syntax::{DPP_CONTROLS, DPP_SHIFTS, HWREGS, SELECTS, SPECIAL_REGISTERS, UNUSED};
use super::syntax::{form_suffix, relocation_suffix};
use super::{Code, Counter, Dpp, Flags, Form, Format, Hwreg, Info, Inst, Label, Modifiers, Omod, Opcode, Operand};
use super::{OperandInfo, Processor, Reg, Role, Sdwa, SymbolId, SymbolRef, Type, Waitcnt};

/// Spells what an instruction refers to outside itself.
pub trait Names {
    fn label(&self, label: Label, out: &mut String);
    fn symbol(&self, symbol: SymbolId, out: &mut String);
}

/// Spells labels and symbols by their numbers, for code that belongs to no module yet.
struct Numbers;

impl Names for Numbers {
    fn label(&self, label: Label, out: &mut String) {
        out.push_str(&label.to_string());
    }

    fn symbol(&self, symbol: SymbolId, out: &mut String) {
        out.push_str(&symbol.to_string());
    }
}

impl Code {
    /// The assembly, with labels and symbols by number, for dumps.
    pub fn text(&self, processor: &Processor) -> String {
        let mut text = String::new();
        for block in &self.blocks {
            Numbers.label(block.label, &mut text);
            text.push_str(":\n");
            for inst in &block.insts {
                text.push('\t');
                inst.print(processor, &Numbers, &mut text);
                text.push('\n');
            }
        }
        text
    }
}

impl Inst {
    /// The assembly, with labels and symbols by number. The instruction need not be legal.
    pub fn text(&self, processor: &Processor) -> String {
        let mut text = String::new();
        self.print(processor, &Numbers, &mut text);
        text
    }

    pub fn print(&self, processor: &Processor, names: &impl Names, out: &mut String) {
        Printer { inst: self, info: self.opcode.info(), processor, names, out }.print();
    }
}

impl Reg {
    pub fn print(self, out: &mut String) {
        if !self.is_vgpr() && !self.is_sgpr() {
            return self.print_special(out);
        }
        out.push(self.bank().prefix());
        if self.width() == 1 {
            decimal(out, "", self.index());
        } else {
            decimal(out, "[", self.index());
            decimal(out, ":", self.index() + u16::from(self.width()) - 1);
            out.push(']');
        }
    }

    fn print_special(self, out: &mut String) {
        let special = SPECIAL_REGISTERS.into_iter().find(|(_, whole)| whole.overlaps(self.lo()));
        let (name, whole) = special.unwrap_or(("?", self));
        out.push_str(name);
        if self.width() < whole.width() {
            out.push_str(if self == whole.lo() { "_lo" } else { "_hi" });
        }
    }
}

impl std::fmt::Display for Reg {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut text = String::new();
        self.print(&mut text);
        formatter.pad(&text)
    }
}

struct Printer<'a, N> {
    inst: &'a Inst,
    info: &'a Info,
    processor: &'a Processor,
    names: &'a N,
    out: &'a mut String,
}

impl<N: Names> Printer<'_, N> {
    fn print(&mut self) {
        let Printer { inst, info, .. } = *self;
        self.mnemonic();

        for (index, (&operand, slot)) in inst.operands.iter().zip(info.operands).enumerate() {
            if slot.role == Role::Tied {
                break;
            }
            self.out.push_str(if index == 0 { " " } else { ", " });
            let source = index.checked_sub(info.defs().len());
            match source.and_then(|source| self.brackets(source, operand)) {
                None => self.operand(operand, slot),
                Some([open, close]) => {
                    self.out.push_str(open);
                    self.operand(operand, slot);
                    self.out.push_str(close);
                }
            }
        }

        if info.format.is_valu() {
            if inst.form != Form::Native || inst.modifiers != info.plain_modifiers() {
                self.alu_modifiers();
            }
        } else if !info.format.is_salu() {
            self.memory_modifiers();
        }
    }

    fn mnemonic(&mut self) {
        let encoding = self.inst.opcode.encoding(self.processor);
        self.out.push_str(match encoding {
            _ if self.inst.opcode == Opcode::p_dword => ".long",
            Some(encoding) => encoding.name,
            None => self.info.name,
        });
        if self.info.has_e64() && encoding.is_some_and(|encoding| encoding.format != Format::Vop3) {
            self.out.push_str(form_suffix(self.inst.form));
        }
    }

    /// The text before and after the source with this index that shows its modifiers, if it has any.
    fn brackets(&self, source: usize, operand: Operand) -> Option<[&'static str; 2]> {
        let modifiers = &self.inst.modifiers;
        let is_set = |mask: u8| mask >> source & 1 != 0;
        let negated = is_set(modifiers.neg) && !self.lists_negations();
        Some(match (negated, is_set(modifiers.abs)) {
            _ if is_set(modifiers.sdwa.sext) => ["sext(", ")"],
            (false, false) => return None,
            // A minus before a number would be read as part of the number.
            (true, false) if operand.reg().is_none() => ["neg(", ")"],
            (true, false) => ["-", ""],
            (false, true) => ["|", "|"],
            (true, true) => ["-|", "|"],
        })
    }

    /// Whether negations stand after the operands, as `neg_lo` and `neg_hi`.
    fn lists_negations(&self) -> bool {
        self.info.format == Format::Vop3p && !self.info.has(Flags::MIXED)
    }

    fn operand(&mut self, operand: Operand, slot: &OperandInfo) {
        match operand {
            Operand::Reg(reg) => reg.print(self.out),
            Operand::Const(bits) if slot.role == Role::Imm => self.immediate(bits),
            Operand::Const(bits) => self.constant(bits, slot),
            // A scalar access with no SGPR for its offset shows its immediate offset here, in the encoding's unit.
            Operand::Off if slot.role == Role::Offset => {
                let offset = self.inst.modifiers.offset / self.processor.smem_offset_unit();
                hex(self.out, if offset < 0 { "-" } else { "" }, offset.unsigned_abs().into());
            }
            Operand::Off => self.out.push_str("off"),
            Operand::Label(label) => self.names.label(label, self.out),
            Operand::Symbol(SymbolRef { symbol, relocation, addend }) => {
                self.names.symbol(symbol, self.out);
                self.out.push_str(relocation_suffix(relocation));
                if addend != 0 {
                    decimal(self.out, if addend > 0 { "+" } else { "" }, addend);
                }
            }
        }
    }

    fn constant(&mut self, bits: u64, slot: &OperandInfo) {
        let code = if slot.role == Role::Literal { None } else { inline_code(bits, slot.ty, self.processor) };
        match code {
            Some(INV_2PI_CODE) if slot.ty.bits() == 64 => self.out.push_str("0.15915494309189532"),
            Some(code @ FIRST_FLOAT_CODE..) => self.out.push_str(InlineFloat::with_code(code).text),
            Some(_) => decimal(self.out, "", slot.ty.sign_extend(bits)),
            // An f64 literal is written as its high half.
            None if slot.ty == Type::F64 && bits as u32 == 0 => hex(self.out, "", bits >> 32),
            None => hex(self.out, "", slot.ty.truncate(bits)),
        }
    }

    fn immediate(&mut self, bits: u64) {
        match self.inst.opcode {
            // The names of the counters cannot show a bit that belongs to none of them.
            Opcode::s_waitcnt if Waitcnt::from_bits(bits, self.processor).bits() == bits => {
                self.waitcnt(Waitcnt::from_bits(bits, self.processor));
            }
            Opcode::s_getreg_b32 | Opcode::s_setreg_b32 | Opcode::s_setreg_imm32_b32 => {
                self.hwreg(Hwreg::from_bits(bits))
            }
            _ if self.info.format == Format::Sopk => hex(self.out, "", bits),
            _ => decimal(self.out, "", bits),
        }
    }

    /// Shows the counters that are waited for, or all of them if none is.
    fn waitcnt(&mut self, wait: Waitcnt) {
        let none = Waitcnt::none(self.processor);
        let mut separator = "";
        for counter in Counter::ALL {
            if wait[counter] < none[counter] || wait == none {
                self.out.extend([separator, counter.name()]);
                decimal(self.out, "(", wait[counter]);
                self.out.push(')');
                separator = " ";
            }
        }
    }

    fn hwreg(&mut self, Hwreg { id, offset, size }: Hwreg) {
        self.out.push_str("hwreg(");
        match HWREGS.get(usize::from(id).wrapping_sub(1)) {
            Some(name) => self.out.push_str(name),
            None => decimal(self.out, "", id),
        }
        if offset != 0 || size != 32 {
            decimal(self.out, ", ", offset);
            decimal(self.out, ", ", size);
        }
        self.out.push(')');
    }

    fn memory_modifiers(&mut self) {
        let Printer { inst, info, .. } = *self;
        let modifiers = &inst.modifiers;
        if info.format == Format::Mtbuf {
            decimal(self.out, " format:", modifiers.buffer_format);
        }
        self.flags([(" idxen", modifiers.idxen), (" offen", modifiers.offen), (" addr64", modifiers.addr64)]);

        let shown_as_operand = info.format == Format::Smem && inst.operand(Role::Offset) == Operand::Off;
        if let Some(unit) = info.pair_offset_unit() {
            self.offset(" offset0:", modifiers.offset, unit);
            self.offset(" offset1:", modifiers.offset1, unit);
        } else if !shown_as_operand {
            self.offset(" offset:", modifiers.offset, 1);
        }

        // LLVM's assembler wants `lds` before the cache modifiers of a store, and after those of a load.
        self.flags([
            (" lds", info.flags.contains(Flags::LDS_DMA | Flags::STORE)),
            (" glc", modifiers.glc || inst.returns_through_glc()),
            (" slc", modifiers.slc),
            (" gds", modifiers.gds),
            (" lds", info.flags.contains(Flags::LDS_DMA | Flags::LOAD)),
        ]);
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

    fn alu_modifiers(&mut self) {
        let Printer { inst, info, .. } = *self;
        let modifiers = &inst.modifiers;
        self.mask(" op_sel", modifiers.op_sel, 0);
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
            Form::Native | Form::E64 => {}
            Form::Sdwa => self.sdwa(modifiers.sdwa),
            Form::Dpp => self.dpp(modifiers.dpp),
        }
    }

    /// The number of sources that assembly shows.
    fn shown_sources(&self) -> usize {
        self.info.sources().len() - usize::from(self.info.has(Flags::TIED))
    }

    /// Shows a bit for each source, and one for the result if it has one, unless all are as in `default`.
    fn mask(&mut self, name: &str, mask: u8, default: u8) {
        let mut shown = (1 << self.shown_sources()) - 1;
        if self.info.has(Flags::OP_SEL) {
            shown |= Modifiers::OP_SEL_RESULT;
        }
        if (mask ^ default) & shown != 0 {
            let bits = (0..4).filter(|bit| shown >> bit & 1 != 0);
            list(self.out, name, bits.map(|bit| u16::from(mask >> bit & 1)));
        }
    }

    fn sdwa(&mut self, Sdwa { dst_sel, dst_unused, src_sel, .. }: Sdwa) {
        if self.info.format != Format::Vopc {
            self.out.extend([" dst_sel:", SELECTS[dst_sel as usize], " dst_unused:", UNUSED[dst_unused as usize]]);
        }
        for (name, select) in [" src0_sel:", " src1_sel:"].into_iter().zip(src_sel).take(self.shown_sources()) {
            self.out.extend([name, SELECTS[select as usize]]);
        }
    }

    fn dpp(&mut self, Dpp { control, row_mask, bank_mask, bound_ctrl }: Dpp) {
        if let Some((name, _)) = DPP_CONTROLS.iter().find(|&&(_, value)| value == control) {
            self.out.extend([" ", name]);
        } else if let Some((name, _)) = DPP_SHIFTS.iter().find(|&&(_, base)| base == control & !0xf) {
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

fn decimal(out: &mut String, prefix: &str, value: impl itoa::Integer) {
    out.push_str(prefix);
    out.push_str(itoa::Buffer::new().format(value));
}

fn hex(out: &mut String, prefix: &str, value: u64) {
    out.push_str(prefix);
    out.push_str("0x");
    let digits = (value | 1).ilog2() / 4 + 1;
    for digit in (0..digits).rev() {
        out.push(b"0123456789abcdef"[(value >> (4 * digit) & 0xf) as usize].into());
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
