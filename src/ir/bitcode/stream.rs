//! The bitstream container: nested blocks of records, each a code and a list of numbers.
//!
//! Each entry of a block starts with an id. The first four ids are fixed. The others name an *abbreviation*, which
//! gives the width of each field of a record. A block defines its own abbreviations, or inherits them from the
//! `BLOCKINFO` block. A block states its length, so it is passed over at no cost until it is opened.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::corrupt;
use super::record::{Record, narrow};
use crate::diag::{Error, Result};

const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const UNABBREVIATED_RECORD: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;

const MAX_WIDTH: u64 = 32;
/// Literal fields take no bits, so without this bound a few bits could stand for any number of them.
const MAX_ABBREVIATION_FIELDS: u64 = 64;
const SIX_BIT_CHARACTERS: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

#[cold]
pub fn truncated() -> Error {
    Error::plain("the bitcode is truncated or corrupt: it ends too early")
}

/// Reads numbers from bytes, lowest bit first.
pub struct Bits<'a> {
    /// The file, up to the end of what may be read.
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Bits<'a> {
    pub fn new(file: &'a [u8], range: Range<usize>) -> Bits<'a> {
        Bits { bytes: &file[..range.end], position: range.start * 8 }
    }

    fn remaining(&self) -> usize {
        self.bytes.len() * 8 - self.position
    }

    #[inline]
    fn fixed(&mut self, width: u32) -> Result<u64> {
        let word = match self.bytes[self.position / 8..].first_chunk() {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => self.last_word(width)?,
        };
        let number = (word >> (self.position % 8)) & ((1 << width) - 1);
        self.position += width as usize;
        Ok(number)
    }

    /// The fewer than eight bytes that are left, if they have so many bits unread.
    #[cold]
    fn last_word(&self, width: u32) -> Result<u64> {
        if width as usize > self.remaining() {
            return Err(truncated());
        }
        Ok(self.bytes[self.position / 8..].iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)))
    }

    /// A number in chunks of this width. The top bit of a chunk says that another follows.
    #[inline]
    pub fn variable(&mut self, width: u32) -> Result<u64> {
        let continues = 1 << (width - 1);
        let mut number = 0;
        let mut shift = 0;
        while shift < u64::BITS {
            let chunk = self.fixed(width)?;
            number |= (chunk & (continues - 1)) << shift;
            if chunk < continues {
                return Ok(number);
            }
            shift += width - 1;
        }
        Err(corrupt("a number has more than 64 bits"))
    }

    /// The number of items that follow. Each takes a bit at least.
    fn count(&mut self) -> Result<u64> {
        let count = self.variable(6)?;
        if count > self.remaining() as u64 { Err(truncated()) } else { Ok(count) }
    }

    fn align_to_word(&mut self) -> Result<()> {
        self.fixed((self.position.wrapping_neg() % 32) as u32)?;
        Ok(())
    }

    /// Passes over whole bytes, and says where in the file they are.
    fn skip_bytes(&mut self, count: u64) -> Result<Range<usize>> {
        if count > self.remaining() as u64 / 8 {
            return Err(truncated());
        }
        let start = self.position / 8;
        self.position += count as usize * 8;
        Ok(start..start + count as usize)
    }

    #[inline]
    fn scalar(&mut self, encoding: Encoding) -> Result<u64> {
        match encoding {
            Encoding::Literal(number) => Ok(number),
            Encoding::Fixed(width) => self.fixed(width),
            Encoding::Variable(width) => self.variable(width),
            Encoding::Character => Ok(SIX_BIT_CHARACTERS[self.fixed(6)? as usize].into()),
            Encoding::Array | Encoding::Blob => Err(corrupt("an abbreviation has an array or a blob out of place")),
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Literal(u64),
    Fixed(u32),
    Variable(u32),
    Character,
    /// A count, and then that many fields in the encoding that follows this one.
    Array,
    /// A count, and then that many bytes.
    Blob,
}

impl Encoding {
    fn read(bits: &mut Bits) -> Result<Encoding> {
        if bits.fixed(1)? == 1 {
            return Ok(Encoding::Literal(bits.variable(8)?));
        }
        Ok(match bits.fixed(3)? {
            kind @ (1 | 2) => match (kind, bits.variable(5)?) {
                (_, 0) => Encoding::Literal(0),
                (1, width @ ..=MAX_WIDTH) => Encoding::Fixed(width as u32),
                (2, width @ 2..=MAX_WIDTH) => Encoding::Variable(width as u32),
                _ => return Err(corrupt("an abbreviation has a field of an impossible width")),
            },
            3 => Encoding::Array,
            4 => Encoding::Character,
            5 => Encoding::Blob,
            _ => return Err(corrupt("an abbreviation has a field of no known encoding")),
        })
    }
}

/// The encodings of a record's code and fields. There is one at least.
#[derive(Debug)]
struct Abbreviation(Vec<Encoding>);

impl Abbreviation {
    fn read(bits: &mut Bits) -> Result<Abbreviation> {
        let count = bits.variable(5)?;
        if !(1..=MAX_ABBREVIATION_FIELDS).contains(&count) {
            return Err(corrupt("an abbreviation has no fields, or too many"));
        }
        Ok(Abbreviation((0..count).map(|_| Encoding::read(bits)).collect::<Result<_>>()?))
    }

    fn read_record(&self, bits: &mut Bits, record: &mut Record) -> Result<()> {
        record.code = bits.scalar(self.0[0])?;
        let mut encodings = &self.0[1..];
        loop {
            match *encodings {
                [] => return Ok(()),
                // Its elements would take no bits, so the file's size would not bound their number.
                [Encoding::Array, Encoding::Literal(_)] => return Err(corrupt("an array's elements have no width")),
                [Encoding::Array, element] => {
                    for _ in 0..bits.count()? {
                        record.fields.push(bits.scalar(element)?);
                    }
                    return Ok(());
                }
                [Encoding::Blob] => {
                    let size = bits.count()?;
                    bits.align_to_word()?;
                    record.blob = bits.skip_bytes(size)?;
                    return bits.align_to_word();
                }
                [encoding, ref rest @ ..] => {
                    record.fields.push(bits.scalar(encoding)?);
                    encodings = rest;
                }
            }
        }
    }
}

/// Where a block lies in the file.
#[derive(Clone, Debug)]
pub struct BlockExtent {
    /// One of [`codes::block`](super::codes::block).
    pub kind: u32,
    bytes: Range<u32>,
    id_width: u32,
}

impl BlockExtent {
    pub fn bytes(&self) -> Range<usize> {
        self.bytes.start as usize..self.bytes.end as usize
    }
}

pub enum Entry {
    Record,
    Block(BlockExtent),
}

/// The abbreviations that each kind of block starts with.
#[derive(Debug, Default)]
pub struct BlockInfo(FxHashMap<u32, Vec<Abbreviation>>);

impl BlockInfo {
    /// Reads a `BLOCKINFO` block, whose records name the kind of block that the abbreviations after them are for.
    pub fn add(&mut self, file: &[u8], extent: &BlockExtent) -> Result<()> {
        const SET_KIND: u64 = 1;
        let mut block = OpenBlock::new(file, extent, &[]);
        let mut record = Record::default();
        let mut kind = None;
        loop {
            let has_more = block.next_record(&mut record)?;
            if let Some(kind) = kind {
                self.0.entry(kind).or_default().append(&mut block.own);
            }
            if !has_more {
                return Ok(());
            }
            if record.code == SET_KIND {
                kind = Some(narrow(record.fields().number()?));
            }
        }
    }

    pub fn open<'a>(&'a self, file: &'a [u8], extent: &BlockExtent) -> OpenBlock<'a> {
        OpenBlock::new(file, extent, self.0.get(&extent.kind).map_or(&[], Vec::as_slice))
    }
}

/// A block that is being read.
pub struct OpenBlock<'a> {
    bits: Bits<'a>,
    id_width: u32,
    inherited: &'a [Abbreviation],
    own: Vec<Abbreviation>,
}

impl<'a> OpenBlock<'a> {
    fn new(file: &'a [u8], extent: &BlockExtent, inherited: &'a [Abbreviation]) -> OpenBlock<'a> {
        let bits = Bits::new(file, extent.bytes());
        OpenBlock { bits, id_width: extent.id_width, inherited, own: Vec::new() }
    }

    /// The blocks at the top level of a file, after its four bytes of magic. Padding may follow them.
    pub fn top_level(file: &[u8]) -> Result<Vec<BlockExtent>> {
        const BLOCK_HEADER_BITS: usize = 64;
        let mut bits = Bits::new(file, 4..file.len());
        let mut blocks = Vec::new();
        while bits.remaining() > BLOCK_HEADER_BITS && bits.fixed(2)? == ENTER_BLOCK {
            blocks.push(skip_block(&mut bits)?);
        }
        Ok(blocks)
    }

    /// The next entry, or `None` at the block's end. A record is left in `record`.
    pub fn next_entry(&mut self, record: &mut Record) -> Result<Option<Entry>> {
        record.clear();
        loop {
            match self.bits.fixed(self.id_width)? {
                END_BLOCK => return Ok(None),
                ENTER_BLOCK => return Ok(Some(Entry::Block(skip_block(&mut self.bits)?))),
                DEFINE_ABBREVIATION => self.own.push(Abbreviation::read(&mut self.bits)?),
                UNABBREVIATED_RECORD => {
                    record.code = self.bits.variable(6)?;
                    for _ in 0..self.bits.count()? {
                        record.fields.push(self.bits.variable(6)?);
                    }
                    return Ok(Some(Entry::Record));
                }
                id => {
                    let index = (id - FIRST_ABBREVIATION) as usize;
                    let abbreviation = self.inherited.get(index).or_else(|| self.own.get(index - self.inherited.len()));
                    let abbreviation = abbreviation.ok_or_else(|| corrupt("a record has an undefined abbreviation"))?;
                    abbreviation.read_record(&mut self.bits, record)?;
                    return Ok(Some(Entry::Record));
                }
            }
        }
    }

    /// Reads the next record, passing over any blocks. Tells whether there was one.
    pub fn next_record(&mut self, record: &mut Record) -> Result<bool> {
        loop {
            match self.next_entry(record)? {
                Some(Entry::Record) => return Ok(true),
                Some(Entry::Block(_)) => {}
                None => return Ok(false),
            }
        }
    }
}

fn skip_block(bits: &mut Bits) -> Result<BlockExtent> {
    let kind = bits.variable(8)?;
    let id_width = bits.variable(4)?;
    if !(1..=MAX_WIDTH).contains(&id_width) {
        return Err(corrupt("a block has ids of an impossible width"));
    }
    bits.align_to_word()?;
    let words = bits.fixed(32)?;
    let bytes = bits.skip_bytes(4 * words)?;
    // The limit on a file's size keeps its positions within 32 bits.
    Ok(BlockExtent { kind: narrow(kind), bytes: bytes.start as u32..bytes.end as u32, id_width: id_width as u32 })
}
