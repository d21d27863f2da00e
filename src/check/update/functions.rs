//! Finds the functions in an output of assembly, IR or costs, and turns each line of them into a check.

use super::ir_patterns::IrPatterns;
use rustc_hash::FxHashMap;

const COST_HEADER: &str = "Printing analysis 'Cost Model Analysis' for function ";

/// A check line with no prefix yet.
#[derive(PartialEq)]
pub enum Check {
    Label(String),
    Same(String),
    Next(String),
    Empty,
}

impl Check {
    pub fn line(&self, prefix: &str) -> String {
        match self {
            Check::Label(pattern) => format!("; {prefix}-LABEL: {pattern}"),
            Check::Same(pattern) => format!("; {prefix}-SAME: {pattern}"),
            Check::Next(pattern) => format!("; {prefix}-NEXT:  {pattern}"),
            Check::Empty => format!("; {prefix}-EMPTY:"),
        }
    }
}

/// The checks of each function, by its name without quotes.
pub type FunctionChecks = FxHashMap<String, Vec<Check>>;

pub fn checks(output: &str) -> FunctionChecks {
    let lines: Vec<&str> = output.lines().collect();
    let type_names: Vec<&str> = lines.iter().filter_map(|line| Some(line.split_once(" = type ")?.0)).collect();
    let mut functions = FunctionChecks::default();
    for (index, line) in lines.iter().enumerate() {
        let function = if line.starts_with(".Lfunc_end") {
            assembly_function(&lines[..index], &lines[index..])
        } else if line.starts_with("define ") {
            ir_function(&lines[index..], &type_names)
        } else if line.starts_with(COST_HEADER) {
            costs_of_function(&lines[index..])
        } else {
            None
        };
        if let Some((name, checks)) = function {
            functions.entry(name.trim_matches('"').into()).or_insert(checks);
        }
    }
    functions
}

/// The name, without quotes, of the function whose definition starts on this line of IR.
pub fn defined_name(line: &str) -> Option<&str> {
    Some(spelled_name(line)?.trim_matches('"'))
}

fn spelled_name(line: &str) -> Option<&str> {
    let (_, name) = line.trim_start().strip_prefix("define")?.split_once('@')?;
    let length = match name.strip_prefix('"') {
        Some(quoted) => quoted.find('"')? + 2,
        None => name.find(['(', ' '])?,
    };
    Some(&name[..length])
}

/// A function's code lies between its label and `.Lfunc_end`, which a `.size` with its name follows.
fn assembly_function<'a>(before_end: &[&str], from_end: &[&'a str]) -> Option<(&'a str, Vec<Check>)> {
    let (name, _) = from_end.get(1)?.trim().strip_prefix(".size")?.trim().rsplit_once(',')?;
    let label = format!("{name}:");
    let label_index = before_end.iter().rposition(|line| *line == label)?;

    let mut checks = vec![Check::Label(["{{^}}", &escape(&label)].concat())];
    checks.extend(before_end[label_index + 1..].iter().map(|line| next_line(line, escape)));
    Some((name, checks))
}

fn ir_function<'a>(lines: &[&'a str], type_names: &[&str]) -> Option<(&'a str, Vec<Check>)> {
    let name = spelled_name(lines[0])?;
    let closing_brace = lines.iter().position(|line| *line == "}")?;
    let body = &lines[1..=closing_brace];
    let (label, parameters) = lines[0].split_at(lines[0].find('@')? + "@".len() + name.len());
    let parameters = parameters.strip_prefix('(')?;

    // A label cannot define variables, so the parameters have a check of their own.
    let mut patterns = IrPatterns::new(body, type_names);
    let mut checks = vec![Check::Label(escape(label) + "("), Check::Same(patterns.line(parameters))];
    for line in body {
        checks.push(next_line(line, |text| patterns.line(text)));
    }
    Some((name, checks))
}

fn costs_of_function<'a>(lines: &[&'a str]) -> Option<(&'a str, Vec<Check>)> {
    let name = lines[0].strip_prefix(COST_HEADER)?.strip_prefix('\'')?.strip_suffix("':")?;
    let costs = lines[1..].iter().take_while(|line| line.starts_with("Cost Model"));

    let mut checks = vec![Check::Label(escape(&format!("'{name}'")))];
    checks.extend(costs.map(|line| next_line(line, escape)));
    Some((name, checks))
}

/// The check for a line that directly follows the last. Indented lines stay indented, to set labels off.
fn next_line(line: &str, to_pattern: impl FnOnce(&str) -> String) -> Check {
    let text = line.trim();
    if line.is_empty() {
        Check::Empty
    } else if text.is_empty() {
        Check::Next("{{^[[:blank:]]+$}}".into())
    } else {
        let indent = if line.starts_with(text) { "" } else { "  " };
        Check::Next([indent, &to_pattern(text)].concat())
    }
}

/// A pattern that matches just this text, and that `gcnc test` does not take for a line of its own.
pub fn escape(text: &str) -> String {
    let has_block_opener = text.contains("{{") || text.contains("[[");
    let mut pattern = String::new();
    for character in text.chars() {
        match character {
            '{' | '[' if has_block_opener => pattern.extend(["{{[", character.encode_utf8(&mut [0]), "]}}"]),
            _ => pattern.push(character),
        }
    }
    pattern.replace("RUN:", "RUN{{:}}").replace(" END.", " END{{[.]}}")
}
