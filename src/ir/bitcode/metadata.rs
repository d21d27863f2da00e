//! Metadata. Nodes are numbered in the order of their records: first the module's, and then those of one function.
//!
//! The builder looks only into tuples of strings and numbers, and into named lists of those. So only these are kept, and
//! nothing is followed deeper, which also ends any cycle. The nodes that source locations need are kept for `debug_info`.

use rustc_hash::FxHashMap;

use super::body::ValueId;
use super::codes::{constant, metadata};
use super::constants::ConstantRecord;
use super::debug_info::KEPT_FIELDS;
use super::record::{Fields, Record, RecordTable, optional_index};
use super::stream::{Bits, OpenBlock};
use super::{Reader, corrupt};
use crate::diag::Result;
use crate::ir::build::{Attachment, Metadata};
use crate::ir::{Type, low_mask};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct NodeId(pub usize);

#[derive(Debug, Default)]
pub struct MetadataTable {
    /// A string of a `STRINGS` record is kept as a record with that code, whose fields say where in the file it lies.
    nodes: RecordTable,
    /// Each list, such as `llvm.module.flags`, with its nodes.
    named: Vec<(String, Vec<u64>)>,
}

impl MetadataTable {
    pub fn read(&mut self, file: &[u8], mut block: OpenBlock) -> Result<()> {
        let mut record = Record::default();
        let mut name = String::new();
        while block.next_record(&mut record)? {
            match record.code {
                metadata::STRINGS => self.add_strings(file, &record)?,
                metadata::NAME => name = record.fields().text(),
                metadata::NAMED_NODE => self.named.push((std::mem::take(&mut name), record.fields.clone())),
                metadata::OLD_STRING | metadata::VALUE | metadata::NODE | metadata::DISTINCT_NODE => {
                    self.nodes.push(record.code, &record.fields)?;
                }
                metadata::LOCATION
                | metadata::FILE
                | metadata::SUBPROGRAM
                | metadata::LEXICAL_BLOCK
                | metadata::LEXICAL_BLOCK_FILE => {
                    self.nodes.push(record.code, &record.fields[..record.fields.len().min(KEPT_FIELDS)])?;
                }
                metadata::KIND | metadata::DECLARATION_ATTACHMENT | metadata::INDEX_OFFSET | metadata::INDEX => {}
                _ => self.nodes.push(record.code, &[])?,
            }
        }
        Ok(())
    }

    pub fn has(&self, id: NodeId) -> bool {
        id.0 < self.nodes.len()
    }

    /// A node of this table, which is the module's, or of a function's.
    pub fn node_with<'a>(&'a self, of_function: &'a MetadataTable, id: NodeId) -> Option<(u64, Fields<'a>)> {
        self.nodes.get(id.0).or_else(|| of_function.nodes.get(id.0 - self.nodes.len()))
    }

    /// The blob has the strings' lengths as a bitstream, and from an offset their characters.
    fn add_strings(&mut self, file: &[u8], record: &Record) -> Result<()> {
        let [count, offset] = record.fields().take_array()?;
        let advance = |from: usize, bytes: u64| {
            let end = from.checked_add(bytes as usize).filter(|&end| end <= record.blob.end);
            end.ok_or_else(|| corrupt("a metadata string lies outside its record"))
        };
        let mut start = advance(record.blob.start, offset)?;
        let mut lengths = Bits::new(file, record.blob.start..start);
        for _ in 0..count {
            let end = advance(start, lengths.variable(6)?)?;
            self.nodes.push(metadata::STRINGS, &[start as u64, end as u64])?;
            start = end;
        }
        Ok(())
    }
}

/// The names of the kinds of attachment that matter, by their numbers in this file.
#[derive(Debug, Default)]
pub struct MetadataKinds(FxHashMap<u64, String>);

impl MetadataKinds {
    pub fn read(&mut self, mut block: OpenBlock) -> Result<()> {
        let mut record = Record::default();
        while block.next_record(&mut record)? {
            let mut fields = record.fields();
            let kind = fields.number()?;
            let name = fields.text();
            if Attachment::new(&name, Metadata::Ignored).is_some() {
                self.0.insert(kind, name);
            }
        }
        Ok(())
    }
}

impl Reader<'_> {
    pub(super) fn define_named_metadata(&mut self) -> Result<()> {
        for (name, nodes) in &self.bitcode.tables.metadata.named {
            let nodes: Result<Vec<Metadata>> = nodes.iter().map(|&id| self.metadata(NodeId(id as usize))).collect();
            let list = self.builder.metadata_tuple(&nodes?);
            self.builder.define_named_metadata(name, list);
        }
        Ok(())
    }

    /// Takes a kind and a node from the fields, and gives their attachment if that kind matters.
    pub(super) fn attachment(&mut self, fields: &mut Fields) -> Result<Option<Attachment>> {
        let [kind, node] = fields.take_array()?;
        let Some(kind) = self.bitcode.tables.metadata_kinds.0.get(&kind) else { return Ok(None) };
        Ok(Attachment::new(kind, self.metadata(NodeId(node as usize))?))
    }

    fn node(&self, id: NodeId) -> Option<(u64, Fields<'_>)> {
        self.bitcode.tables.metadata.node_with(&self.function.metadata, id)
    }

    pub(super) fn metadata(&mut self, id: NodeId) -> Result<Metadata> {
        let Some((metadata::NODE | metadata::DISTINCT_NODE, fields)) = self.node(id) else { return self.leaf(id) };
        if let Some(&tuple) = self.function.tuples.get(&id) {
            return Ok(tuple);
        }
        let ids: Vec<Option<NodeId>> = fields.0.iter().map(|&field| optional_index(field).map(NodeId)).collect();
        let mut members = Vec::new();
        for member in ids {
            members.push(member.map_or(Ok(Metadata::Ignored), |member| self.leaf(member))?);
        }
        self.spend(4 * members.len())?;
        let tuple = self.builder.metadata_tuple(&members);
        self.function.tuples.insert(id, tuple);
        Ok(tuple)
    }

    /// A string or a number. Any other node is ignored.
    fn leaf(&mut self, id: NodeId) -> Result<Metadata> {
        let text = match self.node(id) {
            Some((metadata::STRINGS, Fields(&[start, end]))) => {
                String::from_utf8_lossy(&self.bitcode.bytes()[start as usize..end as usize])
            }
            Some((metadata::OLD_STRING, characters)) => characters.text().into(),
            Some((metadata::VALUE, Fields(&[_ty, value]))) => {
                let number = self.with_constant(ValueId::absolute(value), Self::constant_as_metadata)?;
                return Ok(number.unwrap_or(Metadata::Ignored));
            }
            _ => return Ok(Metadata::Ignored),
        };
        self.spend(text.len())?;
        Ok(self.builder.metadata_string(text))
    }

    /// This makes no value, so metadata leaves no trace in a function.
    fn constant_as_metadata(&mut self, mut record: ConstantRecord) -> Result<Metadata> {
        let Ok(ty) = self.type_of_constant(record) else { return Ok(Metadata::Ignored) };
        Ok(match (record.code, ty) {
            (constant::UNDEF | constant::POISON, _) => Metadata::Undefined(ty),
            (constant::NULL, Type::Int(..=64)) => Metadata::Int(0),
            (constant::INTEGER, Type::Int(bits @ ..=64)) => {
                Metadata::Int(record.fields.signed()? as u64 & low_mask(bits) as u64)
            }
            (constant::FLOAT, Type::Float) => Metadata::Float(f32::from_bits(record.fields.number()? as u32).into()),
            (constant::FLOAT, Type::Double) => Metadata::Float(f64::from_bits(record.fields.number()?)),
            _ => Metadata::Ignored,
        })
    }
}
