//! Reads source locations. The lexer passes over each debug node whole, and most of them, such as types and variables,
//! are never looked into. Those that a `!dbg` leads to are decoded here, once the file has ended.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::Reader;
use super::literals::{decimal, unescape};
use crate::diag::SourcePath;
use crate::ir::build::{DebugLocation, DebugNode, DebugNodes, Locator, Metadata, MetadataId, Statement};
use crate::ir::{FuncId, Value};
use crate::limits;

/// The offset in the file at which a node such as `!DIFile(…)` starts.
type Offset = usize;

/// The output may repeat one name for any number of functions, so a longer one is cut off.
const MAX_NAME_BYTES: usize = 4096;

#[derive(Default)]
pub struct DebugInfo {
    pub numbered: FxHashMap<MetadataId, Offset>,
    /// The `!dbg` of what is being read.
    pub attached: Option<Metadata>,
    /// How many values the body had before the instruction that is being read.
    pub values_before: usize,
    statements: Vec<(Statement, Metadata)>,
    functions: Vec<(FuncId, Metadata)>,
}

impl Reader<'_> {
    /// Ends an instruction, which has become `inst`.
    #[inline]
    pub fn attach_location(&mut self, inst: Option<Value>) {
        if let Some(node) = self.debug.attached.take() {
            self.debug.statements.push((self.builder.statement(self.debug.values_before, inst), node));
        }
        self.debug.values_before = self.builder.body.value_count();
    }

    /// Starts a function's body.
    pub fn attach_subprogram(&mut self, function: FuncId) {
        self.debug.functions.extend(self.debug.attached.take().map(|node| (function, node)));
        self.debug.values_before = 0;
    }

    pub fn resolve_locations(&mut self) {
        let DebugInfo { numbered, statements, functions, .. } = std::mem::take(&mut self.debug);
        let nodes = Nodes { text: self.file.text, numbered };
        let mut locator = Locator::default();
        for (function, node) in functions {
            let Some(offset) = nodes.offset_of(node) else { continue };
            let location = locator.subprogram(offset, &nodes, self.builder.locations());
            self.builder.locate_function(function, location);
        }
        for (statement, node) in statements {
            let Some(offset) = nodes.offset_of(node) else { continue };
            let location = locator.node(offset, &nodes, self.builder.locations());
            self.builder.locate_statement(statement, location);
        }
    }
}

struct Nodes<'src> {
    text: &'src str,
    numbered: FxHashMap<MetadataId, Offset>,
}

/// The values of the fields that matter, in any kind of node. A field that is left out is empty.
#[derive(Default)]
struct Fields<'src> {
    line: &'src str,
    column: &'src str,
    scope: &'src str,
    inlined_at: &'src str,
    file: &'src str,
    name: &'src str,
    directory: &'src str,
}

impl<'src> Fields<'src> {
    /// Reads `name: value, …)`.
    fn parse(text: &'src str) -> Option<Fields<'src>> {
        let mut fields = Fields::default();
        let mut start = 0;
        let mut depth = 0;
        let mut is_quoted = false;
        for (index, byte) in text.bytes().enumerate() {
            match byte {
                b'"' => is_quoted = !is_quoted,
                _ if is_quoted => {}
                b'(' | b'{' if depth == limits::NESTING.most => return None,
                b'(' | b'{' => depth += 1,
                b')' | b'}' if depth > 0 => depth -= 1,
                b',' | b')' if depth == 0 => {
                    fields.set(&text[start..index]);
                    if byte == b')' {
                        return Some(fields);
                    }
                    start = index + 1;
                }
                _ => {}
            }
        }
        None
    }

    fn set(&mut self, field: &'src str) {
        let Some((name, value)) = field.split_once(':') else { return };
        let slot = match name.trim_ascii() {
            "line" => &mut self.line,
            "column" => &mut self.column,
            "scope" => &mut self.scope,
            "inlinedAt" => &mut self.inlined_at,
            "file" => &mut self.file,
            "name" | "filename" => &mut self.name,
            "directory" => &mut self.directory,
            _ => return,
        };
        *slot = value.trim_ascii();
    }
}

impl Nodes<'_> {
    fn offset_of(&self, node: Metadata) -> Option<Offset> {
        match node {
            Metadata::Reference(id) => self.numbered.get(&id).copied(),
            Metadata::Debug(offset) => Some(offset as Offset),
            _ => None,
        }
    }

    /// The node that a field's value names or spells out. The value is a part of the text.
    fn follow(&self, value: &str) -> Option<Offset> {
        let rest = value.strip_prefix('!')?;
        match decimal(rest.as_bytes()) {
            Some(number) => self.offset_of(Metadata::Reference(MetadataId(number))),
            None => Some(value.as_ptr().addr() - self.text.as_ptr().addr()),
        }
    }
}

impl<'src> DebugNodes<'src, Offset> for Nodes<'src> {
    fn decode(&self, offset: Offset) -> Option<DebugNode<'src, Offset>> {
        let text = &self.text[offset..];
        let (kind, rest) = text.split_at(text.find(|next: char| next != '!' && !next.is_ascii_alphabetic())?);
        let fields = Fields::parse(rest.trim_ascii_start().strip_prefix('(')?)?;
        let (line, column) = (number(fields.line), number(fields.column));
        let (scope, file) = (self.follow(fields.scope), self.follow(fields.file));
        Some(match kind {
            "!DILocation" => {
                let inlined_at = self.follow(fields.inlined_at);
                DebugNode::Location(DebugLocation { line, column, scope: scope?, inlined_at })
            }
            "!DILexicalBlock" | "!DILexicalBlockFile" => DebugNode::Block { parent: scope?, file, line, column },
            "!DISubprogram" => DebugNode::Subprogram { name: string(fields.name), file, line },
            "!DIFile" => DebugNode::File(SourcePath { directory: string(fields.directory), name: string(fields.name) }),
            _ => return None,
        })
    }
}

fn number(value: &str) -> u32 {
    value.parse().unwrap_or(0)
}

fn string(value: &str) -> Cow<'_, str> {
    let text = value.trim_matches('"');
    let text = &text[..text.floor_char_boundary(MAX_NAME_BYTES)];
    match unescape(text) {
        Cow::Borrowed(_) => text.into(),
        Cow::Owned(bytes) => String::from_utf8_lossy(&bytes).into_owned().into(),
    }
}
