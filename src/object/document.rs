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
pub struct Map<'a>(Vec<(&'a str, Document<'a>)>);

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

    /// `None` if the value has a part that a document cannot hold, or a key that YAML would read as something else.
    pub fn of_value(value: &'a rmpv::Value) -> Option<Document<'a>> {
        let entry = |(key, value): &'a (rmpv::Value, rmpv::Value)| {
            let key = key.as_str().filter(|key| is_plain(key.strip_prefix('.').unwrap_or(key)))?;
            Some((key, Document::of_value(value)?))
        };
        Some(match value {
            rmpv::Value::Boolean(value) => Document::Bool(*value),
            rmpv::Value::Integer(value) => Document::Number(value.as_u64()?),
            rmpv::Value::String(text) => text.as_str()?.into(),
            rmpv::Value::Array(items) => Document::List(items.iter().map(Document::of_value).collect::<Option<_>>()?),
            rmpv::Value::Map(entries) if !entries.is_empty() => {
                Map(entries.iter().map(entry).collect::<Option<_>>()?).into()
            }
            _ => return None,
        })
    }

    /// Writes the block in which assembly has it.
    pub fn write_block(&self, out: &mut String) {
        out.push_str("\t.amdgpu_metadata\n---\n");
        self.write_yaml(0, out);
        out.push_str("\n...\n\n\t.end_amdgpu_metadata\n");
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
    fn write_yaml(&self, indent: usize, out: &mut String) {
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
                    if let Document::Map(_) = value {
                        start_line(indent + 2, out);
                    } else if !starts_own_line {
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
    match SPACES.get(..count) {
        Some(spaces) => out.push_str(spaces),
        None => out.push_str(&" ".repeat(count)),
    }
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
