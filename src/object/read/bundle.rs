//! Finds the AMD GPU code that clang has wrapped for the host: in offload bundles, which may be compressed, in the offload
//! binaries of its newer driver, and in the sections of a host's object or executable that hold either.

use std::borrow::Cow;
use std::io::Read;

use ::object::{LittleEndian as LE, Object, ObjectSection, elf};

use super::{Elf, ReadError};
use crate::limits;

/// Also the start of the name of each section in which an object of `-fgpu-rdc` holds one entry.
const BUNDLE: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
const COMPRESSED_BUNDLE: &[u8] = b"CCOB";
const OFFLOAD_BINARY: &[u8] = b"\x10\xff\x10\xad";

const HOST_SECTIONS: [&str; 2] = [".hip_fatbin", ".llvm.offloading"];
const MAX_ENTRIES: usize = 1 << 16;
/// The longest triple and target id that an entry may have.
const MAX_ID_BYTES: usize = 256;

/// A code object or a module of bitcode.
pub struct DeviceCode<'a> {
    /// Such as `gfx906:xnack-`.
    pub target_id: String,
    pub bytes: Cow<'a, [u8]>,
}

/// Whether the bytes are anything that [`unwrap`] looks into.
pub fn is_wrapper(bytes: &[u8]) -> bool {
    let is_host = || Elf::parse(bytes).is_ok_and(|file| file.elf_header().e_machine.get(LE) != elf::EM_AMDGPU);
    [BUNDLE, COMPRESSED_BUNDLE, OFFLOAD_BINARY].iter().any(|magic| bytes.starts_with(magic)) || is_host()
}

/// A linked program has code for each of its source files and each of its processors.
pub fn unwrap(bytes: &[u8]) -> Result<Vec<DeviceCode<'_>>, ReadError> {
    let mut found = Found { codes: Vec::new(), decompressed_bytes: 0 };
    let Ok(host) = Elf::parse(bytes) else { return found.add_all(bytes).map(|()| found.codes) };
    for section in host.sections() {
        let name = section.name()?;
        if HOST_SECTIONS.contains(&name) {
            found.add_all(section.data()?)?;
        } else if let Some(id) = name.as_bytes().strip_prefix(BUNDLE) {
            found.add(id, section.data()?)?;
        }
    }
    Ok(found.codes)
}

fn damaged() -> ReadError {
    ReadError("the offload bundle is damaged or cut short".into())
}

/// Reads little-endian fields one after another.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn at(bytes: &'a [u8], offset: usize) -> Fields<'a> {
        Fields(bytes.get(offset..).unwrap_or_default())
    }

    fn bytes(&mut self, count: usize) -> Result<&'a [u8], ReadError> {
        self.0.split_off(..count).ok_or_else(damaged)
    }

    fn number(&mut self, size: usize) -> Result<usize, ReadError> {
        let value = self.bytes(size)?.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte));
        value.try_into().map_err(|_| damaged())
    }

    /// Up to a zero byte.
    fn text(&self) -> &'a [u8] {
        self.0[..self.0.len().min(MAX_ID_BYTES)].split(|&byte| byte == 0).next().unwrap_or_default()
    }
}

struct Found<'a> {
    codes: Vec<DeviceCode<'a>>,
    decompressed_bytes: usize,
}

impl<'a> Found<'a> {
    /// `id` ends in a target id if the entry is for an AMD GPU, as `hipv4-amdgcn-amd-amdhsa--gfx906` does.
    fn add(&mut self, id: &[u8], bytes: &'a [u8]) -> Result<(), ReadError> {
        if id.len() > MAX_ID_BYTES || self.codes.len() == MAX_ENTRIES {
            return Err(damaged());
        }
        let id = id.escape_ascii().to_string();
        if let Some(start) = id.find("gfx").filter(|_| !bytes.is_empty()) {
            self.codes.push(DeviceCode { target_id: id[start..].into(), bytes: bytes.into() });
        }
        Ok(())
    }

    /// Reads wrappers that follow one another, with zeros between them.
    fn add_all(&mut self, mut bytes: &'a [u8]) -> Result<(), ReadError> {
        while let Some(start) = bytes.iter().position(|&byte| byte != 0) {
            bytes = &bytes[start..];
            let size = if bytes.starts_with(BUNDLE) {
                self.add_bundle(bytes)?
            } else if bytes.starts_with(COMPRESSED_BUNDLE) {
                self.add_compressed(bytes)?
            } else if bytes.starts_with(OFFLOAD_BINARY) {
                self.add_offload_binary(bytes)?
            } else {
                return Err(damaged());
            };
            bytes = bytes.get(size..).filter(|_| size > 0).ok_or_else(damaged)?;
        }
        Ok(())
    }

    // Each of the next three returns the size of the wrapper that `bytes` start with.

    fn add_bundle(&mut self, bytes: &'a [u8]) -> Result<usize, ReadError> {
        let mut header = Fields::at(bytes, BUNDLE.len());
        let mut end = 0;
        for _ in 0..header.number(8)? {
            let [offset, size, id_size] = [header.number(8)?, header.number(8)?, header.number(8)?];
            self.add(header.bytes(id_size)?, Fields::at(bytes, offset).bytes(size)?)?;
            end = end.max(if size > 0 { offset + size } else { 0 });
        }
        Ok(end.max(bytes.len() - header.0.len()))
    }

    fn add_compressed(&mut self, bytes: &[u8]) -> Result<usize, ReadError> {
        const HASH_BYTES: usize = 8;
        let mut header = Fields::at(bytes, COMPRESSED_BUNDLE.len());
        let [version, method] = [header.number(2)?, header.number(2)?];
        let [total, size] = match version {
            1 => [bytes.len(), header.number(4)?],
            2 => [header.number(4)?, header.number(4)?],
            3 => [header.number(8)?, header.number(8)?],
            _ => return Err(ReadError(format!("version {version} of compressed offload bundles is not supported"))),
        };
        header.bytes(HASH_BYTES)?;
        let compressed = bytes.get(bytes.len() - header.0.len()..total).ok_or_else(damaged)?;
        self.decompressed_bytes = self.decompressed_bytes.saturating_add(size);
        let within_limit = limits::DECOMPRESSED_SIZE.check(self.decompressed_bytes as u64, Default::default());
        within_limit.map_err(|error| ReadError(error.to_string()))?;

        let mut bundle = Vec::new();
        match method {
            0 => {
                bundle =
                    miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(compressed, size).map_err(|_| damaged())?
            }
            1 => {
                let decoder = ruzstd::decoding::StreamingDecoder::new(compressed).map_err(|_| damaged())?;
                decoder.take(size as u64).read_to_end(&mut bundle).map_err(|_| damaged())?;
            }
            _ => {
                return Err(ReadError(format!(
                    "the offload bundle's method of compression ({method}) is not supported"
                )));
            }
        }

        let mut inner = Found { codes: Vec::new(), decompressed_bytes: 0 };
        if !bundle.starts_with(BUNDLE) {
            return Err(damaged());
        }
        inner.add_bundle(&bundle)?;
        // Entries do not overlap, so their copies take no more than the whole.
        if inner.codes.iter().map(|code| code.bytes.len()).sum::<usize>() > bundle.len() {
            return Err(damaged());
        }
        self.codes.extend(
            inner
                .codes
                .into_iter()
                .map(|code| DeviceCode { target_id: code.target_id, bytes: code.bytes.into_owned().into() }),
        );
        Ok(total)
    }

    /// Its header points at one entry, which points at the image and at pairs of a key and a value.
    fn add_offload_binary(&mut self, bytes: &'a [u8]) -> Result<usize, ReadError> {
        let mut header = Fields::at(bytes, OFFLOAD_BINARY.len());
        let [version, size, entry_offset] = [header.number(4)?, header.number(8)?, header.number(8)?];
        if version != 1 {
            return Err(ReadError(format!("version {version} of offload binaries is not supported")));
        }
        let bytes = Fields(bytes).bytes(size)?;
        let mut entry = Fields::at(bytes, entry_offset);
        let _kinds_and_flags = entry.bytes(8)?;
        let [pairs_offset, pair_count] = [entry.number(8)?, entry.number(8)?];
        let image = Fields::at(bytes, entry.number(8)?).bytes(entry.number(8)?)?;

        let mut pairs = Fields::at(bytes, pairs_offset);
        for _ in 0..pair_count {
            let [key, value] = [pairs.number(8)?, pairs.number(8)?].map(|offset| Fields::at(bytes, offset).text());
            if key == b"arch" {
                self.add(value, image)?;
            }
        }
        Ok(size)
    }
}
