//! What a code object says of a kernel, in its metadata and in its descriptor.
//!
//! The descriptor's layout is spelled out here apart from the writer's, so that the emulator would notice a mistake in
//! either.

use bitflags::bitflags;
use rmpv::Value;

use super::{Image, ReadError};
use crate::abi::HiddenArg;

const MAX_KERNARG_BYTES: u32 = 1 << 24;
const MAX_METADATA_DEPTH: usize = 64;

pub struct LoadedKernel {
    pub name: String,
    /// The kernel's own, and the hidden ones.
    pub parameters: Vec<Parameter>,
    pub kernarg_bytes: u32,
    pub max_group_size: u32,
    /// Whether the metadata counts spills, as a compiler's does and a handwritten kernel's seldom does.
    pub has_spill_counts: bool,
    pub descriptor: LoadedDescriptor,
}

pub struct Parameter {
    /// The metadata's `.value_kind`, such as `global_buffer` or `hidden_block_count_x`.
    pub kind: String,
    pub offset: u32,
    pub size: u32,
    /// The alignment that a pointer to LDS needs.
    pub pointee_align: u32,
}

pub struct LoadedDescriptor {
    /// The address of the first instruction.
    pub entry: u64,
    pub lds_bytes: u32,
    /// For each lane.
    pub scratch_bytes: u32,
    pub vgprs: u32,
    /// With those that the special registers take.
    pub sgprs: u32,
    pub user_sgprs: u32,
    /// How many of the work-item's ids start in VGPRs.
    pub work_item_ids: usize,
    /// The value that the MODE register starts with.
    pub mode: u32,
    pub enables: Enables,
}

bitflags! {
    /// What a kernel asks for: the descriptor's code properties, and above them the low half of `COMPUTE_PGM_RSRC2`.
    #[derive(Clone, Copy)]
    pub struct Enables: u32 {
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

impl LoadedKernel {
    /// The kernels that a metadata note lists.
    pub(super) fn read_all(mut note: &[u8], image: &Image) -> Result<Vec<LoadedKernel>, ReadError> {
        let metadata = rmpv::decode::read_value_with_max_depth(&mut note, MAX_METADATA_DEPTH)
            .map_err(|error| ReadError::malformed(&format!("its metadata: {error}")))?;
        list(&metadata, "amdhsa.kernels").map(|kernel| LoadedKernel::read(kernel, image)).collect()
    }

    fn read(metadata: &Value, image: &Image) -> Result<LoadedKernel, ReadError> {
        let symbol = text(metadata, ".symbol")?;
        let Some(descriptor) = LoadedDescriptor::read(symbol, image) else {
            return Err(ReadError::malformed(&format!("the kernel descriptor '{symbol}' is missing")));
        };

        let kernarg_bytes = number(metadata, ".kernarg_segment_size")?;
        let parameters = list(metadata, ".args").map(Parameter::read).collect::<Result<Vec<_>, _>>()?;
        let fits = |parameter: &Parameter| parameter.offset.saturating_add(parameter.size) <= kernarg_bytes;
        if kernarg_bytes > MAX_KERNARG_BYTES || !parameters.iter().all(fits) {
            return Err(ReadError::malformed(&format!("the arguments of '{symbol}' do not fit their segment")));
        }

        let max_group_size = number(metadata, ".max_flat_workgroup_size")?;
        let name = text(metadata, ".name")?.into();
        let has_spill_counts = !metadata[".vgpr_spill_count"].is_nil();
        Ok(LoadedKernel { name, parameters, kernarg_bytes, max_group_size, has_spill_counts, descriptor })
    }
}

impl Parameter {
    fn read(metadata: &Value) -> Result<Parameter, ReadError> {
        Ok(Parameter {
            kind: text(metadata, ".value_kind")?.into(),
            offset: number(metadata, ".offset")?,
            size: number(metadata, ".size")?,
            pointee_align: number(metadata, ".pointee_align").unwrap_or(1),
        })
    }

    /// `None` for one of the kernel's own arguments. A hidden one that gcnc does not know counts as unused.
    pub fn hidden(&self) -> Option<HiddenArg> {
        if !self.kind.starts_with("hidden_") {
            return None;
        }
        Some(HiddenArg::named(&self.kind).unwrap_or(HiddenArg::Unused))
    }
}

impl LoadedDescriptor {
    fn read(symbol: &str, image: &Image) -> Option<LoadedDescriptor> {
        let offset = image.symbols.get(symbol)?.start;
        let bytes: &[u8; 64] = image.bytes.get(offset as usize..)?.first_chunk()?;
        let dword_at = |byte: usize| u32::from_le_bytes(bytes.as_chunks().0[byte / 4]);
        let field = |dword: u32, first_bit: u32, bits: u32| dword >> first_bit & ((1 << bits) - 1);

        let distance_to_entry = u64::from(dword_at(20)) << 32 | u64::from(dword_at(16));
        let rsrc1 = dword_at(48);
        let rsrc2 = dword_at(52);
        let properties = field(dword_at(56), 0, 16);
        let rounding_and_denormals = field(rsrc1, 12, 8);
        let dx10_clamp = field(rsrc1, 21, 1);
        let ieee = field(rsrc1, 23, 1);

        Some(LoadedDescriptor {
            entry: (image.base + offset).wrapping_add(distance_to_entry),
            lds_bytes: dword_at(0),
            scratch_bytes: dword_at(4),
            vgprs: (field(rsrc1, 0, 6) + 1) * 4,
            sgprs: (field(rsrc1, 6, 4) + 1) * 8,
            user_sgprs: field(rsrc2, 1, 5),
            work_item_ids: field(rsrc2, 11, 2) as usize + 1,
            mode: rounding_and_denormals | dx10_clamp << 8 | ieee << 9,
            enables: Enables::from_bits_truncate(properties | rsrc2 << 16),
        })
    }
}

fn list<'a>(map: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> {
    map[key].as_array().into_iter().flatten()
}

fn text<'a>(map: &'a Value, key: &str) -> Result<&'a str, ReadError> {
    map[key].as_str().ok_or_else(|| missing(key))
}

fn number(map: &Value, key: &str) -> Result<u32, ReadError> {
    let number = map[key].as_u64().and_then(|number| number.try_into().ok());
    number.ok_or_else(|| missing(key))
}

fn missing(key: &str) -> ReadError {
    ReadError::malformed(&format!("its metadata lacks {key}"))
}
