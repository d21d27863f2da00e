//! A section of DWARF as gimli writes it: bytes, and among them the links that become relocations or labels.

use cranelift_entity::EntityRef;
use gimli::LittleEndian;
use gimli::write::{Address, EndianVec, RelocateWriter, Relocation, RelocationTarget};

use super::RelocationType;
use super::lines::ExtentId;

pub struct DebugSection {
    pub name: &'static str,
    pub bytes: Vec<u8>,
    /// By rising offset.
    pub links: Vec<Link>,
}

/// Bytes of a section that say where something else lies.
#[derive(Clone, Copy)]
pub struct Link {
    pub offset: usize,
    pub ty: RelocationType,
    pub target: LinkTarget,
}

#[derive(Clone, Copy)]
pub enum LinkTarget {
    Code(CodePoint),
    Section { name: &'static str, offset: u64 },
}

/// The end of one function and the start of the next are different points, though they may have one offset.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CodePoint {
    pub extent: ExtentId,
    /// In the extent's section.
    pub offset: u64,
}

/// To gimli, the number of an extent is a symbol.
impl From<CodePoint> for Address {
    fn from(point: CodePoint) -> Address {
        Address::Symbol { symbol: point.extent.index(), addend: point.offset as i64 }
    }
}

#[derive(Clone)]
pub struct SectionWriter {
    bytes: EndianVec<LittleEndian>,
    links: Vec<Link>,
}

impl SectionWriter {
    pub fn new() -> SectionWriter {
        SectionWriter { bytes: EndianVec::new(LittleEndian), links: Vec::new() }
    }

    pub fn take(&mut self, id: gimli::SectionId) -> DebugSection {
        DebugSection { name: id.name(), bytes: self.bytes.take(), links: std::mem::take(&mut self.links) }
    }
}

impl RelocateWriter for SectionWriter {
    type Writer = EndianVec<LittleEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.bytes
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.bytes
    }

    fn relocate(&mut self, relocation: Relocation) {
        let offset = relocation.addend as u64;
        let target = match relocation.target {
            RelocationTarget::Symbol(extent) => LinkTarget::Code(CodePoint { extent: ExtentId::new(extent), offset }),
            RelocationTarget::Section(section) => LinkTarget::Section { name: section.name(), offset },
        };
        let ty = if relocation.size == 8 { RelocationType::Abs64 } else { RelocationType::Abs32 };
        self.links.push(Link { offset: relocation.offset, ty, target });
    }
}
