//! A short cut through the grammar, for the common instructions and tuples of metadata as LLVM prints them.
//!
//! Nearly all input is such lines, and the lexer and the parser would spend more on them than building them takes. So at
//! each `%name =` in a function, and at each `!name =`, the parser pauses, and this reads on for as long as it knows
//! the lines. It calls what the grammar's actions call.
//!
//! It defines no syntax, and reports no fault in any. At a line with anything else in it, such as a comment, a constant
//! expression or one space more, it stops, and the grammar reads that line from its start. That is safe, since looking
//! up an operand twice gives the same value, and nothing else happens before a line has been read to its end.

mod cursor;
mod operands;
#[cfg(test)]
mod tests;
mod tuples;

use super::attributes::{ParsedAttr, flag_spelled};
use super::calls::CallType;
use super::instructions::ParsedPhiEntry;
use super::values::{Literal, ParsedValue};
use super::{Reader, Token};
use crate::diag::{Result, Span};
use crate::ir::build::Operation;
use crate::ir::{Access, Flags, InlineAsm, Op, Type};
use cursor::Cursor;

/// An instruction whose operands and options are on the reader's stacks.
enum Statement {
    Operation(Operation),
    Phi(Flags),
    Call { result: Type, callee: Callee, trailing_start: usize },
}

enum Callee {
    Function(Token),
    Asm { keyword: Token, side_effects: bool, text: Token, constraints: Token },
}

impl<'src> Reader<'src> {
    /// Reads the lines that it knows from a statement's start on, and has the lexer resume after them.
    pub fn read_printed_lines(&mut self, start: Token) -> Result<()> {
        let mut cursor = Cursor::new(self.file.text, start.start() as usize);
        while let Some(next) = self.printed_line(cursor)? {
            cursor = next;
        }
        self.discard_line();
        self.resume_at.set(cursor.offset);
        Ok(())
    }

    /// Reads an instruction and any label after it, and gives the start of the next instruction.
    fn printed_line(&mut self, mut cursor: Cursor<'src>) -> Result<Option<Cursor<'src>>> {
        let name = cursor.name("%");
        if name.is_some() && !cursor.eat(" = ") {
            return Ok(None);
        }
        cursor.eat("tail ");
        let span = name.map_or(self.file.span(cursor.offset), |name| self.span(name));
        let Some(statement) = self.statement(&mut cursor) else { return Ok(None) };
        let Some(end) = self.comma_items(&mut cursor, &statement).and_then(|()| end_of_line(&mut cursor)) else {
            return Ok(None);
        };

        self.finish_statement(statement, name, span)?;
        if let LineEnd::BeforeLabel(label) = end {
            self.start_labelled_block(label)?;
        }
        Ok(Some(cursor))
    }

    fn finish_statement(&mut self, statement: Statement, name: Option<Token>, span: Span) -> Result<()> {
        let operation = match statement {
            Statement::Operation(operation) => Some(operation),
            Statement::Phi(flags) => return self.phi(span, name, flags),
            Statement::Call { result, callee, trailing_start } => {
                let callee = match callee {
                    Callee::Function(name) => ParsedValue::Literal(Literal::Global, name),
                    Callee::Asm { keyword, side_effects, text, constraints } => {
                        let (text, constraints) = (self.string(text), self.string(constraints));
                        self.inline_asm(keyword, InlineAsm { text, constraints, side_effects, ..InlineAsm::default() })
                    }
                };
                self.call(CallType::of_result(result), callee, Some(trailing_start))?
            }
        };
        self.instruction(span, name, operation)
    }

    fn discard_line(&mut self) {
        self.discard_parts();
        self.inst.labels.clear();
        self.phi_entries.clear();
        self.call.clear();
    }

    /// An instruction from its keyword on, up to its [`Reader::comma_items`].
    #[inline]
    fn statement(&mut self, cursor: &mut Cursor) -> Option<Statement> {
        let word = cursor.peek_word();
        let keyword = cursor.take(word.len());
        cursor.expect(" ")?;
        let operation = match word {
            b"call" => return self.printed_call(cursor),
            b"phi" => return self.printed_phi(cursor),
            b"br" => self.branch(cursor)?.into(),
            b"load" => {
                self.inst.stated_type = self.printed_type(cursor)?;
                cursor.expect(", ")?;
                self.operand(cursor)?;
                Op::Load(Access::default()).into()
            }
            b"store" => {
                self.operand(cursor)?;
                cursor.expect(", ")?;
                self.operand(cursor)?;
                Op::Store(Access::default()).into()
            }
            b"getelementptr" => {
                let flags = flags(cursor);
                Operation { op: Op::Gep(self.printed_type(cursor)?), flags }
            }
            b"icmp" | b"fcmp" => {
                let flags = flags(cursor);
                let predicate = cursor.take(cursor.peek_word().len());
                cursor.expect(" ")?;
                self.two_operands(cursor)?;
                self.comparison(keyword, flags, predicate).ok()?
            }
            _ => self.plain_operation(Op::from_keyword(word)?, cursor)?,
        };
        Some(Statement::Operation(operation))
    }

    /// One that its keyword alone gives.
    #[inline]
    fn plain_operation(&mut self, op: Op, cursor: &mut Cursor) -> Option<Operation> {
        let flags = flags(cursor);
        if op.is_int_binary() || op.is_float_binary() {
            self.two_operands(cursor)?;
        } else {
            self.operand(cursor)?;
        }
        if op.is_cast() {
            cursor.expect(" to ")?;
            self.inst.stated_type = self.printed_type(cursor)?;
        }
        Some(Operation { op, flags })
    }

    fn branch(&mut self, cursor: &mut Cursor) -> Option<Op> {
        if cursor.eat("label ") {
            return self.push_label(cursor.name("%")?).ok().map(|()| Op::Br);
        }
        self.operand(cursor)?;
        for _ in 0..2 {
            cursor.expect(", label ")?;
            self.push_label(cursor.name("%")?).ok()?;
        }
        Some(Op::CondBr)
    }

    fn printed_phi(&mut self, cursor: &mut Cursor) -> Option<Statement> {
        let flags = flags(cursor);
        self.inst.stated_type = self.printed_type(cursor)?;
        cursor.expect(" [ ")?;
        loop {
            let value = self.printed_value(cursor)?;
            cursor.expect(", ")?;
            self.phi_entries.push(ParsedPhiEntry { value, label: cursor.name("%")? });
            cursor.expect(" ]")?;
            if !cursor.eat(", [ ") {
                return Some(Statement::Phi(flags));
            }
        }
    }

    fn printed_call(&mut self, cursor: &mut Cursor) -> Option<Statement> {
        self.attrs.push(ParsedAttr::Flags(flags(cursor)));
        cursor.eat(operands::IDLE_ATTRIBUTE);
        let result = if cursor.eat("void") { Type::Void } else { self.printed_type(cursor)? };
        cursor.expect(" ")?;
        let callee = if cursor.sees("asm ") { inline_asm(cursor)? } else { Callee::Function(cursor.name("@")?) };

        cursor.expect("(")?;
        if !cursor.eat(")") {
            self.printed_argument(cursor)?;
            while cursor.eat(", ") {
                self.printed_argument(cursor)?;
            }
            cursor.expect(")")?;
        }

        let trailing_start = self.attrs.len();
        if cursor.eat(" ") {
            self.attrs.push(ParsedAttr::Group(operands::numbered("#", cursor)?));
        }
        Some(Statement::Call { result, callee, trailing_start })
    }

    /// The further operands, the alignment and the attachments. A call and a phi have only the last.
    #[inline]
    fn comma_items(&mut self, cursor: &mut Cursor, statement: &Statement) -> Option<()> {
        while cursor.eat(", ") {
            if let Some(kind) = cursor.name("!") {
                cursor.expect(" ")?;
                let node = self.metadata_reference(operands::numbered("!", cursor)?).ok()?;
                self.bytes(kind)[1].is_ascii_alphabetic().then(|| self.push_attachment(kind, node))?;
            } else if !matches!(statement, Statement::Operation(_)) {
                return None;
            } else if cursor.eat("align ") {
                self.push_align(cursor.integer()?).ok()?;
            } else if let Some(index) = cursor.integer() {
                self.push_operand(Type::I32, ParsedValue::Integer(index)).ok()?;
            } else {
                self.operand(cursor)?;
            }
        }
        Some(())
    }
}

#[inline]
fn flags(cursor: &mut Cursor) -> Flags {
    let mut flags = Flags::empty();
    // Most words here are types, such as `i32`.
    while !matches!(cursor.rest(), [_, b'0'..=b'9', ..])
        && let word = cursor.peek_word()
        && let Some(flag) = flag_spelled(word)
        && cursor.rest().get(word.len()) == Some(&b' ')
    {
        flags |= flag;
        cursor.offset += word.len() + 1;
    }
    flags
}

fn inline_asm(cursor: &mut Cursor) -> Option<Callee> {
    let keyword = cursor.take("asm ".len());
    let side_effects = cursor.eat("sideeffect ");
    let text = cursor.string()?;
    cursor.expect(", ")?;
    Some(Callee::Asm { keyword, side_effects, text, constraints: cursor.string()? })
}

enum LineEnd {
    BeforeInstruction,
    BeforeLabel(Token),
}

/// Goes to the start of the next instruction. A line may go on in the next, so that must be seen to start another.
#[inline]
fn end_of_line(cursor: &mut Cursor) -> Option<LineEnd> {
    cursor.line_break()?;
    if cursor.eat("  ") {
        let starts = ["%", "store ", "br ", "tail call ", "call ", "ret ", "  #dbg_"];
        return starts.iter().any(|start| cursor.sees(start)).then_some(LineEnd::BeforeInstruction);
    }

    cursor.line_break()?;
    let length = cursor.peek_word().len();
    if length == 0 || cursor.rest().get(length) != Some(&b':') {
        return None;
    }
    let label = cursor.take(length + ":".len());
    // After the label, a comment lists its predecessors.
    let line = &cursor.rest()[..memchr::memchr2(b'\n', b'\r', cursor.rest())?];
    if matches!(line.trim_ascii_start(), [] | [b';', ..]) {
        cursor.offset += line.len();
        if cursor.line_break().is_some() {
            cursor.eat("  ");
        }
    }
    Some(LineEnd::BeforeLabel(label))
}
