//! What a code object says of a kernel: its arguments, from the metadata, and its descriptor.

use bitflags::bitflags;
use rmpv::Value;

use super::image::{IMAGE_BASE, Image, malformed};
use super::mode::Mode;
use crate::run::RunError;
use crate::run::bits::read_le;

const MAX_KERNARG_BYTES: u32 = 1 << 24;
const MAX_METADATA_DEPTH: usize = 64;

pub struct Kernel {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub kernarg_bytes: u32,
    pub max_group_size: u32,
    /// Whether the metadata counts the kernel's spills, which shows that a compiler wrote it.
    pub has_spill_count: bool,
    pub descriptor: Descriptor,
}

pub struct Parameter {
    /// The metadata's `.value_kind`, such as `global_buffer` or `hidden_block_count_x`.
    pub kind: String,
    pub offset: u32,
    pub size: u32,
    /// The alignment that a pointer to LDS needs.
    pub pointee_align: u32,
}

pub struct Descriptor {
    pub entry: u64,
    pub lds_bytes: u32,
    pub scratch_bytes: u32,
    pub vgprs: u32,
    /// With vcc and the other extras.
    pub sgprs: u32,
    pub user_sgprs: u32,
    /// How many of the work-item's ids start in VGPRs.
    pub work_item_ids: usize,
    pub mode: Mode,
    pub inputs: Inputs,
}

bitflags! {
    /// The kernel's code properties, and above them the enable bits of `COMPUTE_PGM_RSRC2`.
    #[derive(Clone, Copy)]
    pub struct Inputs: u32 {
        const SCRATCH_BUFFER = 1;
        const DISPATCH_PTR = 1 << 1;
        const QUEUE_PTR = 1 << 2;
        const KERNARG_PTR = 1 << 3;
        const DISPATCH_ID = 1 << 4;
        const FLAT_SCRATCH_INIT = 1 << 5;
        const SCRATCH_SIZE = 1 << 6;
        const DYNAMIC_STACK = 1 << 11;
        const WAVE_OFFSET = 1 << 16;
        const GROUP_ID_X = 1 << 23;
        const GROUP_ID_Y = 1 << 24;
        const GROUP_ID_Z = 1 << 25;
        const GROUP_INFO = 1 << 26;
    }
}

impl Kernel {
    /// The kernels that a metadata note lists.
    pub fn read_all(mut note: &[u8], image: &Image) -> Result<Vec<Kernel>, RunError> {
        let metadata = rmpv::decode::read_value_with_max_depth(&mut note, MAX_METADATA_DEPTH)
            .map_err(|error| malformed(&format!("its metadata: {error}")))?;
        list(&metadata, "amdhsa.kernels").map(|kernel| Kernel::read(kernel, image)).collect()
    }

    fn read(metadata: &Value, image: &Image) -> Result<Kernel, RunError> {
        let symbol = text(metadata, ".symbol")?;
        let descriptor = image.symbols.get(symbol).and_then(|range| Descriptor::read(&image.bytes, range.start));
        let descriptor =
            descriptor.ok_or_else(|| malformed(&format!("the kernel descriptor '{symbol}' is missing")))?;

        let kernarg_bytes = number(metadata, ".kernarg_segment_size")?;
        let parameters = list(metadata, ".args").map(Parameter::read).collect::<Result<Vec<_>, _>>()?;
        let fits = |parameter: &Parameter| parameter.offset.saturating_add(parameter.size) <= kernarg_bytes;
        if kernarg_bytes > MAX_KERNARG_BYTES || !parameters.iter().all(fits) {
            return Err(malformed(&format!("the arguments of '{symbol}' do not fit their segment")));
        }

        Ok(Kernel {
            name: text(metadata, ".name")?.into(),
            parameters,
            kernarg_bytes,
            max_group_size: number(metadata, ".max_flat_workgroup_size")?,
            has_spill_count: number(metadata, ".vgpr_spill_count").is_ok(),
            descriptor,
        })
    }
}

impl Parameter {
    fn read(metadata: &Value) -> Result<Parameter, RunError> {
        Ok(Parameter {
            kind: text(metadata, ".value_kind")?.into(),
            offset: number(metadata, ".offset")?,
            size: number(metadata, ".size")?,
            pointee_align: number(metadata, ".pointee_align").unwrap_or(1),
        })
    }
}

impl Descriptor {
    fn read(image: &[u8], offset: u64) -> Option<Descriptor> {
        let bytes = image.get(offset as usize..)?.get(..64)?;
        let dword = |at: usize| read_le(&bytes[at..at + 4]) as u32;
        let entry_offset = read_le(&bytes[16..24]);
        let rsrc1 = dword(48);
        let rsrc2 = dword(52);
        let code_properties = dword(56) & 0xffff;

        let mut mode = Mode(rsrc1 >> 12 & 0xff);
        if rsrc1 >> 21 & 1 != 0 {
            mode.insert(Mode::DX10_CLAMP);
        }
        if rsrc1 >> 23 & 1 != 0 {
            mode.insert(Mode::IEEE);
        }
        Some(Descriptor {
            entry: (IMAGE_BASE + offset).wrapping_add(entry_offset),
            lds_bytes: dword(0),
            scratch_bytes: dword(4),
            vgprs: ((rsrc1 & 63) + 1) * 4,
            sgprs: ((rsrc1 >> 6 & 15) + 1) * 8,
            user_sgprs: rsrc2 >> 1 & 31,
            work_item_ids: (rsrc2 as usize >> 11 & 3) + 1,
            mode,
            inputs: Inputs::from_bits_truncate(code_properties | rsrc2 << 16),
        })
    }
}

fn list<'a>(map: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> {
    map[key].as_array().into_iter().flatten()
}

fn text<'a>(map: &'a Value, key: &str) -> Result<&'a str, RunError> {
    map[key].as_str().ok_or_else(|| malformed(&format!("its metadata lacks {key}")))
}

fn number(map: &Value, key: &str) -> Result<u32, RunError> {
    let number = map[key].as_u64().and_then(|number| number.try_into().ok());
    number.ok_or_else(|| malformed(&format!("its metadata lacks {key}")))
}
