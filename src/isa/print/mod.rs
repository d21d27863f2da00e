//! Turns instructions into text, in llc's syntax. This runs for every instruction, so it avoids `std::fmt`.

mod modifiers;

use super::constant::{FIRST_FLOAT_CODE, INV_2PI_CODE, InlineFloat, inline_code};
use super::syntax::{HWREGS, SPECIAL_REGISTERS, form_suffix, relocation_suffix};
use super::{
    AluDelay, Code, Counter, Dual, Encoded, Flags, Form, Format, Hwreg, Info, Inst, Label, Layouts, Opcode, Operand,
};
use super::{OperandInfo, Processor, Reg, Role, SymbolId, SymbolRef, Type, Waitcnt};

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

impl Dual {
    /// The assembly, with symbols by number.
    #[cfg(test)]
    pub fn text(&self, processor: &Processor) -> String {
        let mut text = String::new();
        self.print(processor, &Numbers, &mut text);
        text
    }
}

impl Reg {
    pub fn print(self, out: &mut String) {
        let (prefix, index) = match self.ttmp_index() {
            _ if self.is_vgpr() => ("v", self.index()),
            _ if self.is_sgpr() => ("s", self.index()),
            _ if self.is_agpr() => ("a", self.index()),
            Some(index) => ("ttmp", index),
            None => return self.print_special(out),
        };
        out.push_str(prefix);
        if self.width() == 1 {
            decimal(out, "", index);
        } else {
            decimal(out, "[", index);
            decimal(out, ":", index + u16::from(self.width()) - 1);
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
            let is_implied_mask = inst.form == Form::Dual && slot.ty == Type::Mask;
            let is_truth_table = slot.role == Role::Imm && info.format == Format::Vop3;
            if slot.role == Role::Tied || is_implied_mask || is_truth_table {
                break;
            }
            self.out.push_str(if index == 0 { " " } else { ", " });
            let source = index.checked_sub(info.defs().len());
            match source.and_then(|source| self.brackets(source, operand)) {
                None => self.operand_with_half(index),
                Some([open, close]) => {
                    self.out.push_str(open);
                    self.operand_with_half(index);
                    self.out.push_str(close);
                }
            }
        }

        if info.format.is_valu() {
            if inst.form != Form::Native || inst.modifiers != info.plain_modifiers() || info.sources().len() > 3 {
                self.alu_modifiers();
            }
        } else if !info.format.is_salu() {
            self.memory_modifiers();
        } else if inst.modifiers.offset != 0 {
            decimal(self.out, " ", inst.modifiers.offset);
        }
    }

    fn mnemonic(&mut self) {
        let encoding = self.inst.opcode.encoding(self.processor);
        let name = match encoding {
            _ if self.inst.opcode == Opcode::p_dword => ".long",
            Some(encoding) => encoding.name(),
            None => self.info.name.as_str(),
        };
        if self.inst.form == Form::Dual {
            return self.out.extend(["v_dual_", name.trim_start_matches("v_")]);
        }
        self.out.push_str(name);
        if self.inst.form.is_dpp() || self.info.has_short_form_on(self.processor) {
            self.out.push_str(form_suffix(self.inst.form));
        }
    }

    fn operand_with_half(&mut self, index: usize) {
        let operand = self.inst.operands[index];
        self.operand(operand, &self.info.operands[index]);
        let bit = self.shown_half_bit(index);
        if bit != 0 {
            self.out.push_str(if self.inst.modifiers.op_sel & bit != 0 { ".h" } else { ".l" });
        }
    }

    /// The bit of `op_sel` that the operand shows as `.l` or `.h`, or 0.
    fn shown_half_bit(&self, index: usize) -> u8 {
        if self.processor.has_true16_syntax && self.inst.operands[index].is_vgpr() {
            self.info.half_bit(index)
        } else {
            0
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
        if slot.role == Role::Offset && self.info.has(Flags::PREFETCH) {
            // The immediate offset is an operand of its own, before the SGPR.
            self.scalar_offset();
            self.out.push_str(", ");
            return operand.reg().unwrap_or(Reg::NULL).print(self.out);
        }
        match operand {
            Operand::Const(0) if slot.role == Role::Offset && self.processor.layouts == Layouts::Rdna4 => {
                Reg::NULL.print(self.out);
            }
            Operand::Reg(reg) if slot.role == Role::Dst && self.inst.form == Form::Status => {
                reg.part(0, reg.width() + 1).print(self.out);
            }
            Operand::Reg(reg) => reg.print(self.out),
            Operand::Encoded(encoded) => self.encoded(encoded, slot),
            Operand::Const(bits) if slot.role == Role::Imm => self.immediate(bits),
            Operand::Const(bits) => self.constant(bits, slot),
            // A scalar access with no SGPR for its offset shows its immediate offset here, in the encoding's unit.
            Operand::Off if slot.role == Role::Offset => self.scalar_offset(),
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

    fn scalar_offset(&mut self) {
        let offset = self.inst.modifiers.offset / self.processor.smem_offset_unit();
        hex(self.out, if offset < 0 { "-" } else { "" }, offset.unsigned_abs().into());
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

    fn encoded(&mut self, encoded: Encoded, slot: &OperandInfo) {
        let dword = match encoded {
            Encoded::Literal(dword) => dword,
            Encoded::Inline(_) => {
                // A 16-bit integer operand has the inline constants of a 32-bit one.
                let slot = if slot.ty == Type::B16 { OperandInfo { ty: Type::B32, ..*slot } } else { *slot };
                return self.constant(encoded.value(slot.ty, self.processor), &slot);
            }
        };
        let is_plain = self.info.format == Format::Smem
            || slot.role == Role::Literal
            || slot.ty == Type::B16 && inline_code(dword.into(), Type::B32, self.processor).is_none();
        self.out.push_str(if is_plain { "" } else { "lit(" });
        match slot.ty {
            // Only as a float can it have a modifier.
            Type::F64 => self.out.push_str(&format!("{:?}", f64::from_bits(u64::from(dword) << 32))),
            Type::B16 if (-0x8000..0).contains(&(dword as i32)) => decimal(self.out, "", dword as i32),
            Type::B16 if dword > 0xffff => self.out.push_str(&format!("{:?}", f32::from_bits(dword))),
            _ => hex(self.out, "", dword.into()),
        }
        self.out.push_str(if is_plain { "" } else { ")" });
    }

    fn immediate(&mut self, bits: u64) {
        match self.inst.opcode {
            // The names of the counters cannot show a bit that belongs to none of them.
            Opcode::s_waitcnt if Waitcnt::from_bits(bits, self.processor).bits(self.processor) == bits => {
                self.waitcnt(Waitcnt::from_bits(bits, self.processor));
            }
            Opcode::s_getreg_b32 | Opcode::s_setreg_b32 | Opcode::s_setreg_imm32_b32 => {
                self.hwreg(Hwreg::from_bits(bits))
            }
            Opcode::s_delay_alu => match AluDelay::from_bits(bits) {
                Some(delay) if bits != 0 => delay.print(self.out),
                _ => decimal(self.out, "", bits),
            },
            Opcode::s_waitcnt_depctr | Opcode::s_clause => hex(self.out, "", bits),
            Opcode::s_barrier_wait if (bits as i16) < 0 => decimal(self.out, "-", (bits as i16).unsigned_abs()),
            _ if self.info.name.starts_with("s_wait_") => hex(self.out, "", bits),
            _ if self.info.format == Format::Sopk => hex(self.out, "", bits),
            _ => decimal(self.out, "", bits),
        }
    }

    /// Shows the counters that are waited for, or all of them if none is.
    fn waitcnt(&mut self, wait: Waitcnt) {
        let none = Waitcnt::none(self.processor);
        let mut separator = "";
        for counter in Counter::COMBINED {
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
        // RDNA keeps only the first names.
        let names = if self.processor.layouts.is_rdna() { &HWREGS[..2] } else { &HWREGS };
        match names.get(usize::from(id).wrapping_sub(1)) {
            Some(name) => self.out.push_str(name),
            None => decimal(self.out, "", id),
        }
        if offset != 0 || size != 32 {
            decimal(self.out, ", ", offset);
            decimal(self.out, ", ", size);
        }
        self.out.push(')');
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
