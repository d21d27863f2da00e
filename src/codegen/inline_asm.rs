//! Assembles an inline assembly statement whose operands have their registers.
//!
//! The instructions join the function's own, so they get the waits and wait states that they need. For that reason
//! branches must name labels, and those are local to the statement.

use crate::isa::{self, Code, Inst, Label, Operand, Processor, Reg};
use rustc_hash::FxHashMap;

/// The most lines that `.rept` may make of one statement.
const MAX_LINES: usize = 1 << 18;

/// Appends the statement to `code`, and gives the number of its lines. `operands` are numbered as in the template. Fails with a message for the user,
/// also if the statement writes a register that `must_keep`.
pub fn expand(
    template: &str,
    operands: &[Operand],
    processor: &Processor,
    must_keep: impl Fn(Reg) -> bool,
    code: &mut Code,
) -> Result<usize, String> {
    let text = substitute(template, operands)?;
    let lines = repeat(text.lines().map(without_comment))?;

    let line_count = lines.len();

    let mut statements = Vec::new();
    let mut labels = FxHashMap::<&str, Vec<(usize, Label)>>::default();
    for mut line in lines {
        while let Some((name, rest)) = line.split_once(':').filter(|(name, _)| isa::is_identifier(name)) {
            let (places, label) = (labels.entry(name).or_default(), code.new_label());
            if !places.is_empty() && name.parse::<u32>().is_err() {
                return Err(format!("the label '{name}' is defined twice in inline assembly"));
            }
            places.push((statements.len(), label));
            statements.push(Statement::Label(label));
            line = rest.trim_start();
        }
        statements.extend((!line.is_empty()).then_some(Statement::Inst(line)));
    }
    for (position, statement) in statements.into_iter().enumerate() {
        // `1b` and `1f` are the nearest labels `1` backward and forward.
        let find_label = |name: &str| {
            let (numbered, direction) = name.split_at(name.len().saturating_sub(1));
            let places = labels.get(name).or(labels.get(numbered).filter(|_| numbered.parse::<u32>().is_ok()))?;
            let following = places.partition_point(|place| place.0 < position);
            let index = match direction {
                _ if labels.contains_key(name) => 0,
                "b" => following.checked_sub(1)?,
                "f" => following,
                _ => return None,
            };
            places.get(index).map(|place| place.1)
        };
        match statement {
            Statement::Label(label) => code.start_block(label),
            Statement::Inst(line) => {
                let refuse = |why: &str| format!("in inline assembly '{line}': {why}");
                let inst = isa::parse(line, processor, &find_label).map_err(|why| refuse(&why))?;
                if inst.written().any(&must_keep) {
                    return Err(refuse("this function needs the overwritten register to reach its stack"));
                }
                code.push(Inst { verbatim: true, ..inst });
            }
        }
    }
    Ok(line_count)
}

enum Statement<'a> {
    Label(Label),
    Inst(&'a str),
}

fn without_comment(line: &str) -> &str {
    let end = [";", "//", "#"].iter().filter_map(|start| line.find(start)).min();
    line[..end.unwrap_or(line.len())].trim()
}

/// Replaces `$0`, `${0}`, `${0:c}`, `${0:n}`, `${:uid}` and `$$`.
fn substitute(template: &str, operands: &[Operand]) -> Result<String, String> {
    let (mut text, mut rest) = (String::new(), template);
    while let Some((before, after)) = rest.split_once('$') {
        text.push_str(before);
        let reference;
        (reference, rest) = match after.strip_prefix('{') {
            Some(braced) => braced.split_once('}').ok_or("a '${' in inline assembly is not closed")?,
            None if after.starts_with('$') => after.split_at(1),
            None => after.split_at(after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len())),
        };
        let (number, modifier) = reference.split_once(':').unwrap_or((reference, ""));
        match (number.parse().ok().and_then(|number: usize| operands.get(number)), modifier) {
            _ if reference == "$" => text.push('$'),
            // Labels are local to the statement, so any number is unique.
            _ if reference == ":uid" => text.push('0'),
            (Some(Operand::Reg(reg)), "" | "r") => reg.print(&mut text),
            (Some(&Operand::Const(bits)), "" | "c") => text += &(bits as i64).to_string(),
            (Some(&Operand::Const(bits)), "n") => text += &(bits as i64).wrapping_neg().to_string(),
            _ => return Err(format!("inline assembly has no operand '${{{reference}}}'")),
        }
    }
    Ok(text + rest)
}

/// Expands `.rept COUNT` to `.endr`.
fn repeat<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Vec<&'a str>, String> {
    let (mut expanded, mut open) = (Vec::new(), Vec::new());
    for line in lines {
        if let Some(count) = line.strip_prefix(".rept") {
            let count: usize =
                count.trim().parse().map_err(|_| format!("in inline assembly '{line}': expected a count"))?;
            open.push((expanded.len(), count));
        } else if line == ".endr" {
            let (start, count) = open.pop().ok_or("an '.endr' in inline assembly has no '.rept'")?;
            let body = expanded.split_off(start);
            if body.len().saturating_mul(count).saturating_add(start) > MAX_LINES {
                return Err(format!("inline assembly exceeds the limit of {MAX_LINES} lines"));
            }
            expanded.extend(body.iter().cycle().take(body.len() * count));
        } else {
            expanded.push(line);
        }
    }
    if open.is_empty() { Ok(expanded) } else { Err("a '.rept' in inline assembly has no '.endr'".into()) }
}
