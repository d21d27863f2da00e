//! The numbers and names of the formats that a typed buffer access converts from and to.

use super::{Parsed, Processor, Scanner};

/// In the order of their numbers.
#[rustfmt::skip]
const DATA_FORMATS: [&str; 16] = [
    "INVALID", "8", "16", "8_8", "32", "16_16", "10_11_11", "11_11_10", "10_10_10_2", "2_10_10_10", "8_8_8_8", "32_32",
    "16_16_16_16", "32_32_32", "32_32_32_32", "RESERVED_15",
];
const NUMBER_FORMATS: [&str; 8] = ["UNORM", "SNORM", "USCALED", "SSCALED", "UINT", "SINT", "SNORM_OGL", "FLOAT"];

/// The widths of an element's components, and how each stands for a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BufferFormat {
    pub data: u8,
    pub number: u8,
}

impl BufferFormat {
    /// What an instruction has if its text states none.
    pub const DEFAULT: BufferFormat = BufferFormat { data: 1, number: 0 };

    /// Where [`Processor::has_unified_buffer_formats`], the pairs that are valid. They are numbered from 1 on.
    pub fn unified(processor: &Processor) -> impl Iterator<Item = BufferFormat> {
        const FIXED: &[u8] = &[0, 1, 2, 3, 4, 5];
        const ALL: &[u8] = &[0, 1, 2, 3, 4, 5, 7];
        const OF_DWORDS: &[u8] = &[4, 5, 7];
        let number_formats = |data: u8| match data {
            6 | 7 if processor.has_few_packed_formats => &[7][..],
            8 if processor.has_few_packed_formats => &[0, 1, 4, 5],
            1 | 3 | 8..=10 => FIXED,
            4 | 11 | 13 | 14 => OF_DWORDS,
            _ => ALL,
        };
        (1..=14).flat_map(move |data| number_formats(data).iter().map(move |&number| BufferFormat { data, number }))
    }

    /// What an instruction's field holds for it, if the processor has it.
    pub(super) fn bits(self, processor: &Processor) -> Option<u8> {
        if !processor.has_unified_buffer_formats {
            return Some(self.data | self.number << 4);
        }
        if self == (BufferFormat { data: 0, number: 0 }) {
            return Some(0);
        }
        BufferFormat::unified(processor).position(|other| other == self).map(|position| position as u8 + 1)
    }

    /// Takes on what a word says, such as `BUF_DATA_FORMAT_8`, `BUF_NUM_FORMAT_UINT` or `BUF_FMT_8_UINT`.
    fn with_word(self, word: &str) -> Option<BufferFormat> {
        let position = |names: &[&str], name| Some(names.iter().position(|&other| other == name)? as u8);
        if let Some(data) = word.strip_prefix("BUF_DATA_FORMAT_") {
            return Some(BufferFormat { data: position(&DATA_FORMATS, data)?, ..self });
        }
        if let Some(number) = word.strip_prefix("BUF_NUM_FORMAT_") {
            let number = if number == "RESERVED_6" { 6 } else { position(&NUMBER_FORMATS, number)? };
            return Some(BufferFormat { number, ..self });
        }
        let pair = word.strip_prefix("BUF_FMT_")?;
        let (data, number) = pair.rsplit_once('_').unwrap_or((pair, "UNORM"));
        Some(BufferFormat { data: position(&DATA_FORMATS, data)?, number: position(&NUMBER_FORMATS, number)? })
    }
}

impl Scanner<'_> {
    /// What follows `format:`, as the bits of the field: a number, or names in brackets.
    pub(super) fn buffer_format(&mut self, processor: &Processor) -> Parsed<u8> {
        let column = self.column();
        if !self.eat("[") {
            return Ok(self.integer_in(0, 127)? as u8);
        }
        let mut format = BufferFormat::DEFAULT;
        loop {
            format = format.with_word(self.next_word()).ok_or_else(|| self.expected("the name of a format"))?;
            self.word();
            if !self.eat(",") {
                break;
            }
        }
        self.expect("]")?;
        format.bits(processor).ok_or_else(|| column.error(format!("{} has no such format", processor.name)))
    }
}
