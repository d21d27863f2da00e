//! Turns the lines of an IR function into patterns that do not depend on the names of its values and blocks.
//!
//! The first mention of a name defines a variable, and the others use it:
//!
//! ```text
//! %sum = add i32 %a, %a      =>   [[SUM:%.*]] = add i32 [[A]], [[A]]
//! br label %exit             =>   br label %[[EXIT:.*]]
//! exit:                      =>   [[EXIT]]:
//! ```

use super::functions::escape;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct IrPatterns<'a> {
    /// With their `%`. They look like values, but stay as they are.
    type_names: &'a [&'a str],
    block_names: FxHashSet<&'a str>,
    /// The variable for each name that has been mentioned.
    variables: FxHashMap<String, String>,
    used_variables: FxHashSet<String>,
}

impl<'a> IrPatterns<'a> {
    pub fn new(body: &[&'a str], type_names: &'a [&'a str]) -> IrPatterns<'a> {
        let block_names = body.iter().filter_map(|line| line.strip_suffix(':')).collect();
        IrPatterns { type_names, block_names, variables: FxHashMap::default(), used_variables: FxHashSet::default() }
    }

    pub fn line(&mut self, line: &str) -> String {
        if let Some(block) = line.strip_suffix(':') {
            return self.mention(block, ".*") + ":";
        }
        let mut pattern = String::new();
        let mut rest = line;
        while let Some(percent) = find_unquoted_percent(rest) {
            pattern += &escape(&rest[..percent]);
            let local;
            (local, rest) = split_local(&rest[percent..]);
            let name = &local[1..];
            if self.type_names.contains(&local) {
                pattern += &escape(local);
            } else if self.block_names.contains(name) {
                pattern.extend(["%", &self.mention(name, ".*")]);
            } else {
                pattern += &self.mention(name, "%.*");
            }
        }
        pattern + &escape(rest)
    }

    /// The use of a name's variable, or its definition as `regex` if this is the first mention.
    fn mention(&mut self, name: &str, regex: &str) -> String {
        if let Some(variable) = self.variables.get(name) {
            return format!("[[{variable}]]");
        }
        let variable = self.new_variable(name);
        let definition = format!("[[{variable}:{regex}]]");
        self.variables.insert(name.into(), variable);
        definition
    }

    /// `%x.addr` gives `X_ADDR`, and `%3` gives `TMP3`.
    fn new_variable(&mut self, name: &str) -> String {
        let mut variable = name.to_ascii_uppercase().replace(|next: char| !next.is_ascii_alphanumeric(), "_");
        if !variable.starts_with(|first: char| first.is_ascii_alphabetic()) {
            variable.insert_str(0, "TMP");
        }
        // The definition `[[RUN:…]]` would read as a `RUN:` line.
        while variable.ends_with("RUN") || self.used_variables.contains(&variable) {
            variable.push('_');
        }
        self.used_variables.insert(variable.clone());
        variable
    }
}

fn find_unquoted_percent(text: &str) -> Option<usize> {
    let mut is_quoted = false;
    for (index, byte) in text.bytes().enumerate() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            b'%' if !is_quoted => return Some(index),
            _ => {}
        }
    }
    None
}

/// Splits `%name` or `%"name"` from the start of a text.
fn split_local(text: &str) -> (&str, &str) {
    let rest = match text.strip_prefix("%\"") {
        Some(quoted) => quoted.split_once('"').map_or("", |(_, rest)| rest),
        None => text[1..].trim_start_matches(|next: char| next.is_ascii_alphanumeric() || "-$._".contains(next)),
    };
    text.split_at(text.len() - rest.len())
}
