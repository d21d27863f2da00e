//! What a code object says of a kernel: its arguments, from the metadata, and its descriptor.

use bitflags::bitflags;
use rmpv::Value;

use super::memory::IMAGE_BASE;
use super::object::{Image, malformed};
use super::special::Mode;
use crate::run::RunError;

const MAX_KERNARG_BYTES: u32 = 1 << 24;
const MAX_METADATA_DEPTH: usize = 64;

pub struct Kernel {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub kernarg_bytes: u32,
    pub max_group_size: u32,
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
    pub(super) fn read_all(mut note: &[u8], image: &Image) -> Result<Vec<Kernel>, RunError> {
        let metadata = rmpv::decode::read_value_with_max_depth(&mut note, MAX_METADATA_DEPTH)
            .map_err(|error| malformed(&format!("its metadata: {error}")))?;
        list(&metadata, "amdhsa.kernels").map(|kernel| Kernel::read(kernel, image)).collect()
    }

    fn read(metadata: &Value, image: &Image) -> Result<Kernel, RunError> {
        let symbol = text(metadata, ".symbol")?;
        let descriptor = (image.symbols.get(symbol).and_then(|range| Descriptor::read(&image.bytes, range.start)))
            .ok_or_else(|| malformed(&format!("the kernel descriptor '{symbol}' is missing")))?;
        let kernarg_bytes = number(metadata, ".kernarg_segment_size")?;
        let parameters = list(metadata, ".args").map(Parameter::read).collect::<Result<Vec<_>, _>>()?;
        let fits = |parameter: &Parameter| parameter.offset.saturating_add(parameter.size) <= kernarg_bytes;
        if kernarg_bytes > MAX_KERNARG_BYTES || !parameters.iter().all(fits) {
            return Err(malformed(&format!("the arguments of '{symbol}' do not fit their segment")));
        }
        let max_group_size = number(metadata, ".max_flat_workgroup_size")?;
        Ok(Kernel { name: text(metadata, ".name")?.into(), parameters, kernarg_bytes, max_group_size, descriptor })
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
        let (words, _) = image.get(offset as usize..)?.get(..64)?.as_chunks::<4>();
        let word = |byte: usize| u32::from_le_bytes(words[byte / 4]);
        let (rsrc1, rsrc2) = (word(48), word(52));
        let flag = |bit: u32, flag: u32| if rsrc1 >> bit & 1 != 0 { flag } else { 0 };
        Some(Descriptor {
            entry: (IMAGE_BASE + offset).wrapping_add(u64::from(word(20)) << 32 | u64::from(word(16))),
            lds_bytes: word(0),
            scratch_bytes: word(4),
            vgprs: ((rsrc1 & 63) + 1) * 4,
            sgprs: ((rsrc1 >> 6 & 15) + 1) * 8,
            user_sgprs: rsrc2 >> 1 & 31,
            work_item_ids: (rsrc2 as usize >> 11 & 3) + 1,
            mode: Mode(rsrc1 >> 12 & 0xff | flag(21, Mode::DX10_CLAMP) | flag(23, Mode::IEEE)),
            inputs: Inputs::from_bits_truncate(word(56) & 0xffff | rsrc2 << 16),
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
