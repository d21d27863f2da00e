//! What a code object says of a kernel, in its metadata and in its descriptor.
//!
//! The descriptor's layout is spelled out here apart from the writer's, so that the emulator would notice a mistake in
//! either.

use std::ops::Range;
use std::sync::Arc;

use bitflags::bitflags;
use rmpv::Value;

use super::{Image, ReadError};
use crate::abi::HiddenArg;
use crate::isa::{Processor, Reg, WaveSize};

const MAX_KERNARG_BYTES: u32 = 1 << 24;
const MAX_METADATA_DEPTH: usize = 64;
/// A kernel with preloaded arguments starts with this many bytes for firmware that cannot preload. Other firmware skips them.
const PRELOAD_HEADER_BYTES: u64 = 256;

#[derive(Clone)]
pub struct LoadedKernel {
    pub name: String,
    /// The kernel's own, and the hidden ones.
    pub parameters: Vec<Parameter>,
    pub kernarg_bytes: u32,
    pub max_group_size: u32,
    /// Whether the metadata counts spills, as a compiler's does and a handwritten kernel's seldom does.
    pub has_spill_counts: bool,
    pub descriptor: LoadedDescriptor,
    /// The formats of `printf` that its metadata note lists for all kernels.
    pub printf_formats: Arc<[String]>,
}

#[derive(Clone)]
pub struct Parameter {
    /// The metadata's `.value_kind`, such as `global_buffer` or `hidden_block_count_x`.
    pub kind: String,
    /// Its type and its name in the source, as far as the metadata has them.
    pub declaration: String,
    pub offset: u32,
    pub size: u32,
    /// The alignment that a pointer to LDS needs.
    pub pointee_align: u32,
}

#[derive(Clone)]
pub struct LoadedDescriptor {
    /// The object's processor, at the kernel's wave size.
    pub processor: &'static Processor,
    /// The address of the first instruction.
    pub entry: u64,
    pub lds_bytes: u32,
    /// For each lane.
    pub scratch_bytes: u32,
    pub vgprs: u32,
    pub agprs: u32,
    /// With those that the special registers take.
    pub sgprs: u32,
    pub user_sgprs: u32,
    /// The dwords of the arguments that start in user SGPRs.
    pub preloaded_dwords: Range<u32>,
    /// Whether a group's waves may spread over both compute units of a work-group processor.
    pub is_wgp_mode: bool,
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
        const WAVE32 = 1 << 10;
        const DYNAMIC_STACK = 1 << 11;
        /// Enables scratch memory. Unless flat scratch is architected, it also asks for the wave's offset there.
        const WAVE_OFFSET = 1 << 16;
        const GROUP_ID_X = 1 << 23;
        const GROUP_ID_Y = 1 << 24;
        const GROUP_ID_Z = 1 << 25;
        const GROUP_INFO = 1 << 26;
    }
}

impl LoadedKernel {
    /// The kernels that a metadata note lists.
    pub(super) fn read_all(
        mut note: &[u8],
        image: &Image,
        processor: &Processor,
    ) -> Result<Vec<LoadedKernel>, ReadError> {
        let metadata = rmpv::decode::read_value_with_max_depth(&mut note, MAX_METADATA_DEPTH)
            .map_err(|error| ReadError::malformed(&format!("its metadata: {error}")))?;
        let formats: Arc<[String]> =
            list(&metadata, "amdhsa.printf").filter_map(Value::as_str).map(Into::into).collect();
        let read = |kernel| LoadedKernel::read(kernel, formats.clone(), image, processor);
        list(&metadata, "amdhsa.kernels").map(read).collect()
    }

    fn read(
        metadata: &Value,
        printf_formats: Arc<[String]>,
        image: &Image,
        processor: &Processor,
    ) -> Result<LoadedKernel, ReadError> {
        let symbol = text(metadata, ".symbol")?;
        let descriptor = LoadedDescriptor::read(symbol, image, processor)?;

        let kernarg_bytes = number(metadata, ".kernarg_segment_size")?;
        let parameters = list(metadata, ".args").map(Parameter::read).collect::<Result<Vec<_>, _>>()?;
        let fits = |parameter: &Parameter| parameter.offset.saturating_add(parameter.size) <= kernarg_bytes;
        if kernarg_bytes > MAX_KERNARG_BYTES || !parameters.iter().all(fits) {
            return Err(ReadError::malformed(&format!("the arguments of '{symbol}' do not fit their segment")));
        }

        let max_group_size = number(metadata, ".max_flat_workgroup_size")?;
        let name = text(metadata, ".name")?.into();
        let has_spill_counts = !metadata[".vgpr_spill_count"].is_nil();
        Ok(LoadedKernel {
            name,
            parameters,
            kernarg_bytes,
            max_group_size,
            has_spill_counts,
            descriptor,
            printf_formats,
        })
    }
}

impl Parameter {
    fn read(metadata: &Value) -> Result<Parameter, ReadError> {
        let words: Vec<&str> = [".type_name", ".name"].into_iter().filter_map(|key| metadata[key].as_str()).collect();
        Ok(Parameter {
            declaration: words.join(" "),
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
    fn read(symbol: &str, image: &Image, processor: &Processor) -> Result<LoadedDescriptor, ReadError> {
        let invalid = |reason: &str| ReadError::malformed(&format!("the kernel descriptor '{symbol}' {reason}"));
        let offset = image.symbols.get(symbol).ok_or_else(|| invalid("is missing"))?.start;
        let bytes = image.bytes.get(offset as usize..).and_then(<[u8]>::first_chunk::<64>);
        let bytes = bytes.ok_or_else(|| invalid("is missing"))?;
        let dword_at = |byte: usize| u32::from_le_bytes(bytes.as_chunks().0[byte / 4]);
        let field = |dword: u32, first_bit: u32, bits: u32| dword >> first_bit & ((1 << bits) - 1);

        let rsrc3 = dword_at(44);
        let rsrc1 = dword_at(48);
        let rsrc2 = dword_at(52);
        let enables = Enables::from_bits_truncate(field(dword_at(56), 0, 16) | rsrc2 << 16);
        let wave_size = if enables.contains(Enables::WAVE32) { &WaveSize::WAVE32 } else { &WaveSize::WAVE64 };
        let Some(processor) = processor.with_wave_size(wave_size) else {
            return Err(invalid(&format!("asks for waves of 32 lanes, which {} lacks", processor.name)));
        };

        let allocated = (field(rsrc1, 0, 6) + 1) * processor.descriptor_vgpr_granule;
        let (vgprs, agprs) = if processor.has_unified_vgprs {
            let accum_offset = (field(rsrc3, 0, 6) + 1) * 4;
            let agprs = allocated.checked_sub(accum_offset);
            (accum_offset, agprs.ok_or_else(|| invalid("has an accum_offset beyond its VGPRs"))?)
        } else {
            (allocated, allocated.min(processor.max_agprs.into()))
        };
        // The SGPRs of a work-group processor are not shared out: each wave has all of them, and vcc.
        let sgprs = if processor.has_wgp { Reg::VCC.units().end as u32 } else { (field(rsrc1, 6, 4) + 1) * 8 };

        let preload = if processor.has_kernarg_preload { field(dword_at(56), 16, 16) } else { 0 };
        let first_preloaded = field(preload, 7, 9);
        let preloaded_dwords = first_preloaded..first_preloaded + field(preload, 0, 7);
        let header_bytes = if preloaded_dwords.is_empty() { 0 } else { PRELOAD_HEADER_BYTES };
        let distance_to_code = u64::from(dword_at(20)) << 32 | u64::from(dword_at(16));

        let rounding_and_denormals = field(rsrc1, 12, 8);
        let dx10_clamp = field(rsrc1, 21, 1);
        let ieee = field(rsrc1, 23, 1);
        let fp16_overflow = field(rsrc1, 26, 1);
        let switches = if processor.has_ieee_and_clamp_modes { dx10_clamp << 8 | ieee << 9 } else { 0 };

        Ok(LoadedDescriptor {
            processor,
            entry: (image.base + offset + header_bytes).wrapping_add(distance_to_code),
            lds_bytes: dword_at(0),
            scratch_bytes: dword_at(4),
            vgprs,
            agprs,
            sgprs,
            user_sgprs: field(rsrc2, 1, 5),
            preloaded_dwords,
            is_wgp_mode: processor.has_wgp && field(rsrc1, 29, 1) != 0,
            work_item_ids: field(rsrc2, 11, 2) as usize + 1,
            mode: rounding_and_denormals | switches | fp16_overflow << 23,
            enables,
        })
    }

    /// The waves that each SIMD has vector registers for.
    pub fn waves_for_vgprs(&self) -> u32 {
        self.processor.waves_for_vgprs(self.processor.combined_vgprs(self.vgprs, self.agprs))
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
