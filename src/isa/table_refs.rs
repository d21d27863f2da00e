//! How the generated tables refer to text and to lists of operands: by offsets into one string and one array.
//!
//! A pointer in each row would have to be relocated at the start of every process, which copies all the table's pages.

use std::fmt;
use std::ops::Deref;

use super::OperandInfo;
use super::opcode::{OPERANDS, SPELLINGS};

/// An opcode's name or spelling. It acts as a `str`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Name {
    pub(super) start: u32,
    pub(super) length: u8,
}

impl Name {
    pub fn as_str(self) -> &'static str {
        &SPELLINGS[self.start as usize..][..self.length.into()]
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl From<Name> for String {
    fn from(name: Name) -> String {
        name.as_str().into()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(out)
    }
}

/// An opcode's operands. It acts as a slice.
#[derive(Clone, Copy, Debug)]
pub struct OperandList {
    pub(super) start: u16,
    pub(super) length: u8,
}

impl OperandList {
    #[inline]
    pub fn as_slice(self) -> &'static [OperandInfo] {
        let start = usize::from(self.start);
        &OPERANDS[start..start + usize::from(self.length)]
    }

    #[inline]
    pub fn len(self) -> usize {
        self.length.into()
    }
}

impl Deref for OperandList {
    type Target = [OperandInfo];

    #[inline]
    fn deref(&self) -> &[OperandInfo] {
        self.as_slice()
    }
}

impl IntoIterator for OperandList {
    type Item = &'static OperandInfo;
    type IntoIter = std::slice::Iter<'static, OperandInfo>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.as_slice().iter()
    }
}
