//! Chooses the names of a function's values and blocks: those of the source where it gave any, and else numbers.
//!
//! The IR stores no names. A named value's span points at its name, which is read from the source again here.

use super::syntax::is_name_byte;
use crate::diag::{Sources, Span};
use crate::ir::{Block, Body, Op, Spelling, Type, Value};
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashSet;

/// Names with any quotes, and without `%`.
#[derive(Default)]
pub struct LocalNames {
    /// Empty for a value that has no name: a constant, a void instruction, or one that is in no block.
    pub values: SecondaryMap<Value, String>,
    pub blocks: SecondaryMap<Block, String>,
    /// The instructions that print as constant expressions.
    pub inline: EntitySet<Value>,
}

impl LocalNames {
    pub fn new(body: &Body, sources: &Sources) -> LocalNames {
        let mut names = LocalNames::default();
        let mut chooser = NameChooser::default();
        let source_name = |value: Value| match body[value].spelling {
            Spelling::Named => name_at(sources, body[value].span),
            Spelling::Unnamed | Spelling::Inline => None,
        };
        for &arg in &body.args {
            names.values[arg] = chooser.choose(source_name(arg));
        }
        for (block, data) in &body.blocks {
            names.blocks[block] = chooser.choose(name_at(sources, data.span));
            for &inst in &data.insts {
                if names.is_still_expression(body, inst) {
                    names.inline.insert(inst);
                } else if body.ty(inst) != Type::Void {
                    names.values[inst] = chooser.choose(source_name(inst));
                }
            }
        }
        names
    }

    /// Whether an instruction was a constant expression in the source, and LLVM 22 can read it as one.
    fn is_still_expression(&self, body: &Body, inst: Value) -> bool {
        use Op::*;
        body[inst].spelling == Spelling::Inline
            && matches!(body.op(inst), Add | Sub | Xor | Trunc | PtrToInt | IntToPtr | Bitcast | AddrSpaceCast | Gep(_))
            && body.operands(inst).iter().all(|&operand| body.is_constant(operand) || self.inline.contains(operand))
    }
}

/// The name, with any quotes, that stands at a span. A number is no name.
fn name_at<'src>(sources: &Sources<'src>, span: Span) -> Option<&'src str> {
    let text = sources.text_from(span)?;
    let text = text.strip_prefix('%').unwrap_or(text);
    let length = match text.strip_prefix('"') {
        Some(rest) => rest.find('"')? + 2,
        None => text.bytes().take_while(|&byte| is_name_byte(byte)).count(),
    };
    let name = &text[..length];
    name.starts_with(|first: char| !first.is_ascii_digit()).then_some(name)
}

/// Hands out distinct names. Inlining and unrolling copy values, so several may want the same one.
#[derive(Default)]
struct NameChooser {
    taken: FxHashSet<String>,
    next_number: u32,
    last_suffix: u32,
}

impl NameChooser {
    fn choose(&mut self, wanted: Option<&str>) -> String {
        let Some(wanted) = wanted else {
            self.next_number += 1;
            return (self.next_number - 1).to_string();
        };
        let mut name = wanted.to_owned();
        while self.taken.contains(&name) {
            self.last_suffix += 1;
            name = match wanted.strip_suffix('"') {
                Some(unclosed) => format!("{unclosed}.{}\"", self.last_suffix),
                None => format!("{wanted}.{}", self.last_suffix),
            };
        }
        self.taken.insert(name.clone());
        name
    }
}
