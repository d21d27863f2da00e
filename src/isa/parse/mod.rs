//! Turns text into instructions, in the syntax of LLVM's assembler.

mod modifiers;

use super::constant::literal_value;
use super::scanner::{Parsed, Scanner};
use super::syntax::{HWREGS, MESSAGES, OTHER_HWREGS, form_suffix};
use super::{Accepts, AluDelay, Counter, DependencyCounter, Flags, Form, Format, Hwreg, Inst, Label, Opcode, Operand};
use super::{OperandInfo, Processor, Reg, Role, Type, Unused, Waitcnt, is_inline};

/// Reads one legal instruction, without label or comment. Fails with a message for the user.
pub fn parse(line: &str, processor: &Processor, find_label: &dyn Fn(&str) -> Option<Label>) -> Parsed<Inst> {
    let mut scanner = Scanner::new(line);
    let mnemonic = scanner.word().to_ascii_lowercase();
    let (name, stated_form) = split_suffix(&mnemonic);

    // `v_mov_b32_dpp` is the compiler's own opcode for what assembly writes as a form of `v_mov_b32`.
    let has_lds_modifier = scanner.rest().split([' ', '\t', ',']).any(|word| word == "lds");
    let is_meant = |opcode: &Opcode| {
        *opcode != Opcode::v_mov_b32_dpp && opcode.info().has_lds_bit_on(processor) == has_lds_modifier
    };
    let directive = matches!(name, ".long" | ".int" | ".4byte").then_some(Opcode::p_dword);

    // Where opcodes share a spelling, the first whose operands fit is the one.
    let mut last_error = None;
    for opcode in opcodes_named(name, processor).into_iter().filter(is_meant).chain(directive) {
        let parser = Parser { scanner, processor, find_label, inst: Inst::blank(opcode, Form::Native) };
        match parser.parse(stated_form) {
            Ok(inst) => return Ok(inst),
            Err(error) => last_error = Some(error),
        }
    }
    Err(last_error.unwrap_or_else(|| format!("{} has no instruction '{mnemonic}'", processor.name)))
}

/// The opcodes that the processor spells so. From RDNA 3 on, an opcode also answers to its earlier spellings.
fn opcodes_named(name: &str, processor: &Processor) -> Vec<Opcode> {
    let opcodes: Vec<Opcode> = Opcode::named(name, processor).collect();
    if opcodes.is_empty() && processor.has_true16 {
        return Opcode::ever_named(name).filter(|opcode| opcode.exists_on(processor)).collect();
    }
    opcodes
}

/// An opcode's spelling, and the form that a suffix after it asks for.
fn split_suffix(mnemonic: &str) -> (&str, Option<Form>) {
    for form in [Form::Native, Form::E64, Form::Sdwa, Form::E64Dpp, Form::Dpp] {
        if let Some(name) = mnemonic.strip_suffix(form_suffix(form)) {
            return (name, Some(form));
        }
    }
    (mnemonic, None)
}

/// Reads what follows the mnemonic, for one opcode.
struct Parser<'a> {
    scanner: Scanner<'a>,
    processor: &'a Processor,
    find_label: &'a dyn Fn(&str) -> Option<Label>,
    /// What has been read so far. Its form is the one that its modifiers imply.
    inst: Inst,
}

impl Parser<'_> {
    fn parse(mut self, stated_form: Option<Form>) -> Parsed<Inst> {
        self.operands()?;

        // These are the defaults of SDWA and DPP. `settle_form` takes them back if the form is another.
        self.inst.modifiers.sdwa.dst_unused = Unused::Preserve;
        self.inst.modifiers.dpp.row_mask = 0xf;
        self.inst.modifiers.dpp.bank_mask = 0xf;
        while !self.scanner.is_at_end() {
            self.modifier()?;
        }

        if self.inst.returns_through_glc() {
            if !self.inst.modifiers.glc {
                return Err("an atomic that returns needs glc".into());
            }
            self.inst.modifiers.glc = false;
        }
        self.settle_form(stated_form);
        self.inst.check(self.processor)?;
        Ok(self.inst)
    }

    fn settle_form(&mut self, stated: Option<Form>) {
        let inst = &mut self.inst;
        let info = inst.opcode.info();
        let is_dpp8 = inst.form == Form::Dpp8;
        match stated {
            Some(Form::Dpp) if is_dpp8 => {}
            Some(Form::E64Dpp) if is_dpp8 => inst.form = Form::E64Dpp8,
            // An opcode that is always VOP3 may be written with `_e64` too.
            Some(Form::E64) if !info.has_e64() => {}
            Some(form) => inst.form = form,
            None => {}
        }

        if inst.form != Form::Sdwa || !info.has_sdwa_result() {
            inst.modifiers.sdwa.dst_unused = Unused::Pad;
        }
        if !inst.form.is_dpp16() {
            inst.modifiers.dpp.row_mask = 0;
            inst.modifiers.dpp.bank_mask = 0;
        }

        // With no suffix, an instruction takes the 32-bit form if it fits there.
        let long_form = match inst.form {
            Form::Native if info.has_e64() => Form::E64,
            Form::Dpp if self.processor.has_vop3_dpp => Form::E64Dpp,
            Form::Dpp8 if self.processor.has_vop3_dpp => Form::E64Dpp8,
            _ => return,
        };
        if stated.is_none() && inst.check(self.processor).is_err() {
            inst.form = long_form;
        }
    }

    fn operands(&mut self) -> Parsed<()> {
        let info = self.inst.opcode.info();
        for (index, slot) in info.operands.iter().enumerate() {
            if slot.role == Role::Tied {
                self.inst.operands[index] = self.inst.operands[0];
                continue;
            }
            if slot.role == Role::Imm && info.format == Format::Vop3 {
                // The truth table is a modifier in assembly.
                self.inst.operands[index] = Operand::Const(0);
                continue;
            }
            if index > 0 {
                self.scanner.expect(",")?;
            }
            self.inst.operands[index] = match index.checked_sub(info.defs().len()) {
                Some(source) => self.source(source)?,
                None => self.operand_with_half(index)?,
            };
        }
        Ok(())
    }

    /// The source with this index, within any of `-`, `neg()`, `sext()`, `abs()` and `||`.
    fn source(&mut self, index: usize) -> Parsed<Operand> {
        // A minus before a number is that number's sign.
        let mut ahead = self.scanner;
        let has_minus = ahead.eat("-") && !ahead.is_at_digits();
        if has_minus {
            self.scanner = ahead;
        }
        let in_neg = self.scanner.eat("neg(");
        let in_sext = self.scanner.eat("sext(");
        let in_abs = self.scanner.eat("abs(");
        let in_bars = self.scanner.eat("|");

        if has_minus || in_neg {
            self.inst.modifiers.neg |= 1 << index;
        }
        if in_abs || in_bars {
            self.inst.modifiers.abs |= 1 << index;
        }
        if in_sext {
            self.inst.modifiers.sdwa.sext |= 1 << index;
            self.inst.form = Form::Sdwa;
        }

        let operand = self.operand_with_half(self.inst.defs().len() + index)?;
        for (is_open, close) in [(in_bars, "|"), (in_abs, ")"), (in_sext, ")"), (in_neg, ")")] {
            if is_open {
                self.scanner.expect(close)?;
            }
        }
        Ok(operand)
    }

    /// The operand with this index, and any `.l` or `.h` after it.
    fn operand_with_half(&mut self, index: usize) -> Parsed<Operand> {
        let info = self.inst.opcode.info();
        let operand = self.operand(&info.operands[index])?;
        if self.processor.has_true16_syntax
            && info.half_bit(index) != 0
            && self.scanner.one_of(&[".l", ".h"]) == Some(1)
        {
            self.inst.modifiers.op_sel |= info.half_bit(index);
        }
        Ok(operand)
    }

    /// A scalar access's immediate offset, where that stands as an operand.
    fn scalar_offset(&mut self) -> Parsed<()> {
        let unit = self.processor.smem_offset_unit();
        let most = i64::from(i32::MAX / unit);
        let least = if self.processor.has_smem_two_offsets { -most } else { 0 };
        self.inst.modifiers.offset = self.scanner.integer_in(least, most)? as i32 * unit;
        Ok(())
    }

    fn operand(&mut self, slot: &OperandInfo) -> Parsed<Operand> {
        let info = self.inst.opcode.info();
        if slot.role == Role::Offset && info.has(Flags::PREFETCH) {
            self.scalar_offset()?;
            self.scanner.expect(",")?;
        }
        if slot.accepts.contains(Accepts::LABEL) {
            let name = self.scanner.word();
            let label = (self.find_label)(name).ok_or_else(|| format!("'{name}' is no label of this statement"))?;
            return Ok(Operand::Label(label));
        }
        if slot.role == Role::Imm {
            return self.immediate().map(Operand::Const);
        }
        if let Some(reg) = self.scanner.reg() {
            if reg == Reg::NULL && slot.role == Role::Offset && self.processor.has_null {
                return Ok(if info.format == Format::Smem { Operand::Off } else { Operand::Const(0) });
            }
            // A read-only register has one name at any width.
            return Ok(Operand::Reg(if reg.is_read_only() { reg.part(0, slot.width_on(self.processor)) } else { reg }));
        }
        if self.scanner.one_of(&["off"]).is_some() {
            return Ok(Operand::Off);
        }
        if slot.role == Role::Offset && info.format == Format::Smem {
            self.scalar_offset()?;
            return Ok(Operand::Off);
        }
        if self.scanner.is_at_digits() || self.scanner.rest().starts_with('-') {
            return self.constant(slot.ty).map(Operand::Const);
        }
        Err(self.scanner.expected("a register or a number"))
    }

    fn constant(&mut self, ty: Type) -> Parsed<u64> {
        if let Some(bits) = self.scanner.float(ty) {
            return Ok(bits);
        }
        let value = match ty.bits() {
            64 => self.scanner.integer()?,
            bits => self.scanner.integer_in(-1 << (bits - 1), (1 << bits) - 1)?,
        };
        let bits = ty.truncate(value as u64);
        Ok(match u32::try_from(value) {
            // A number that fits 32 bits is the literal itself, which a 64-bit operand then widens in its own way.
            Ok(dword) if !is_inline(bits, ty, self.processor) => literal_value(dword, ty),
            _ => bits,
        })
    }

    /// The 16-bit field of a scalar instruction, as a number or in one of its symbolic forms.
    fn immediate(&mut self) -> Parsed<u64> {
        let is_symbolic = self.scanner.rest().contains('(');
        match self.inst.opcode {
            Opcode::s_waitcnt if is_symbolic => return Ok(self.waitcnt()?.bits(self.processor)),
            Opcode::s_delay_alu if is_symbolic => return AluDelay::parse_bits(&mut self.scanner),
            Opcode::s_waitcnt_depctr if is_symbolic => return DependencyCounter::parse_bits(&mut self.scanner),
            _ => {}
        }
        let bits = if self.scanner.eat("hwreg(") {
            self.hwreg()?.bits()
        } else if self.scanner.eat("sendmsg(") {
            let position = self.scanner.one_of(&MESSAGES.map(|(name, _)| name));
            MESSAGES[position.ok_or_else(|| self.scanner.expected("a message"))?].1.into()
        } else if self.scanner.eat("gpr_idx(") {
            self.indexed_operands()
        } else {
            return Ok(self.scanner.integer_in(-0x8000, 0xffff)? as u64 & 0xffff);
        };
        self.scanner.expect(")")?;
        Ok(bits)
    }

    /// Such as `vmcnt(0) & lgkmcnt(1)`.
    fn waitcnt(&mut self) -> Parsed<Waitcnt> {
        let mut wait = Waitcnt::none(self.processor);
        while let Some(position) = self.scanner.one_of(&Counter::COMBINED.map(Counter::name)) {
            let count = &mut wait[Counter::COMBINED[position]];
            self.scanner.expect("(")?;
            *count = self.scanner.integer_in(0, (*count).into())? as u8;
            self.scanner.expect(")")?;
            if !self.scanner.eat("&") {
                self.scanner.eat(",");
            }
        }
        Ok(wait)
    }

    /// What stands within `hwreg()`, such as `HW_REG_MODE, 4, 2`.
    fn hwreg(&mut self) -> Parsed<Hwreg> {
        let id = if let Some(position) = self.scanner.one_of(&HWREGS) {
            position as u8 + 1
        } else if let Some(position) = self.scanner.one_of(&OTHER_HWREGS.map(|(name, _)| name)) {
            OTHER_HWREGS[position].1
        } else {
            self.scanner.integer_in(0, 63)? as u8
        };
        let mut hwreg = Hwreg { id, offset: 0, size: 32 };
        if self.scanner.eat(",") {
            hwreg.offset = self.scanner.integer_in(0, 31)? as u8;
            self.scanner.expect(",")?;
            hwreg.size = self.scanner.integer_in(1, 32)? as u8;
        }
        Ok(hwreg)
    }

    /// What stands within `gpr_idx()`, as a bit for each operand that is named.
    fn indexed_operands(&mut self) -> u64 {
        let mut mask = 0;
        while let Some(position) = self.scanner.one_of(&["SRC0", "SRC1", "SRC2", "DST"]) {
            mask |= 1 << position;
            self.scanner.eat(",");
        }
        mask
    }
}
