//! The meaning of debug information: the file, line and column of each instruction and function. The rest is dropped.
//!
//! A reader decodes a node only when a location needs it. Debug information is no reason to refuse a module, so a
//! location that leads to a missing, wrong or cyclic node is no location.

use std::borrow::Cow;
use std::hash::Hash;
use std::ops::Range;

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

use super::ModuleBuilder;
use crate::diag::{FileId, LocationId, Locations, Position, SourcePath, SubprogramId};
use crate::ir::{FuncId, Value};

/// A node of debug information. A `Key` is how its input names another node.
pub enum DebugNode<'src, Key> {
    File(SourcePath<'src>),
    Subprogram {
        name: Cow<'src, str>,
        file: Option<Key>,
        line: u32,
    },
    /// A `DILexicalBlock`, or with line 0 a `DILexicalBlockFile`.
    Block {
        parent: Key,
        file: Option<Key>,
        line: u32,
        column: u32,
    },
    Location(DebugLocation<Key>),
}

#[derive(Clone, Copy)]
pub struct DebugLocation<Key> {
    pub line: u32,
    pub column: u32,
    pub scope: Key,
    pub inlined_at: Option<Key>,
}

/// The nodes of one input.
pub trait DebugNodes<'src, Key> {
    fn decode(&self, key: Key) -> Option<DebugNode<'src, Key>>;
}

/// What a subprogram or a block says of the locations in it.
#[derive(Clone, Copy)]
struct Scope {
    file: FileId,
    subprogram: SubprogramId,
    start: Position,
}

/// Turns nodes into entries of a module's [`Locations`], each node once.
pub struct Locator<Key> {
    files: FxHashMap<Key, Option<FileId>>,
    scopes: FxHashMap<Key, Option<Scope>>,
    locations: FxHashMap<Key, LocationId>,
}

impl<Key> Default for Locator<Key> {
    fn default() -> Locator<Key> {
        Locator { files: FxHashMap::default(), scopes: FxHashMap::default(), locations: FxHashMap::default() }
    }
}

impl<'src, Key: Copy + Eq + Hash> Locator<Key> {
    /// The location of a function's first line.
    pub fn subprogram(
        &mut self,
        key: Key,
        nodes: &impl DebugNodes<'src, Key>,
        table: &mut Locations<'src>,
    ) -> LocationId {
        self.location(DebugLocation { line: 0, column: 0, scope: key, inlined_at: None }, nodes, table)
    }

    /// The location that a `DILocation` stands for.
    pub fn node(&mut self, key: Key, nodes: &impl DebugNodes<'src, Key>, table: &mut Locations<'src>) -> LocationId {
        // Go out through the calls as far as they are new, and then make their locations from the outside in.
        let mut chain = Vec::new();
        let mut next = Some(key);
        while let Some(key) = next.filter(|key| !self.locations.contains_key(key)) {
            self.locations.insert(key, LocationId::NONE);
            let Some(DebugNode::Location(location)) = nodes.decode(key) else { break };
            chain.push((key, location));
            next = location.inlined_at;
        }
        for (key, location) in chain.into_iter().rev() {
            let id = self.location(location, nodes, table);
            self.locations.insert(key, id);
        }
        self.locations[&key]
    }

    pub fn location(
        &mut self,
        location: DebugLocation<Key>,
        nodes: &impl DebugNodes<'src, Key>,
        table: &mut Locations<'src>,
    ) -> LocationId {
        let DebugLocation { line, column, scope, inlined_at } = location;
        let mut own = LocationId::NONE;
        if let Some(Scope { file, subprogram, start }) = self.scope(scope, nodes, table) {
            // LLVM gives line 0 to an instruction that stands for several, in the scope that holds them all.
            let position = if line == 0 { start } else { Position { file, line, column } };
            if position.line != 0 {
                own = table.add(position, subprogram);
            }
        }
        let Some(call) = inlined_at else { return own };
        let call = self.node(call, nodes, table);
        table.inlined(own, call).or(own)
    }

    fn scope(&mut self, key: Key, nodes: &impl DebugNodes<'src, Key>, table: &mut Locations<'src>) -> Option<Scope> {
        // As with calls, blocks may nest too deeply for recursion.
        let mut chain = Vec::new();
        let mut next = Some(key);
        while let Some(key) = next.filter(|key| !self.scopes.contains_key(key)) {
            self.scopes.insert(key, None);
            let Some(node) = nodes.decode(key) else { break };
            next = if let DebugNode::Block { parent, .. } = node { Some(parent) } else { None };
            chain.push((key, node));
        }
        for (key, node) in chain.into_iter().rev() {
            let scope = self.new_scope(node, nodes, table);
            self.scopes.insert(key, scope);
        }
        self.scopes[&key]
    }

    /// A block's parent must have been seen.
    fn new_scope(
        &mut self,
        node: DebugNode<'src, Key>,
        nodes: &impl DebugNodes<'src, Key>,
        table: &mut Locations<'src>,
    ) -> Option<Scope> {
        match node {
            DebugNode::Subprogram { name, file, line } => {
                let file = self.file(file?, nodes, table)?;
                Some(Scope {
                    file,
                    subprogram: table.subprograms.push(name),
                    start: Position { file, line, column: 0 },
                })
            }
            DebugNode::Block { parent, file, line, column } => {
                let parent = self.scopes[&parent]?;
                let file = file.and_then(|file| self.file(file, nodes, table)).unwrap_or(parent.file);
                let start = if line == 0 { parent.start } else { Position { file, line, column } };
                Some(Scope { file, start, ..parent })
            }
            DebugNode::File(_) | DebugNode::Location(_) => None,
        }
    }

    fn file(&mut self, key: Key, nodes: &impl DebugNodes<'src, Key>, table: &mut Locations<'src>) -> Option<FileId> {
        *self.files.entry(key).or_insert_with(|| match nodes.decode(key)? {
            DebugNode::File(path) => Some(table.files.push(path)),
            _ => None,
        })
    }
}

/// What one instruction of the input has become. An old or composite intrinsic becomes several.
pub struct Statement {
    function: FuncId,
    /// The indices of the values that were made for it.
    values: Range<usize>,
    /// It may lie before those, in a placeholder.
    inst: Option<Value>,
}

impl<'src> ModuleBuilder<'src> {
    pub fn locations(&mut self) -> &mut Locations<'src> {
        &mut self.module.locations
    }

    /// The instruction that has just been read. Before it, the body had `values_before` values.
    pub fn statement(&self, values_before: usize, inst: Option<Value>) -> Statement {
        Statement { function: self.open_function(), values: values_before..self.body.value_count(), inst }
    }

    /// The statement's function may be the open one or a finished one.
    pub fn locate_statement(&mut self, Statement { function, values, inst }: Statement, location: LocationId) {
        let is_open = self.is_in_function() && self.open_function() == function;
        let body = if is_open { &mut self.body } else { &mut self.module.bodies[function] };
        for value in values.map(Value::new).chain(inst) {
            if !body.is_constant(value) {
                body[value].span.location = location;
            }
        }
    }

    pub fn locate_function(&mut self, function: FuncId, location: LocationId) {
        self.module.functions[function].span.location = location;
    }
}
