//! Reads source locations. The fields that are read here have kept their places in every version of LLVM.

use std::borrow::Cow;

use super::codes::metadata;
use super::metadata::{MetadataTable, NodeId};
use super::record::{Fields, narrow, optional_index};
use super::{Bitcode, Reader};
use crate::diag::{LocationId, SourcePath};
use crate::ir::FuncId;
use crate::ir::build::{DebugLocation, DebugNode, DebugNodes, Locator};

/// The number of `!dbg` among the kinds of attachment.
pub const DBG_ATTACHMENT: u64 = 0;
/// How many leading fields of a node are kept.
pub const KEPT_FIELDS: usize = 6;
/// Any number of nodes can name one string, so a longer one is cut off.
const MAX_NAME_BYTES: u64 = 4096;

/// A node. Each function numbers its own nodes anew, after the module's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key {
    id: NodeId,
    function: Option<FuncId>,
}

#[derive(Default)]
pub struct DebugInfo {
    locator: Locator<Key>,
    /// What the last record of a location said.
    last: LocationId,
    /// How many values the body had before the instruction that was read last.
    pub values_before: usize,
}

impl Reader<'_> {
    /// `[line, column, scope, inlined at]`, of the instruction before it.
    pub(super) fn read_location(&mut self, function: FuncId, mut fields: Fields) {
        let nodes = Nodes { bitcode: self.bitcode, function, own: &self.function.metadata };
        let [line, column, scope, inlined_at] = std::array::from_fn(|_| fields.optional());
        self.debug.last = nodes.key(scope).map_or(LocationId::NONE, |scope| {
            let location =
                DebugLocation { line: narrow(line), column: narrow(column), scope, inlined_at: nodes.key(inlined_at) };
            self.debug.locator.location(location, &nodes, self.builder.locations())
        });
        self.repeat_location();
    }

    /// Gives the instruction that was read last the location that was read last.
    pub(super) fn repeat_location(&mut self) {
        let statement = self.builder.statement(self.debug.values_before, self.function.last_inst());
        self.builder.locate_statement(statement, self.debug.last);
        self.debug.values_before = self.builder.body.value_count();
    }

    pub(super) fn attach_subprogram(&mut self, function: FuncId, id: NodeId) {
        let nodes = Nodes { bitcode: self.bitcode, function, own: &self.function.metadata };
        let location = self.debug.locator.subprogram(nodes.key_of(id), &nodes, self.builder.locations());
        self.builder.locate_function(function, location);
    }
}

/// The nodes that one function sees.
struct Nodes<'a, 'src> {
    bitcode: &'src Bitcode<'src>,
    function: FuncId,
    own: &'a MetadataTable,
}

impl<'src> Nodes<'_, 'src> {
    fn key_of(&self, id: NodeId) -> Key {
        Key { id, function: (!self.bitcode.tables.metadata.has(id)).then_some(self.function) }
    }

    /// The node that a field names, in which they are numbered from 1.
    fn key(&self, field: u64) -> Option<Key> {
        Some(self.key_of(NodeId(optional_index(field)?)))
    }

    fn record(&self, id: NodeId) -> Option<(u64, Fields<'_>)> {
        self.bitcode.tables.metadata.node_with(self.own, id)
    }

    fn string(&self, field: u64) -> Cow<'src, str> {
        match self.key(field).and_then(|key| self.record(key.id)) {
            Some((metadata::STRINGS, Fields(&[start, end]))) => {
                String::from_utf8_lossy(&self.bitcode.bytes()[start as usize..end.min(start + MAX_NAME_BYTES) as usize])
            }
            Some((metadata::OLD_STRING, Fields(characters))) => {
                Fields(&characters[..characters.len().min(MAX_NAME_BYTES as usize)]).text().into()
            }
            _ => "".into(),
        }
    }
}

impl<'src> DebugNodes<'src, Key> for Nodes<'_, 'src> {
    /// The first field of each record has flags.
    fn decode(&self, key: Key) -> Option<DebugNode<'src, Key>> {
        let (code, Fields(fields)) = self.record(key.id)?;
        Some(match (code, fields) {
            // A location must have a scope, so that alone is numbered from 0.
            (metadata::LOCATION, &[_, line, column, scope, inlined_at, ..]) => DebugNode::Location(DebugLocation {
                line: narrow(line),
                column: narrow(column),
                scope: self.key_of(NodeId(scope as usize)),
                inlined_at: self.key(inlined_at),
            }),
            (metadata::LEXICAL_BLOCK, &[_, parent, file, line, column, ..]) => DebugNode::Block {
                parent: self.key(parent)?,
                file: self.key(file),
                line: narrow(line),
                column: narrow(column),
            },
            (metadata::LEXICAL_BLOCK_FILE, &[_, parent, file, ..]) => {
                DebugNode::Block { parent: self.key(parent)?, file: self.key(file), line: 0, column: 0 }
            }
            (metadata::SUBPROGRAM, &[_, _scope, name, _linkage_name, file, line, ..]) => {
                DebugNode::Subprogram { name: self.string(name), file: self.key(file), line: narrow(line) }
            }
            (metadata::FILE, &[_, name, directory, ..]) => {
                DebugNode::File(SourcePath { directory: self.string(directory), name: self.string(name) })
            }
            _ => return None,
        })
    }
}
