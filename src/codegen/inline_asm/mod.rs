//! Assembles an inline assembly statement whose operands have their registers.
//!
//! The instructions join the function's own, so they get the waits and wait states that they need. For that the later
//! passes must see all control flow: branches must name labels, and those are local to the statement.

mod patterns;

use std::fmt::Write;

use rustc_hash::FxHashMap;

use crate::isa::{self, Code, Inst, Label, Operand, Processor, Reg};
use patterns::Patterns;

/// The most lines that `.rept` may make of one statement.
const MAX_LINES: usize = 1 << 18;

/// Assembles the statements of one function.
pub struct Assembler<'a> {
    processor: &'a Processor,
    patterns: Patterns<'a>,
}

impl<'a> Assembler<'a> {
    pub fn new(processor: &'a Processor) -> Assembler<'a> {
        Assembler { processor, patterns: Patterns::default() }
    }

    /// Appends a statement to `code`, and returns the number of lines that `.rept` has added to it. `operands` are
    /// numbered as in the template.
    ///
    /// Fails with a message for the user if the text is wrong, or if it writes a register for which `must_keep` holds.
    pub fn append(
        &mut self,
        template: &'a str,
        operands: &[Operand],
        must_keep: impl Fn(Reg) -> bool,
        code: &mut Code,
    ) -> Result<usize, String> {
        let processor = self.processor;
        let is_allowed = |inst: Inst| inst.check(processor).is_ok() && !overwrites(&inst, processor, &must_keep);
        match self.patterns.find(template, operands, processor) {
            Some(pattern) if pattern.insts(operands).all(is_allowed) => {
                pattern.insts(operands).for_each(|inst| code.push(inst));
                Ok(0)
            }
            // The text may have another form for these registers, or else it gives the error.
            _ => assemble(template, operands, processor, &must_keep, code),
        }
    }
}

/// Does what [`Assembler::append`] does, from the text.
fn assemble(
    template: &str,
    operands: &[Operand],
    processor: &Processor,
    must_keep: &dyn Fn(Reg) -> bool,
    code: &mut Code,
) -> Result<usize, String> {
    let text = substitute_operands(template, operands)?;
    let lines = expand_repeats(text.lines().map(without_comment))?;
    let statement = Statement::new(&lines, code)?;

    for (position, element) in statement.elements.iter().enumerate() {
        match *element {
            Element::Label(label) => code.start_block(label),
            Element::Inst(line) => {
                let refuse = |why: &str| format!("in inline assembly '{line}': {why}");
                let find_label = |name: &str| statement.find_label(name, position);
                for inst in isa::Statement::parse_inline(line, processor, &find_label).map_err(|why| refuse(&why))? {
                    // An inserted wait would change the distance.
                    if inst.opcode.has_target() && inst.target().is_none() {
                        return Err(refuse("a branch by a number of dwords is not supported"));
                    }
                    if overwrites(&inst, processor, must_keep) {
                        return Err(refuse("this function needs the overwritten register to reach its stack"));
                    }
                    code.push(Inst { verbatim: true, ..inst });
                }
            }
        }
    }
    Ok(lines.len().saturating_sub(template.lines().count()))
}

fn overwrites(inst: &Inst, processor: &Processor, must_keep: impl Fn(Reg) -> bool) -> bool {
    inst.written_in(processor.wave_size).any(must_keep)
}

enum Element<'a> {
    Label(Label),
    Inst(&'a str),
}

struct LabelDefinition {
    /// Among the statement's elements.
    position: usize,
    label: Label,
}

/// A statement's labels and instructions, the latter still as text.
struct Statement<'a> {
    elements: Vec<Element<'a>>,
    /// Each name's definitions, in order. Only a number may have several.
    definitions: FxHashMap<&'a str, Vec<LabelDefinition>>,
}

impl<'a> Statement<'a> {
    /// Splits the labels off the lines, and takes a new label of `code` for each.
    fn new(lines: &[&'a str], code: &mut Code) -> Result<Statement<'a>, String> {
        let mut statement = Statement { elements: Vec::new(), definitions: FxHashMap::default() };
        for &(mut line) in lines {
            while let Some((name, rest)) = line.split_once(':')
                && isa::is_identifier(name)
            {
                statement.define_label(name, code.new_label())?;
                line = rest.trim_start();
            }
            if !line.is_empty() {
                statement.elements.push(Element::Inst(line));
            }
        }
        Ok(statement)
    }

    fn define_label(&mut self, name: &'a str, label: Label) -> Result<(), String> {
        let definitions = self.definitions.entry(name).or_default();
        if !definitions.is_empty() && !is_number(name) {
            return Err(format!("the label '{name}' is defined twice in inline assembly"));
        }
        definitions.push(LabelDefinition { position: self.elements.len(), label });
        self.elements.push(Element::Label(label));
        Ok(())
    }

    /// The label that `name` means in the element at `position`. `1b` and `1f` are the nearest `1:` backward and forward.
    fn find_label(&self, name: &str, position: usize) -> Option<Label> {
        if let Some(definitions) = self.definitions.get(name) {
            return Some(definitions[0].label);
        }

        let number = name.strip_suffix(['b', 'f']).filter(|number| is_number(number))?;
        let definitions = self.definitions.get(number)?;
        let (before, after) = definitions.split_at(definitions.partition_point(|it| it.position < position));
        let nearest = if name.ends_with('b') { before.last() } else { after.first() };
        nearest.map(|definition| definition.label)
    }
}

fn is_number(name: &str) -> bool {
    name.parse::<u32>().is_ok()
}

fn without_comment(line: &str) -> &str {
    let comment_start = [";", "//", "#"].iter().filter_map(|marker| line.find(marker)).min();
    line[..comment_start.unwrap_or(line.len())].trim()
}

/// Replaces `$0`, `${0}`, `${0:c}`, `${0:n}`, `${:uid}` and `$$`.
fn substitute_operands(template: &str, operands: &[Operand]) -> Result<String, String> {
    let mut text = String::new();
    let mut rest = template;
    while let Some((before, after_dollar)) = rest.split_once('$') {
        let (reference, after_reference) = split_reference(after_dollar)?;
        text.push_str(before);
        print_reference(reference, operands, &mut text)?;
        rest = after_reference;
    }
    Ok(text + rest)
}

/// Splits what follows a `$` into the reference, without its braces, and the rest.
fn split_reference(text: &str) -> Result<(&str, &str), &'static str> {
    if let Some(braced) = text.strip_prefix('{') {
        braced.split_once('}').ok_or("a '${' in inline assembly is not closed")
    } else if text.starts_with('$') {
        Ok(text.split_at(1))
    } else {
        Ok(text.split_at(text.find(|next: char| !next.is_ascii_digit()).unwrap_or(text.len())))
    }
}

fn print_reference(reference: &str, operands: &[Operand], text: &mut String) -> Result<(), String> {
    let print_number = |number: i64, text: &mut String| write!(text, "{number}").expect("a string takes any text");
    let (number, modifier) = reference.split_once(':').unwrap_or((reference, ""));
    let operand = number.parse().ok().and_then(|number: usize| operands.get(number));
    match (operand, modifier) {
        _ if reference == "$" => text.push('$'),
        // Labels are local to the statement, so any number is unique.
        _ if reference == ":uid" => text.push('0'),
        (Some(Operand::Reg(reg)), "" | "r") => reg.print(text),
        (Some(&Operand::Const(bits)), "" | "c") => print_number(bits as i64, text),
        (Some(&Operand::Const(bits)), "n") => print_number((bits as i64).wrapping_neg(), text),
        _ => return Err(format!("inline assembly has no operand '${{{reference}}}'")),
    }
    Ok(())
}

/// A `.rept` whose `.endr` is yet to come.
struct OpenRepeat {
    /// Where its body starts among the expanded lines.
    start: usize,
    count: usize,
}

/// Expands each `.rept COUNT` to `.endr`. They may nest.
fn expand_repeats<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Vec<&'a str>, String> {
    let mut expanded = Vec::new();
    let mut open = Vec::new();
    for line in lines {
        if let Some(count) = line.strip_prefix(".rept") {
            let count = count.trim().parse().map_err(|_| format!("in inline assembly '{line}': expected a count"))?;
            open.push(OpenRepeat { start: expanded.len(), count });
        } else if line == ".endr" {
            let OpenRepeat { start, count } = open.pop().ok_or("an '.endr' in inline assembly has no '.rept'")?;
            let body = expanded.split_off(start);
            if body.len().saturating_mul(count).saturating_add(start) > MAX_LINES {
                return Err(format!("inline assembly exceeds the limit of {MAX_LINES} lines"));
            }
            expanded.extend(body.iter().cycle().take(body.len() * count));
        } else {
            expanded.push(line);
        }
    }
    if !open.is_empty() {
        return Err("a '.rept' in inline assembly has no '.endr'".into());
    }
    Ok(expanded)
}
