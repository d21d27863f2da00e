//! Turns the YAML of an `.amdgpu_metadata` block into the MessagePack of its note.

use rmpv::Value;
use yaml_rust2::parser::{Event, Parser, Tag};
use yaml_rust2::scanner::{Marker, TScalarStyle};

use super::Assembler;
use super::source::Line;
use crate::diag::{Error, Result, SourceFile, Span};
use crate::isa::Column;
use crate::limits;

/// What a runtime cannot do without: for the key of a list, the keys that each of its maps must have.
#[rustfmt::skip]
const REQUIRED: [(&str, &[&str]); 3] = [
    ("", &["amdhsa.kernels", "amdhsa.version"]),
    ("amdhsa.kernels", &[
        ".name", ".symbol", ".kernarg_segment_size", ".kernarg_segment_align", ".group_segment_fixed_size",
        ".private_segment_fixed_size", ".max_flat_workgroup_size", ".wavefront_size", ".sgpr_count", ".vgpr_count",
    ]),
    (".args", &[".offset", ".size", ".value_kind"]),
];

/// The values of these keys are text, even where they look like numbers.
const TEXT_KEYS: [&str; 6] = [".name", ".symbol", ".type_name", ".value_kind", ".language", "amdhsa.printf"];

/// Whether a key is one that a kernel or an argument must have, and that is not for text.
fn needs_number(key: &str) -> bool {
    key.starts_with('.') && !TEXT_KEYS.contains(&key) && REQUIRED.iter().any(|(_, keys)| keys.contains(&key))
}

impl Assembler<'_> {
    pub(super) fn metadata(&mut self, lines: &[Line]) {
        let text: String = lines.iter().flat_map(|line| [&line.text, "\n"]).collect();
        let block = self.origin.first_span(self.file);
        let mut reader = Reader { parser: Parser::new_from_str(&text), lines, file: self.file, block };
        match reader.document() {
            Ok(document) => {
                let mut bytes = Vec::new();
                rmpv::encode::write_value(&mut bytes, &document).expect("writing to memory cannot fail");
                self.object.add_metadata(&bytes);
            }
            Err(error) => self.errors.push(error),
        }
    }
}

struct Reader<'a> {
    parser: Parser<std::str::Chars<'a>>,
    lines: &'a [Line<'a>],
    file: SourceFile<'a>,
    /// The directive that starts the block.
    block: Span,
}

impl Reader<'_> {
    fn span(&self, marker: Marker) -> Span {
        let Some(line) = self.lines.get(marker.line().wrapping_sub(1)) else { return self.block };
        let bytes_after = line.text.chars().skip(marker.col()).map(char::len_utf8).sum();
        line.origin.span(Column { bytes_after }, self.file)
    }

    fn next(&mut self) -> Result<(Event, Marker)> {
        let next = self.parser.next_token();
        next.map_err(|error| {
            Error::new(self.span(*error.marker()), format!("the metadata is not YAML: {}", error.info()))
        })
    }

    fn document(&mut self) -> Result<Value> {
        let mut document = None;
        loop {
            match self.next()? {
                (Event::StreamStart | Event::DocumentStart | Event::DocumentEnd, _) => {}
                (Event::StreamEnd, _) => {
                    return document.ok_or_else(|| Error::new(self.block, "the metadata is empty"));
                }
                (event @ Event::MappingStart(..), marker) if document.is_none() => {
                    document = Some(self.value(event, marker, "", 0)?)
                }
                (_, marker) => return Err(Error::new(self.span(marker), "the metadata must be one map")),
            }
        }
    }

    /// The value that starts with this event. It stands under `key`, perhaps within lists.
    fn value(&mut self, event: Event, marker: Marker, key: &str, depth: u64) -> Result<Value> {
        limits::NESTING.check(depth, Span::NONE).map_err(|error| error.or_at(self.span(marker)))?;
        match event {
            Event::Scalar(text, style, _, tag) => {
                let value = scalar(text, style, tag, key);
                if !value.is_u64() && needs_number(key) {
                    return Err(Error::new(self.span(marker), format!("{key} must be a number")));
                }
                Ok(value)
            }
            Event::SequenceStart(..) => {
                let mut items = Vec::new();
                loop {
                    match self.next()? {
                        (Event::SequenceEnd, _) => return Ok(Value::Array(items)),
                        (event, marker) => items.push(self.value(event, marker, key, depth + 1)?),
                    }
                }
            }
            Event::MappingStart(..) => self.map(key, depth),
            _ => Err(Error::new(self.span(marker), "the metadata cannot have an alias")),
        }
    }

    /// The rest of a map, with its keys sorted as LLVM's assembler sorts them.
    fn map(&mut self, own_key: &str, depth: u64) -> Result<Value> {
        let mut entries = std::collections::BTreeMap::<String, Value>::new();
        let mut first_key = None;
        loop {
            let (key, key_marker) = match self.next()? {
                (Event::MappingEnd, _) => break,
                (Event::Scalar(key, ..), marker) => (key, marker),
                (_, marker) => return Err(Error::new(self.span(marker), "a key must be text")),
            };
            first_key.get_or_insert(key_marker);
            let (event, marker) = self.next()?;
            let value = self.value(event, marker, &key, depth + 1)?;
            if entries.insert(key, value).is_some() {
                return Err(Error::new(self.span(key_marker), "the map has this key twice"));
            }
        }

        let required = REQUIRED.iter().filter(|(key, _)| *key == own_key).flat_map(|(_, keys)| *keys);
        if let Some(missing) = required.into_iter().find(|&&key| !entries.contains_key(key)) {
            return Err(Error::new(
                first_key.map_or(self.block, |marker| self.span(marker)),
                format!("this map lacks {missing}"),
            ));
        }
        Ok(Value::Map(entries.into_iter().map(|(key, value)| (key.into(), value)).collect()))
    }
}

fn scalar(text: String, style: TScalarStyle, tag: Option<Tag>, key: &str) -> Value {
    let is_text = tag.map_or(style != TScalarStyle::Plain, |tag| tag.suffix == "str") || TEXT_KEYS.contains(&key);
    let unsigned = text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| u64::from_str_radix(digits, 16));
    let signed = || text.parse::<i64>().ok().map(Value::from);
    let truth = || text.to_ascii_lowercase().parse::<bool>().ok().map(Value::from);
    let float = || text.parse::<f64>().ok().filter(|value| value.is_finite()).map(Value::from);
    let typed = unsigned.ok().map(Value::from).or_else(signed).or_else(truth).or_else(float);
    typed.filter(|_| !is_text).unwrap_or_else(|| text.into())
}
