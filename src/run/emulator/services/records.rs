//! The buffer that OpenCL's `printf`, and HIP's under `-mprintf-kind=buffered`, append records to.
//!
//! It starts with two dwords: the bytes of the records so far, and its own size.
//!
//! | Language | A format in the metadata | A record |
//! |---|---|---|
//! | OpenCL | `NUMBER:COUNT:SIZE:…:FORMAT` | The format's number, then the arguments |
//! | HIP | `0:0:HASH,FORMAT` | A control dword, the format's hash or the format itself, then the arguments |

use super::format::{Arguments, format};
use super::{Console, Stream};
use crate::run::RunError;
use crate::run::bits::{read_le, write_le};
use crate::run::emulator::memory::GlobalMemory;
use crate::run::emulator::runtime::LaunchMemory;

const BUFFER_BYTES: usize = 16 << 20;
const HEADER_BYTES: usize = 8;
const HIP_PREFIX: &str = "0:0:";

pub struct Records {
    pub address: u64,
    formats: Vec<Format>,
    is_hip: bool,
}

struct Format {
    /// Its number or its hash.
    key: u64,
    /// Those of OpenCL's arguments.
    sizes: Vec<usize>,
    text: String,
}

impl Format {
    fn parse(entry: &str) -> Option<Format> {
        if let Some(rest) = entry.strip_prefix(HIP_PREFIX) {
            let (hash, text) = rest.split_once(',')?;
            return Some(Format { key: u64::from_str_radix(hash, 16).ok()?, sizes: Vec::new(), text: text.into() });
        }
        // A colon in the format is escaped. The count may be too high, since it includes arguments that no conversion takes.
        let (numbers, text) = entry.rsplit_once(':')?;
        let numbers: Vec<u32> = numbers.split(':').map(|number| number.parse().ok()).collect::<Option<_>>()?;
        let [key, _count, sizes @ ..] = &numbers[..] else { return None };
        let escapes = [
            ("\\72", ":"),
            ("\\n", "\n"),
            ("\\r", "\r"),
            ("\\a", "\x07"),
            ("\\b", "\x08"),
            ("\\v", "\x0b"),
            ("\\f", "\x0c"),
        ];
        let text = escapes.iter().fold(text.to_string(), |text, (escape, character)| text.replace(escape, character));
        Some(Format { key: (*key).into(), sizes: sizes.iter().map(|&size| size as usize).collect(), text })
    }
}

impl Records {
    pub fn new(formats: &[String], memory: &mut LaunchMemory) -> Result<Records, RunError> {
        let address = memory.add_service("the buffer of printf", BUFFER_BYTES)?;
        write_le(memory.global.host_bytes_mut(address + 4, 4).expect("the buffer has a header"), BUFFER_BYTES as u64);
        let is_hip = formats.iter().any(|entry| entry.starts_with(HIP_PREFIX));
        Ok(Records { address, formats: formats.iter().filter_map(|entry| Format::parse(entry)).collect(), is_hip })
    }

    /// Prints the records, up to any that is not complete, and empties the buffer.
    pub fn drain(&self, global: &mut GlobalMemory, console: &mut Console) {
        let buffer = global.host_bytes_mut(self.address, BUFFER_BYTES).expect("the buffer lasts as long as the launch");
        let (header, rest) = buffer.split_at_mut(HEADER_BYTES);
        let used = (read_le(&header[..4]) as usize).min(rest.len());
        let mut records = &rest[..used];
        while let Some((stream, text)) =
            if self.is_hip { self.next_of_hip(&mut records) } else { self.next_of_opencl(&mut records) }
        {
            console.print(stream, &text);
        }
        header[..4].fill(0);
        rest[..used].fill(0);
    }

    fn format(&self, key: &[u8]) -> Option<&Format> {
        self.formats.iter().find(|format| format.key == read_le(key))
    }

    fn next_of_opencl(&self, records: &mut &[u8]) -> Option<(Stream, Vec<u8>)> {
        let Format { sizes, text, .. } = self.format(records.split_off(..4)?)?;
        let arguments = Arguments::Sized(records.split_off(..sizes.iter().sum::<usize>())?, sizes.iter());
        Some((Stream::Output, format(text.as_bytes(), arguments)))
    }

    /// Bit 0 of the control dword picks the stream, bit 1 says that a hash follows, and the rest is the record's size.
    fn next_of_hip(&self, records: &mut &[u8]) -> Option<(Stream, Vec<u8>)> {
        let control = read_le(records.get(..4)?);
        let mut record = records.split_off(..control as usize >> 2)?.get(4..)?;
        let text = if control & 2 != 0 {
            let text = &self.format(record.split_off(..8)?)?.text;
            format(text.as_bytes(), Arguments::Padded(record))
        } else {
            let mut arguments = Arguments::Padded(record);
            format(arguments.string()?, arguments)
        };
        Some((Stream::of_control(control), text))
    }
}
