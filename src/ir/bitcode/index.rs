//! Indexes a bitcode file, without reading any function's body.

use std::hash::BuildHasher;
use std::ops::{Deref, Range};
use std::sync::OnceLock;

use cranelift_entity::{EntityRef, PrimaryMap};
use hashbrown::HashTable;
use memmap2::Mmap;
use rustc_hash::FxBuildHasher;

use super::attributes::AttributeTable;
use super::codes::{self, block, module};
use super::constants::ConstantTable;
use super::metadata::{MetadataKinds, MetadataTable};
use super::record::{Record, RecordTable, optional_index};
use super::stream::{BlockExtent, BlockInfo, Entry, OpenBlock, truncated};
use super::symbols::{Name, SymbolContents, SymbolIndex, SymbolRecord};
use super::{corrupt, types, unsupported};
use crate::diag::{Error, Result, Span, SymbolNames};
use crate::ir::{Comdat, ComdatSelection, build};
use crate::limits;

const MAGIC: &[u8] = b"BC\xc0\xde";
/// Starts a header of five words, of which the third and fourth are the offset and size of the bitcode.
const WRAPPER_MAGIC: &[u8] = b"\xde\xc0\x17\x0b";
/// The version of the module block from LLVM 5 on, whose names are in a string table.
const MODULE_VERSION: u64 = 2;

pub fn is_bitcode(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) || bytes.starts_with(WRAPPER_MAGIC)
}

#[derive(Debug)]
pub enum FileBytes<'a> {
    Borrowed(&'a [u8]),
    /// A library. Most of it is never read, so copying it would cost more than indexing it.
    Mapped(Mmap),
}

impl Deref for FileBytes<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            FileBytes::Borrowed(bytes) => bytes,
            FileBytes::Mapped(map) => map,
        }
    }
}

#[derive(Debug)]
pub struct Bitcode<'a> {
    file: FileBytes<'a>,
    /// The part of the file inside any wrapper. All other positions count from its start.
    unwrapped: Range<usize>,
    pub(super) tables: Tables,
    /// The symbols that other files can use. Only a library is searched by name.
    definitions: OnceLock<HashTable<SymbolIndex>>,
}

#[derive(Debug, Default)]
pub(super) struct Tables {
    pub block_info: BlockInfo,
    string_table: Range<usize>,
    pub triple: String,
    pub data_layout: String,
    pub source_filename: Option<String>,
    pub module_asm: String,
    pub sections: Vec<String>,
    comdats: Vec<(Name, ComdatSelection)>,
    pub symbols: PrimaryMap<SymbolIndex, SymbolRecord>,
    /// How many of the symbols are functions with a body.
    definition_count: u32,
    pub bodies: Vec<BlockExtent>,
    pub types: RecordTable,
    pub attributes: AttributeTable,
    /// Their values are numbered after the symbols.
    pub constants: ConstantTable,
    pub metadata: MetadataTable,
    pub metadata_kinds: MetadataKinds,
    pub sync_scopes: Vec<String>,
}

impl<'a> Bitcode<'a> {
    pub fn open(file: FileBytes<'a>) -> Result<Bitcode<'a>> {
        limits::FILE_SIZE.check(file.len() as u64, Span::NONE)?;
        let unwrapped = unwrap(&file)?;
        let tables = Tables::read(&file[unwrapped.clone()])?;
        Ok(Bitcode { file, unwrapped, tables, definitions: OnceLock::new() })
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.file[self.unwrapped.clone()]
    }

    pub(super) fn open_block(&self, extent: &BlockExtent) -> OpenBlock<'_> {
        self.tables.block_info.open(self.bytes(), extent)
    }

    pub fn symbols(&self) -> &PrimaryMap<SymbolIndex, SymbolRecord> {
        &self.tables.symbols
    }

    pub fn name(&self, symbol: SymbolIndex) -> &str {
        self.spell(&self.tables.symbols[symbol].name)
    }

    fn spell<'s>(&'s self, name: &'s Name) -> &'s str {
        str::from_utf8(self.name_bytes(name)).expect("a name that is not UTF-8 has been replaced")
    }

    fn name_bytes<'s>(&'s self, name: &'s Name) -> &'s [u8] {
        match name {
            Name::Listed(range) => {
                &self.bytes()[self.tables.string_table.clone()][range.start as usize..range.end as usize]
            }
            Name::Made(name) => name.as_bytes(),
        }
    }

    pub fn comdat(&self, symbol: SymbolIndex) -> Option<Comdat<'_>> {
        let (name, selection) = self.tables.comdats.get(optional_index(self.symbols()[symbol].comdat.into())?)?;
        Some(Comdat { name: self.spell(name).into(), selection: *selection })
    }

    /// What an alias stands for, unless that is an expression.
    pub fn alias_target(&self, alias: SymbolIndex) -> Option<SymbolIndex> {
        let SymbolContents::Alias { target, .. } = self.symbols()[alias].contents else { return None };
        (target.index() < self.symbols().len()).then(|| SymbolIndex::new(target.index()))
    }

    /// The symbol with this name, if this file defines it for others to use.
    pub fn find_definition(&self, name: &str) -> Option<SymbolIndex> {
        let name_of = |&symbol: &SymbolIndex| self.name_bytes(&self.tables.symbols[symbol].name);
        let hash_of = |symbol: &SymbolIndex| FxBuildHasher.hash_one(name_of(symbol));
        let definitions = self.definitions.get_or_init(|| {
            let mut definitions = HashTable::with_capacity(self.symbols().len());
            for (symbol, record) in self.symbols() {
                if record.is_defined() && !record.linkage.is_local() {
                    definitions.insert_unique(hash_of(&symbol), symbol, hash_of);
                }
            }
            definitions
        });
        definitions.find(FxBuildHasher.hash_one(name.as_bytes()), |symbol| name_of(symbol) == name.as_bytes()).copied()
    }
}

impl SymbolNames for Bitcode<'_> {
    fn symbol_count(&self) -> usize {
        self.symbols().len()
    }

    fn symbol_name(&self, index: usize) -> &str {
        self.name(SymbolIndex::new(index))
    }
}

fn unwrap(file: &[u8]) -> Result<Range<usize>> {
    if !is_bitcode(file) {
        return Err(Error::plain("this holds no LLVM bitcode"));
    }
    let mut range = 0..file.len();
    if file.starts_with(WRAPPER_MAGIC) {
        let ([_, _, offset, size, ..], _) = file.as_chunks() else { return Err(truncated()) };
        let offset = u32::from_le_bytes(*offset) as usize;
        range = offset..offset + u32::from_le_bytes(*size) as usize;
    }
    if !file.get(range.clone()).ok_or_else(truncated)?.starts_with(MAGIC) {
        return Err(corrupt("its wrapper holds something else"));
    }
    Ok(range)
}

impl Tables {
    fn read(bytes: &[u8]) -> Result<Tables> {
        let top_level = OpenBlock::top_level(bytes)?;
        let of_kind = |kind| top_level.iter().filter(move |extent| extent.kind == kind);
        let mut modules = of_kind(block::MODULE);
        let module = modules.next().ok_or_else(truncated)?;
        if modules.next().is_some() {
            return Err(unsupported("a bitcode file with several modules"));
        }

        let mut tables = Tables::default();
        let blocks = tables.read_module_records(bytes, module)?;
        for extent in top_level.iter().chain(&blocks).filter(|extent| extent.kind == block::INFO) {
            tables.block_info.add(bytes, extent)?;
        }
        tables.read_names(bytes, of_kind(block::STRING_TABLE).next().ok_or_else(truncated)?)?;
        for extent in &blocks {
            tables.read_table(bytes, extent)?;
        }
        if tables.bodies.len() < tables.definition_count as usize {
            return Err(corrupt("a function has no body"));
        }
        Ok(tables)
    }

    /// Reads the records of the module block, and returns the blocks in it that are not bodies.
    fn read_module_records(&mut self, bytes: &[u8], extent: &BlockExtent) -> Result<Vec<BlockExtent>> {
        let no_abbreviations = BlockInfo::default();
        let mut open = no_abbreviations.open(bytes, extent);
        let mut record = Record::default();
        let mut blocks = Vec::new();
        while let Some(entry) = open.next_entry(&mut record)? {
            match entry {
                Entry::Block(extent) if extent.kind == block::FUNCTION => self.bodies.push(extent),
                Entry::Block(extent) => blocks.push(extent),
                Entry::Record => self.add_module_record(&record)?,
            }
        }
        Ok(blocks)
    }

    fn add_module_record(&mut self, record: &Record) -> Result<()> {
        let mut fields = record.fields();
        match record.code {
            module::VERSION if fields.number()? != MODULE_VERSION => {
                let error = Error::plain("the bitcode is from before LLVM 5, or newer than gcnc");
                return Err(error.with_help("convert it with the `llvm-dis` of its own LLVM"));
            }
            module::TRIPLE => self.triple = fields.text(),
            module::DATA_LAYOUT => self.data_layout = fields.text(),
            module::ASM => self.module_asm = fields.text(),
            module::SOURCE_FILENAME => self.source_filename = Some(fields.text()),
            module::SECTION => self.sections.push(fields.text()),
            module::COMDAT => {
                use ComdatSelection::*;
                let name = Name::read(&mut fields)?;
                let selections = [Any, Any, ExactMatch, Largest, NoDeduplicate, SameSize];
                self.comdats.push((name, codes::listed(&selections, fields.number()?, "a comdat")?));
            }
            module::VARIABLE | module::FUNCTION | module::ALIAS | module::IFUNC => {
                let symbol = SymbolRecord::read(record.code, fields, self.definition_count)?;
                self.definition_count += u32::from(record.code == module::FUNCTION && symbol.is_defined());
                self.symbols.push(symbol);
            }
            _ => {}
        }
        Ok(())
    }

    /// Finds the string table, and sees to it that every name is text.
    fn read_names(&mut self, bytes: &[u8], extent: &BlockExtent) -> Result<()> {
        let mut record = Record::default();
        self.block_info.open(bytes, extent).next_record(&mut record)?;
        self.string_table = record.blob;
        let string_table = &bytes[self.string_table.clone()];

        let symbol_names = self.symbols.values_mut().map(|symbol| &mut symbol.name);
        for name in symbol_names.chain(self.comdats.iter_mut().map(|(name, _)| name)) {
            let Name::Listed(range) = name else { continue };
            let spelling = string_table
                .get(range.start as usize..range.end as usize)
                .ok_or_else(|| corrupt("a name is not in its string table"))?;
            if !spelling.is_ascii() {
                *name = Name::Made(String::from_utf8_lossy(spelling).into());
            }
        }

        // The text numbers the variables with no name, then such aliases, and then such functions.
        let is_unnamed = |symbol: &&mut SymbolRecord| matches!(&symbol.name, Name::Listed(range) if range.is_empty());
        let mut unnamed: Vec<&mut SymbolRecord> = self.symbols.values_mut().filter(is_unnamed).collect();
        unnamed.sort_by_key(|symbol| matches!(symbol.contents, SymbolContents::Function(_)));
        for (number, symbol) in unnamed.into_iter().enumerate() {
            symbol.name = Name::Made(build::name_of_unnamed(number).into());
        }
        Ok(())
    }

    fn read_table(&mut self, bytes: &[u8], extent: &BlockExtent) -> Result<()> {
        let open = || self.block_info.open(bytes, extent);
        match extent.kind {
            block::TYPES => types::read_table(open(), &mut self.types),
            block::ATTRIBUTE_GROUPS => self.attributes.read_groups(open()),
            block::ATTRIBUTE_LISTS => self.attributes.read_lists(open()),
            block::CONSTANTS => self.constants.read(open()),
            block::METADATA => self.metadata.read(bytes, open()),
            block::METADATA_KINDS => self.metadata_kinds.read(open()),
            block::SYNC_SCOPES => {
                let mut open = open();
                let mut record = Record::default();
                while open.next_record(&mut record)? {
                    self.sync_scopes.push(record.fields().text());
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
