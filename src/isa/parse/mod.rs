//! Turns text into instructions, in the syntax of LLVM's assembler.
//!
//! A mnemonic may stand for several opcodes, and each may have several forms. The parser tries them in order, and takes
//! the first that the operands fit. If none does, the error is that of the attempt that got furthest.

mod mnemonics;
mod modifiers;
mod numbers;
mod operands;
mod pairs;
mod registers;
mod symbolic;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use smallvec::{SmallVec, smallvec};

use super::{Column, Dual, Encoded, Expression, Flags, Form, Format, Inst, Label, Layouts, Opcode, Operand};
use super::{Parsed, Processor, Role, Scanner, SyntaxError, Type, Unused, Written};
use numbers::{Number, SignChange, Value};

/// What one line of assembly stands for.
pub struct Statement<'a> {
    /// One instruction, or two of which the first [binds](Inst::binds_next) the second.
    pub insts: SmallVec<[Inst; 2]>,
    pub unknown: Option<Unknown<'a>>,
}

/// An operand whose value depends on a symbol. The instruction is encoded with zeros for it.
pub struct Unknown<'a> {
    pub value: Written<'a>,
    pub slot: Slot,
    pub column: Column,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    /// The last dword.
    Literal,
    /// The first 16 bits, which count the dwords from the instruction's end.
    Target,
}

impl<'a> Statement<'a> {
    /// Reads the rest of a line, which has no label and no comment. The instructions are legal.
    pub fn parse(scanner: Scanner<'a>, processor: &'a Processor) -> Parsed<Statement<'a>> {
        let mnemonic = lowercase(scanner.next_word());
        if mnemonic.starts_with("v_dual_") {
            return pairs::dual(scanner, processor);
        }
        if mnemonic.starts_with("v_mfma_scale_") {
            return pairs::scaled_product(scanner, processor);
        }
        if mnemonic == "v_illegal" && processor.has_null {
            let mut rest = scanner;
            rest.word();
            rest.expect_end()?;
            return Ok(Statement { insts: smallvec![Inst::new(Opcode::p_dword, &[Operand::Const(0)])], unknown: None });
        }

        let (name, stated_form) = mnemonics::split_suffix(&mnemonic, processor);
        let has_lds_modifier =
            scanner.rest().contains("lds") && scanner.rest().split([' ', '\t', ',']).any(|word| word == "lds");
        let mut opcodes = mnemonics::opcodes_named(name, processor);
        opcodes.retain(|opcode| opcode.info().has_lds_bit_on(processor) == has_lds_modifier);
        opcodes.extend(matches!(name, ".long" | ".int" | ".4byte").then_some(Opcode::p_dword));

        let mut furthest: Option<Refusal> = None;
        for opcode in opcodes {
            let info = opcode.info();
            // Before gfx9, an addition that names no carry was probably written for a later processor.
            let may_imply = info.has_e64()
                && info.operands.iter().any(|slot| slot.ty == Type::Mask)
                && (processor.has_add_no_carry || info.position(Role::Carry).is_none());
            for masks in [Masks::Stated].into_iter().chain(may_imply.then_some(Masks::Implied)) {
                let mut parser = Parser::new(scanner, opcode, processor);
                let refusal = match parser.read_line(masks) {
                    Err(error) => Refusal { unread: error.column.bytes_after + 1, error },
                    Ok(()) => match parser.finish(stated_form, masks) {
                        Ok(inst) => return Ok(Statement { insts: smallvec![inst], unknown: parser.unknown }),
                        Err(error) => Refusal { unread: 0, error },
                    },
                };
                if furthest.as_ref().is_none_or(|earlier| refusal.unread < earlier.unread) {
                    furthest = Some(refusal);
                }
            }
        }
        Err(furthest.map_or_else(|| scanner.error(mnemonics::refusal(&mnemonic, processor)), |refusal| refusal.error))
    }

    /// Reads a line of inline assembly, whose only symbols are labels. Fails with a message for the user.
    pub fn parse_inline(
        line: &str,
        processor: &Processor,
        find_label: &dyn Fn(&str) -> Option<Label>,
    ) -> Result<SmallVec<[Inst; 2]>, String> {
        let Statement { mut insts, unknown } =
            Statement::parse(Scanner::new(line), processor).map_err(|error| error.message)?;
        let is_branch = insts[0].opcode.info().has(Flags::BRANCH);
        match unknown {
            Some(Unknown { value: Expression::Symbol(label), .. }) if is_branch => {
                let name = label.name;
                let label = find_label(&name).ok_or_else(|| format!("'{name}' is no label of this statement"))?;
                insts[0].operands[0] = Operand::Label(label);
            }
            Some(Unknown { column, .. }) => {
                let rest = Scanner::new(&line[line.len() - column.bytes_after..]);
                return Err(rest.expected("a register or a number").message);
            }
            None => {}
        }
        Ok(insts)
    }

    /// Appends the bytes.
    pub fn encode(&self, processor: &Processor, out: &mut Vec<u8>) {
        match self.insts[..] {
            [first, second] if first.form == Form::Dual => Dual { first, second }.encode(processor, out),
            _ => self.insts.iter().for_each(|inst| inst.encode(processor, out)),
        }
    }
}

/// Reads a line of inline assembly that is one instruction. Fails with a message for the user.
#[cfg(test)]
pub fn parse(line: &str, processor: &Processor, find_label: &dyn Fn(&str) -> Option<Label>) -> Result<Inst, String> {
    match Statement::parse_inline(line, processor, find_label)?[..] {
        [inst] => Ok(inst),
        _ => Err("expected one instruction".into()),
    }
}

fn lowercase(word: &str) -> Cow<'_, str> {
    if word.bytes().any(|byte| byte.is_ascii_uppercase()) { word.to_ascii_lowercase().into() } else { word.into() }
}

/// Why one attempt failed.
struct Refusal {
    /// One more than the bytes that it left unread, or 0 if it read all and only broke a rule.
    unread: usize,
    error: SyntaxError,
}

/// Whether the text names the lane masks. In a short form they can only be vcc, and so may be left out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Masks {
    Stated,
    Implied,
}

/// Reads what follows the mnemonic, for one opcode.
struct Parser<'a> {
    scanner: Scanner<'a>,
    processor: &'a Processor,
    /// What has been read so far. Its form is the one that its modifiers imply.
    inst: Inst,
    /// The operands that are numbers, whose encoding depends on the form.
    numbers: [Option<Number>; Inst::MAX_OPERANDS],
    unknown: Option<Unknown<'a>>,
    /// It has a modifier for which the 32-bit form has no bits, although perhaps one that changes nothing.
    needs_long_form: bool,
    mnemonic_column: Column,
    /// Of each operand.
    columns: [Column; Inst::MAX_OPERANDS],
}

impl<'a> Parser<'a> {
    /// `scanner` is at the mnemonic.
    fn new(mut scanner: Scanner<'a>, opcode: Opcode, processor: &'a Processor) -> Parser<'a> {
        let mnemonic_column = scanner.column();
        scanner.word();
        let mut inst = Inst::blank(opcode, Form::Native);
        // These are the defaults of SDWA and DPP. `in_form` takes them back if the form is another.
        inst.modifiers.sdwa.dst_unused = Unused::Preserve;
        inst.modifiers.dpp.row_mask = 0xf;
        inst.modifiers.dpp.bank_mask = 0xf;
        Parser {
            scanner,
            processor,
            inst,
            numbers: [None; Inst::MAX_OPERANDS],
            unknown: None,
            needs_long_form: false,
            mnemonic_column,
            columns: [mnemonic_column; Inst::MAX_OPERANDS],
        }
    }

    fn read_line(&mut self, masks: Masks) -> Parsed<()> {
        self.operands(masks)?;
        if self.inst.opcode == Opcode::s_endpgm && !self.scanner.is_at_end() {
            self.inst.modifiers.offset = self.scanner.integer_in(0, 0xffff)? as i32;
        }
        while !self.scanner.is_at_end() {
            self.modifier()?;
            self.scanner.eat(",");
        }
        if self.inst.returns_through_glc() {
            if !self.inst.modifiers.glc {
                return Err(self.scanner.error("an atomic that returns needs glc"));
            }
            self.inst.modifiers.glc = false;
        }
        Ok(())
    }

    /// The instruction in the shortest form that it fits, of those that its suffix and its modifiers allow.
    fn finish(&self, stated: Option<Form>, masks: Masks) -> Parsed<Inst> {
        let info = self.inst.opcode.info();
        let implied = self.inst.form;
        let forms = match (stated, implied) {
            (Some(Form::Dpp), Form::Dpp8) => [Some(Form::Dpp8), None],
            (Some(Form::E64Dpp), Form::Dpp8) => [Some(Form::E64Dpp8), None],
            // An opcode with one form may be written with either suffix.
            (Some(Form::Native | Form::E64), _) if !info.has_e64() => [Some(implied), None],
            (Some(form), _) => [Some(form), None],
            (None, Form::Native) if info.has_e64() => [Some(Form::Native), Some(Form::E64)],
            (None, Form::Dpp) if self.processor.has_vop3_dpp => [Some(Form::Dpp), Some(Form::E64Dpp)],
            (None, Form::Dpp8) if self.processor.has_vop3_dpp => [Some(Form::Dpp8), Some(Form::E64Dpp8)],
            (None, _) => [Some(implied), None],
        };
        let form = match forms {
            [Some(short), Some(_)] if masks == Masks::Implied => short,
            [Some(short), Some(long)] => match self.in_form(short) {
                Ok(inst) if !self.needs_long_form || inst.is_vop3(self.processor) => return Ok(inst),
                _ => long,
            },
            [first, _] => first.expect("there is a form"),
        };
        // An integer instruction whose 64-bit form has no `clamp` has one in SDWA form.
        let may_be_sdwa = stated.is_none() && form == Form::E64 && self.inst.modifiers.clamp;
        self.in_form(form)
            .or_else(|error| if may_be_sdwa { self.in_form(Form::Sdwa).or(Err(error)) } else { Err(error) })
    }

    fn in_form(&self, form: Form) -> Parsed<Inst> {
        let mut inst = Inst { form, ..self.inst };
        let info = inst.opcode.info();
        if form != Form::Sdwa || !info.has_sdwa_result() {
            inst.modifiers.sdwa.dst_unused = Unused::Pad;
        }
        if !form.is_dpp16() {
            inst.modifiers.dpp.row_mask = 0;
            inst.modifiers.dpp.bank_mask = 0;
        }
        if let Some(tied) = info.position(Role::Tied) {
            inst.operands[tied] = inst.operands[0];
        }
        self.drop_ignored_modifiers(&mut inst);
        for (index, number) in self.numbers.into_iter().enumerate() {
            if let Some(number) = number {
                self.encode_number(number, index, &mut inst).map_err(|rule| self.columns[index].error(rule))?;
            }
        }

        if let Err(rule) = inst.check(self.processor) {
            let column = inst.operand_that_breaks(rule, self.processor).map(|index| self.columns[index]);
            return Err(column.unwrap_or(self.mnemonic_column).error(rule));
        }
        Ok(inst.with_plain_constants(self.processor))
    }

    /// LLVM's assembler takes these, but gives them no bit.
    fn drop_ignored_modifiers(&self, inst: &mut Inst) {
        let info = inst.opcode.info();
        if self.processor.layouts == Layouts::Cdna2 && info.access.is_some_and(|access| access.is_float_atomic()) {
            inst.modifiers.sc1 = false;
        }
        if self.processor.layouts == Layouts::Rdna1 && info.format == Format::Mubuf && info.is_atomic() {
            inst.modifiers.dlc = false;
        }
        if !self.processor.has_integer_clamp && matches!(inst.opcode, Opcode::v_div_scale_f32 | Opcode::v_div_scale_f64)
        {
            inst.modifiers.clamp = false;
        }
    }

    /// Puts a number in the operand with this index. In a 32-bit form, `neg` and `abs` change the number itself.
    fn encode_number(&self, mut number: Number, index: usize, inst: &mut Inst) -> Result<(), &'static str> {
        let info = inst.opcode.info();
        let slot = &info.operands[index];
        let bit = 1 << (index - info.defs().len());
        let is_short = inst.form == Form::Native && info.format.is_valu() && !inst.is_vop3(self.processor);
        let modifiers = &mut inst.modifiers;
        let is_modified = (modifiers.abs | modifiers.neg) & bit != 0;
        let is_integer = matches!(number.value, Value::Integer(_));

        let mut sign = SignChange::default();
        let takes_sign = slot.ty.is_float() || info.has(Flags::SOURCE_MODIFIERS);
        if is_short && takes_sign && !(is_integer && slot.ty == Type::F64) {
            sign = SignChange { clears: modifiers.abs & bit != 0, flips: modifiers.neg & bit != 0 };
            modifiers.abs &= !bit;
            modifiers.neg &= !bit;
        }
        // LLVM's assembler takes the halves of a scalar compare for integers.
        let ty = if is_integer && info.format == Format::Sopc && slot.ty == Type::F16 { Type::B16 } else { slot.ty };
        // From RDNA 3 on, this one would read an inline float in both halves.
        number.is_literal |= !is_integer && inst.opcode == Opcode::v_pk_fmac_f16 && self.processor.has_true16;
        let encoded = number.encode(ty, sign, self.processor)?;
        if is_modified && is_integer && ty == Type::F64 && matches!(encoded, Encoded::Literal(_)) {
            return Err("an f64 literal takes no modifier");
        }
        inst.operands[index] = Operand::Encoded(encoded);
        Ok(())
    }

    /// Takes the dword of `tfe` off the result, whose operand in the table does not count it.
    fn drop_status_dword(&mut self) -> bool {
        let Some(result) = self.inst.operands[0].reg().filter(|reg| reg.width() > 1) else { return false };
        self.inst.operands[0] = result.part(0, result.width() - 1).into();
        true
    }
}
