//! A tree of maps, lists and scalars that is written as YAML in assembly, and as MessagePack in an ELF file.

use std::borrow::Cow;

use rmp::encode as msgpack;

/// In YAML, the values of a map start this many columns after their keys, as llc's do.
const VALUE_COLUMN: usize = 17;

pub enum Document<'a> {
    Bool(bool),
    Number(u64),
    Text(Cow<'a, str>),
    List(Vec<Document<'a>>),
    Map(Map<'a>),
}

/// The entries of a map. There must be at least one, and they must be added in the order of their keys.
pub struct Map<'a>(Vec<(&'static str, Document<'a>)>);

impl<'a> Map<'a> {
    pub fn with_capacity(keys: usize) -> Map<'a> {
        Map(Vec::with_capacity(keys))
    }

    pub fn put(&mut self, key: &'static str, value: impl Into<Document<'a>>) {
        debug_assert!(self.0.last().is_none_or(|(last, _)| *last < key), "{key} is out of order");
        self.0.push((key, value.into()));
    }

    /// Leaves the key out if there is no value.
    pub fn put_optional(&mut self, key: &'static str, value: Option<impl Into<Document<'a>>>) {
        if let Some(value) = value {
            self.put(key, value);
        }
    }
}

impl From<bool> for Document<'_> {
    fn from(value: bool) -> Self {
        Document::Bool(value)
    }
}

impl From<u32> for Document<'_> {
    fn from(value: u32) -> Self {
        Document::Number(value.into())
    }
}

impl From<u64> for Document<'_> {
    fn from(value: u64) -> Self {
        Document::Number(value)
    }
}

impl<'a> From<&'a str> for Document<'a> {
    fn from(text: &'a str) -> Self {
        Document::Text(text.into())
    }
}

impl From<String> for Document<'_> {
    fn from(text: String) -> Self {
        Document::Text(text.into())
    }
}

impl<const COUNT: usize> From<[u32; COUNT]> for Document<'_> {
    fn from(numbers: [u32; COUNT]) -> Self {
        Document::list(numbers)
    }
}

impl<'a> From<Map<'a>> for Document<'a> {
    fn from(map: Map<'a>) -> Self {
        Document::Map(map)
    }
}

impl<'a> Document<'a> {
    pub fn list(items: impl IntoIterator<Item: Into<Document<'a>>>) -> Document<'a> {
        Document::List(items.into_iter().map(Into::into).collect())
    }

    pub fn write_msgpack(&self, out: &mut msgpack::ByteBuf) {
        // Writing to memory cannot fail.
        match self {
            Document::Bool(value) => _ = msgpack::write_bool(out, *value),
            Document::Number(value) => _ = msgpack::write_uint(out, *value),
            Document::Text(text) => _ = msgpack::write_str(out, text),
            Document::List(items) => {
                _ = msgpack::write_array_len(out, items.len() as u32);
                for item in items {
                    item.write_msgpack(out);
                }
            }
            Document::Map(Map(entries)) => {
                _ = msgpack::write_map_len(out, entries.len() as u32);
                for (key, value) in entries {
                    _ = msgpack::write_str(out, key);
                    value.write_msgpack(out);
                }
            }
        }
    }

    /// Continues the current line. Any further lines start at column `indent`.
    pub fn write_yaml(&self, indent: usize, out: &mut String) {
        match self {
            Document::Bool(value) => out.push_str(if *value { "true" } else { "false" }),
            Document::Number(value) => out.push_str(itoa::Buffer::new().format(*value)),
            Document::Text(text) if is_plain(text) => out.push_str(text),
            // JSON's strings are YAML's too. The assembler reads even a quoted "1" as a number, unless it has a tag.
            Document::Text(text) => out.extend(["!str ", &serde_json::Value::from(&**text).to_string()]),
            Document::List(items) if items.is_empty() => out.push_str("[]"),
            Document::List(items) => {
                for item in items {
                    start_line(indent, out);
                    out.push_str("- ");
                    item.write_yaml(indent + 2, out);
                }
            }
            Document::Map(Map(entries)) => {
                for (index, (key, value)) in entries.iter().enumerate() {
                    if index > 0 {
                        start_line(indent, out);
                    }
                    out.extend([key, ":"]);
                    let starts_own_line = matches!(value, Document::List(items) if !items.is_empty());
                    if !starts_own_line {
                        write_spaces(VALUE_COLUMN.saturating_sub(key.len() + 1).max(1), out);
                    }
                    value.write_yaml(indent + 2, out);
                }
            }
        }
    }
}

fn start_line(indent: usize, out: &mut String) {
    out.push('\n');
    write_spaces(indent, out);
}

fn write_spaces(count: usize, out: &mut String) {
    const SPACES: &str = "                ";
    out.push_str(&SPACES[..count]);
}

/// Whether YAML reads the text, unquoted, as that text.
fn is_plain(text: &str) -> bool {
    const KEYWORDS: [&str; 12] =
        ["y", "n", "yes", "no", "on", "off", "true", "false", "null", "inf", "infinity", "nan"];
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.- ".contains(&byte))
        && !text.ends_with(' ')
        && !KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(text))
}
