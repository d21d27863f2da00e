//! Records: reading the fields of one, and keeping many for later.

use std::ops::Range;

use super::corrupt;
use crate::diag::{Result, Span};
use crate::ir::{Align, build};
use crate::limits;

/// The record that was read last. One is filled again and again, so reading allocates nothing.
#[derive(Default)]
pub struct Record {
    pub code: u64,
    pub fields: Vec<u64>,
    /// Where in the file its bytes are, if it ends in some.
    pub blob: Range<usize>,
}

impl Record {
    pub fn clear(&mut self) {
        self.fields.clear();
        self.blob = 0..0;
    }

    pub fn fields(&self) -> Fields<'_> {
        Fields(&self.fields)
    }
}

/// The fields of a record that have not been taken yet.
#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a [u64]);

impl<'a> Fields<'a> {
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn number(&mut self) -> Result<u64> {
        self.0.split_off_first().copied().ok_or_else(too_short)
    }

    /// A field that older writers, or instructions with no flags, leave out. It is then 0.
    #[inline]
    pub fn optional(&mut self) -> u64 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    /// A number whose sign is in its lowest bit.
    pub fn signed(&mut self) -> Result<i64> {
        Ok(match self.number()? {
            // There is no negative zero, so that stands for the one number with no positive twin.
            1 => i64::MIN,
            field if field & 1 == 1 => -((field >> 1) as i64),
            field => (field >> 1) as i64,
        })
    }

    pub fn take(&mut self, count: u64) -> Result<Fields<'a>> {
        self.0.split_off(..count as usize).map(Fields).ok_or_else(too_short)
    }

    pub fn take_array<const N: usize>(&mut self) -> Result<[u64; N]> {
        Ok(self.take(N as u64)?.0.try_into().expect("that many were taken"))
    }

    /// All the fields, as the bytes of a string.
    pub fn text(self) -> String {
        let bytes: Vec<u8> = self.0.iter().map(|&byte| byte as u8).collect();
        String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    }

    /// A string that starts with its length.
    pub fn counted_text(&mut self) -> Result<String> {
        let length = self.number()?;
        Ok(self.take(length)?.text())
    }

    /// A string that ends in a zero.
    pub fn terminated_text(&mut self) -> Result<String> {
        let length = self.0.iter().position(|&byte| byte == 0).ok_or_else(too_short)?;
        let text = self.take(length as u64)?.text();
        self.number()?;
        Ok(text)
    }
}

#[cold]
fn too_short() -> crate::diag::Error {
    corrupt("a record has too few fields")
}

/// A field as an index keeps it. One that is too large stays too large to name anything.
pub fn narrow(field: u64) -> u32 {
    field.try_into().unwrap_or(u32::MAX)
}

/// An alignment is written as one more than its logarithm, or as 0 if none is stated.
pub fn alignment(field: u64) -> Result<Option<Align>> {
    let Some(log2) = field.checked_sub(1) else { return Ok(None) };
    Ok(Some(build::alignment(1 << log2.min(63), Span::NONE)?))
}

/// The position of an item that is numbered from 1, where 0 means none.
pub fn optional_index(field: u64) -> Option<usize> {
    (field as usize).checked_sub(1)
}

/// Records that are kept, by their number, to be decoded when they are used.
#[derive(Debug, Default)]
pub struct RecordTable {
    /// Each record's code, and where its fields are.
    records: Vec<(u64, Range<u32>)>,
    fields: Vec<u64>,
}

impl RecordTable {
    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn push(&mut self, code: u64, fields: &[u64]) -> Result<()> {
        let start = self.fields.len();
        limits::BITCODE_TABLE.check((2 * self.records.len() + start + fields.len()) as u64, Span::NONE)?;
        self.fields.extend_from_slice(fields);
        self.records.push((code, start as u32..self.fields.len() as u32));
        Ok(())
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<(u64, Fields<'_>)> {
        let (code, fields) = self.records.get(index)?;
        Some((*code, Fields(&self.fields[fields.start as usize..fields.end as usize])))
    }

    pub fn iter(&self) -> impl Iterator<Item = (u64, Fields<'_>)> {
        (0..).map_while(|index| self.get(index))
    }
}
