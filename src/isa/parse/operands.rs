//! Reads an instruction's operands, with the modifiers that stand round them.

use super::numbers::{Number, Value};
use super::{Masks, Parser, Slot, Unknown};
use crate::isa::{Accepts, AluDelay, DependencyCounter, Encoded, Expression, Flags, Form, Format, Opcode, Operand};
use crate::isa::{OperandInfo, Parsed, Reg, Relocation, Role, Scanner, SymbolId, SymbolRef, Type, Written};

/// What an operand holds whose literal only the assembler can fill in.
const UNKNOWN_LITERAL: Operand =
    Operand::Symbol(SymbolRef { symbol: SymbolId::FIRST, relocation: Relocation::Abs32Lo, addend: 0 });

impl<'a> Parser<'a> {
    pub(super) fn operands(&mut self, masks: Masks) -> Parsed<()> {
        let info = self.inst.opcode.info();
        for (index, slot) in info.operands.iter().enumerate() {
            if slot.role == Role::Offset && info.format == Format::Mtbuf {
                self.format_among_operands()?;
            }
            self.columns[index] = self.scanner.column();
            self.inst.operands[index] = match slot.role {
                Role::Tied => continue,
                // The truth table is a modifier in assembly.
                Role::Imm if info.format == Format::Vop3 => Operand::Const(0),
                _ if slot.ty == Type::Mask && masks == Masks::Implied => self.processor.wave_size.vcc.into(),
                _ if index < info.defs().len() => self.operand_with_half(index, Scanner::expression)?,
                _ => self.source(index)?,
            };
            // As in LLVM, a comma may be left out.
            self.scanner.eat(",");
        }
        Ok(())
    }

    /// The source with this index among all operands, within any of `-`, `neg()`, `sext()`, `abs()` and `||`.
    fn source(&mut self, index: usize) -> Parsed<Operand> {
        // A minus before a number is that number's sign.
        let mut ahead = self.scanner;
        let has_minus = ahead.eat("-") && (ahead.is_at("|") || ahead.eat_call("abs") || ahead.reg()?.is_some());
        if has_minus {
            self.scanner.eat("-");
        }
        let in_neg = self.scanner.eat_call("neg");
        let in_sext = self.scanner.eat_call("sext");
        let in_abs = self.scanner.eat_call("abs");
        let in_bars = self.scanner.eat("|");
        let in_lit = self.scanner.eat_call("lit");

        let bit = 1 << (index - self.inst.defs().len());
        if has_minus || in_neg {
            self.inst.modifiers.neg |= bit;
        }
        if in_abs || in_bars {
            self.inst.modifiers.abs |= bit;
        }
        if in_sext {
            self.inst.modifiers.sdwa.sext |= bit;
            self.inst.form = Form::Sdwa;
        }

        // The closing bar would be read as an operator.
        let operand = match in_bars && !in_lit {
            true => self.operand_with_half(index, Scanner::simple_expression)?,
            false => self.operand_with_half(index, Scanner::expression)?,
        };
        if let Some(number) = &mut self.numbers[index] {
            number.is_literal |= in_lit;
        }
        for (is_open, close) in [(in_lit, ")"), (in_bars, "|"), (in_abs, ")"), (in_sext, ")"), (in_neg, ")")] {
            if is_open {
                self.scanner.expect(close)?;
            }
        }
        Ok(operand)
    }

    /// The operand with this index, and any `.l` or `.h` after it. A number goes to `numbers`, and gives `Off` for now.
    fn operand_with_half(
        &mut self,
        index: usize,
        read_expression: fn(&mut Scanner<'a>) -> Parsed<Written<'a>>,
    ) -> Parsed<Operand> {
        let info = self.inst.opcode.info();
        let slot = &info.operands[index];
        if slot.role == Role::Imm {
            return self.immediate().map(Operand::Const);
        }
        if slot.role == Role::Offset && info.has(Flags::PREFETCH) {
            self.scalar_offset()?;
            self.scanner.eat(",");
        }
        if let Some(reg) = self.scanner.reg()? {
            let has_halves = self.processor.has_true16_syntax && info.half_bit(index) != 0 && reg.is_vgpr();
            if has_halves && self.scanner.one_of(&[".l", ".h"]) == Some(1) {
                self.inst.modifiers.op_sel |= info.half_bit(index);
            }
            return Ok(self.register_operand(reg, slot));
        }
        if self.scanner.one_of(&["off"]).is_some() {
            return Ok(Operand::Off);
        }
        if slot.role == Role::Offset && info.format == Format::Smem {
            return if self.is_past_operands() { Ok(Operand::Off) } else { self.scalar_offset() };
        }
        if self.scanner.is_at_end() || !slot.accepts.intersects(Accepts::INLINE | Accepts::LITERAL) {
            return Err(self.scanner.expected(if self.scanner.is_at_end() { "an operand" } else { "a register" }));
        }

        let value = match self.scanner.float() {
            Some(value) => Value::Float(value),
            None => match read_expression(&mut self.scanner)? {
                Expression::Number(value) => Value::Integer(value),
                value => return self.leave_unknown(value, Slot::Literal, index).map(|()| UNKNOWN_LITERAL),
            },
        };
        self.numbers[index] = Some(Number { value, is_literal: slot.role == Role::Literal });
        Ok(Operand::Off)
    }

    fn register_operand(&self, reg: Reg, slot: &OperandInfo) -> Operand {
        let is_null = reg == Reg::NULL && self.processor.has_null;
        match slot.role {
            Role::Offset | Role::Base if is_null && slot.accepts.contains(Accepts::OFF) => Operand::Off,
            Role::Offset if is_null && !self.processor.has_inline_buffer_offset => Operand::Const(0),
            // A read-only register has one name at any width.
            _ if reg.is_read_only() => reg.part(0, slot.width_on(self.processor)).into(),
            _ => reg.into(),
        }
    }

    /// Whether the line ends, or a scalar access's modifiers start.
    fn is_past_operands(&self) -> bool {
        self.scanner.is_at_end() || matches!(self.scanner.next_word(), "glc" | "dlc" | "th" | "scope" | "offset")
    }

    fn leave_unknown(&mut self, value: Written<'a>, slot: Slot, index: usize) -> Parsed<()> {
        let column = self.columns[index];
        if self.unknown.as_ref().is_some_and(|earlier| earlier.value != value) {
            return Err(column.error("only one literal is allowed"));
        }
        self.unknown = Some(Unknown { value, slot, column });
        Ok(())
    }

    /// A scalar access's immediate offset, where that stands as an operand.
    fn scalar_offset(&mut self) -> Parsed<Operand> {
        let unit = self.processor.smem_offset_unit();
        let most = if self.processor.has_smem_literal { u32::MAX.into() } else { i64::from(i32::MAX / unit) };
        let least = if self.processor.has_smem_two_offsets { -most } else { 0 };
        let steps = self.scanner.integer_in(least, most)?;
        let Ok(bytes) = i32::try_from(steps * i64::from(unit)) else {
            return Ok(Operand::Encoded(Encoded::Literal(steps as u32)));
        };
        self.inst.modifiers.offset = bytes;
        Ok(Operand::Off)
    }

    /// The 16-bit field of a scalar instruction, as a number or in one of its symbolic forms.
    fn immediate(&mut self) -> Parsed<u64> {
        let Parser { scanner, processor, .. } = self;
        let word = scanner.next_word();
        match self.inst.opcode {
            Opcode::s_delay_alu if word.starts_with("inst") => return AluDelay::parse_bits(scanner),
            Opcode::s_waitcnt_depctr if word.starts_with("depctr_") => {
                return DependencyCounter::parse_bits(scanner, processor);
            }
            Opcode::s_waitcnt => {
                if let Some(wait) = scanner.waitcnt(processor)? {
                    return Ok(wait.bits(processor));
                }
            }
            opcode if opcode.has_target() => return self.target(),
            _ => {}
        }
        let (bits, close) = if scanner.eat_call("hwreg") {
            (scanner.hwreg(processor)?.bits(), ")")
        } else if scanner.eat("{") {
            (scanner.hwreg_fields(processor)?.bits(), "}")
        } else if scanner.eat_call("sendmsg") {
            (scanner.message(processor)?, ")")
        } else if scanner.eat_call("gpr_idx") {
            (scanner.indexed_operands(), ")")
        } else {
            return Ok(scanner.integer_in(-0x8000, 0xffff)? as u64 & 0xffff);
        };
        scanner.expect(close)?;
        Ok(bits)
    }

    /// Where a branch goes: a label, or a number of dwords.
    fn target(&mut self) -> Parsed<u64> {
        let mut start = self.scanner;
        match self.scanner.expression()? {
            Expression::Number(_) => Ok(start.integer_in(-0x8000, 0xffff)? as u64 & 0xffff),
            value => {
                self.unknown = Some(Unknown { value, slot: Slot::Target, column: start.column() });
                Ok(0)
            }
        }
    }
}
