//! The directives of an `.amdhsa_kernel` block, and the way from them to the descriptor's bytes and back.
//!
//! Most directives are one field each. The counts of registers are not: the descriptor has them in blocks, with the
//! special SGPRs added.

use super::descriptor::{HSA_DESCRIPTOR_BYTES, PRELOAD, PROPERTIES, RSRC1, RSRC2, RSRC3, SGPR_GRANULE};
use crate::isa::{ExtraSgprs, Processor, WaveSize};
use crate::target::Target;

/// Some bits of a structure.
#[derive(Clone, Copy)]
pub struct BitField {
    pub first: u32,
    pub width: u32,
}

impl BitField {
    pub const fn new(first: u32, width: u32) -> BitField {
        BitField { first, width }
    }

    pub const fn most(self) -> u64 {
        u64::MAX >> (64 - self.width)
    }

    pub fn get(self, bytes: &[u8]) -> u64 {
        let bit = |index: u32| u64::from(bytes[index as usize / 8] >> (index % 8) & 1);
        (0..self.width).map(|step| bit(self.first + step) << step).sum()
    }

    /// Writes the low bits of `value`.
    pub fn set(self, value: u64, bytes: &mut [u8]) {
        for step in 0..self.width {
            let index = self.first + step;
            let byte = &mut bytes[index as usize / 8];
            let mask = 1 << (index % 8);
            *byte = if value >> step & 1 == 1 { *byte | mask } else { *byte & !mask };
        }
    }
}

const VGPR_BLOCKS: BitField = BitField::new(RSRC1, 6);
const SGPR_BLOCKS: BitField = BitField::new(RSRC1 + 6, 4);
/// Where the AGPRs start in a unified file, in fours, less one.
const FIRST_AGPR: BitField = BitField::new(RSRC3, 6);

pub struct Directive {
    /// What follows `.amdhsa_`.
    pub name: &'static str,
    /// `None` if it only helps to work out another field.
    field: Option<BitField>,
    pub most: u64,
    exists: fn(&Processor) -> bool,
}

const fn field(name: &'static str, first: u32, width: u32, exists: fn(&Processor) -> bool) -> Directive {
    let field = BitField::new(first, width);
    Directive { name, field: Some(field), most: field.most(), exists }
}

const fn count(name: &'static str, most: u64, exists: fn(&Processor) -> bool) -> Directive {
    Directive { name, field: None, most, exists }
}

fn always(_: &Processor) -> bool {
    true
}

#[rustfmt::skip]
const DIRECTIVES: &[Directive] = &[
    field("group_segment_fixed_size", 0, 32, always),
    field("private_segment_fixed_size", 32, 32, always),
    field("kernarg_size", 64, 32, always),
    field("user_sgpr_count", RSRC2 + 1, 5, always),
    field("user_sgpr_private_segment_buffer", PROPERTIES, 1, |on| !on.has_architected_flat_scratch),
    field("user_sgpr_dispatch_ptr", PROPERTIES + 1, 1, always),
    field("user_sgpr_queue_ptr", PROPERTIES + 2, 1, always),
    field("user_sgpr_kernarg_segment_ptr", PROPERTIES + 3, 1, always),
    field("user_sgpr_dispatch_id", PROPERTIES + 4, 1, always),
    field("user_sgpr_flat_scratch_init", PROPERTIES + 5, 1, |on| !on.has_architected_flat_scratch),
    field("user_sgpr_kernarg_preload_length", PRELOAD, 7, |on| on.has_kernarg_preload),
    field("user_sgpr_kernarg_preload_offset", PRELOAD + 7, 9, |on| on.has_kernarg_preload),
    field("user_sgpr_private_segment_size", PROPERTIES + 6, 1, always),
    field("wavefront_size32", PROPERTIES + 10, 1, |on| on.has_wgp),
    field("uses_dynamic_stack", PROPERTIES + 11, 1, always),
    field("system_sgpr_private_segment_wavefront_offset", RSRC2, 1, |on| !on.has_architected_flat_scratch),
    field("enable_private_segment", RSRC2, 1, |on| on.has_architected_flat_scratch),
    field("system_sgpr_workgroup_id_x", RSRC2 + 7, 1, always),
    field("system_sgpr_workgroup_id_y", RSRC2 + 8, 1, always),
    field("system_sgpr_workgroup_id_z", RSRC2 + 9, 1, always),
    field("system_sgpr_workgroup_info", RSRC2 + 10, 1, always),
    field("system_vgpr_workitem_id", RSRC2 + 11, 2, always),
    count("next_free_vgpr", 512, always),
    count("next_free_sgpr", 112, always),
    count("accum_offset", 256, |on| on.has_unified_vgprs),
    count("reserve_vcc", 1, always),
    count("reserve_flat_scratch", 1, |on| on.has_flat && !on.has_architected_flat_scratch),
    count("reserve_xnack_mask", 1, |on| on.has_16_bit_insts),
    field("float_round_mode_32", RSRC1 + 12, 2, always),
    field("float_round_mode_16_64", RSRC1 + 14, 2, always),
    field("float_denorm_mode_32", RSRC1 + 16, 2, always),
    field("float_denorm_mode_16_64", RSRC1 + 18, 2, always),
    field("dx10_clamp", RSRC1 + 21, 1, |on| on.has_ieee_and_clamp_modes),
    field("ieee_mode", RSRC1 + 23, 1, |on| on.has_ieee_and_clamp_modes),
    field("fp16_overflow", RSRC1 + 26, 1, |on| on.has_packed_math),
    field("tg_split", RSRC3 + 16, 1, |on| on.has_unified_vgprs),
    field("workgroup_processor_mode", RSRC1 + 29, 1, |on| on.has_wgp),
    field("memory_ordered", RSRC1 + 30, 1, |on| on.has_wgp),
    field("forward_progress", RSRC1 + 31, 1, |on| on.has_wgp),
    field("shared_vgpr_count", RSRC3, 4, |on| on.has_wgp && !on.has_split_waits),
    field("inst_pref_size", RSRC3 + 4, 6, |on| on.has_dual_issue && !on.has_split_waits),
    field("inst_pref_size", RSRC3 + 4, 8, |on| on.has_split_waits),
    field("round_robin_scheduling", RSRC1 + 21, 1, |on| on.has_split_waits),
    field("exception_fp_ieee_invalid_op", RSRC2 + 24, 1, always),
    field("exception_fp_denorm_src", RSRC2 + 25, 1, always),
    field("exception_fp_ieee_div_zero", RSRC2 + 26, 1, always),
    field("exception_fp_ieee_overflow", RSRC2 + 27, 1, always),
    field("exception_fp_ieee_underflow", RSRC2 + 28, 1, always),
    field("exception_fp_ieee_inexact", RSRC2 + 29, 1, always),
    field("exception_int_div_zero", RSRC2 + 30, 1, always),
];

/// How many user SGPRs each unit of a directive's value takes.
const USER_SGPRS: [(&str, u64); 8] = [
    ("user_sgpr_private_segment_buffer", 4),
    ("user_sgpr_dispatch_ptr", 2),
    ("user_sgpr_queue_ptr", 2),
    ("user_sgpr_kernarg_segment_ptr", 2),
    ("user_sgpr_dispatch_id", 2),
    ("user_sgpr_flat_scratch_init", 2),
    ("user_sgpr_private_segment_size", 1),
    ("user_sgpr_kernarg_preload_length", 1),
];

impl Directive {
    pub fn all_of(processor: &Processor) -> impl Iterator<Item = &'static Directive> {
        DIRECTIVES.iter().filter(|directive| (directive.exists)(processor))
    }
}

/// Why a block makes no descriptor.
pub struct Conflict {
    /// The directive to blame. The block may lack it.
    pub directive: &'static str,
    pub message: String,
}

/// The directives of one block, each with a value of at most [`Directive::most`].
pub struct KernelBlock<'a> {
    pub target: &'a Target,
    pub values: Vec<(&'static str, u64)>,
}

impl<'a> KernelBlock<'a> {
    fn stated(&self, name: &str) -> Option<u64> {
        self.values.iter().find(|&&(other, _)| other == name).map(|&(_, value)| value)
    }

    /// What the block states, or else what LLVM's assembler assumes.
    pub fn value(&self, name: &str) -> u64 {
        self.stated(name).unwrap_or_else(|| match name {
            "system_sgpr_workgroup_id_x" | "reserve_vcc" | "reserve_flat_scratch" => 1,
            "dx10_clamp" | "ieee_mode" | "memory_ordered" | "forward_progress" => 1,
            "float_denorm_mode_16_64" => 3,
            "reserve_xnack_mask" => self.target.may_replay().into(),
            "wavefront_size32" => (self.target.wave_size.lanes == 32).into(),
            "workgroup_processor_mode" => (!self.target.cu_mode).into(),
            "user_sgpr_count" => self.enabled_user_sgprs(),
            _ => 0,
        })
    }

    fn enabled_user_sgprs(&self) -> u64 {
        USER_SGPRS.into_iter().map(|(name, sgprs)| sgprs * self.value(name)).sum()
    }

    /// The target's processor, at the kernel's wave size.
    pub fn processor(&self) -> &'static Processor {
        let size = if self.value("wavefront_size32") == 1 { &WaveSize::WAVE32 } else { &WaveSize::WAVE64 };
        self.target.processor.with_wave_size(size).unwrap_or(self.target.processor)
    }

    fn extra_sgprs(&self) -> u64 {
        let extra = ExtraSgprs {
            vcc: self.value("reserve_vcc") == 1,
            flat_scratch: self.value("reserve_flat_scratch") == 1,
            xnack_mask: self.target.may_replay(),
        };
        self.target.processor.extra_sgprs(extra).into()
    }

    /// The descriptor, with zeros for its distance to the code.
    pub fn to_bytes(&self) -> Result<[u8; HSA_DESCRIPTOR_BYTES], Conflict> {
        self.check()?;
        let processor = self.processor();
        let mut bytes = [0; HSA_DESCRIPTOR_BYTES];
        for directive in Directive::all_of(processor) {
            if let Some(field) = directive.field {
                field.set(self.value(directive.name), &mut bytes);
            }
        }

        let blocks = |count: u64, granule: u32| count.max(1).div_ceil(granule.into()) - 1;
        VGPR_BLOCKS.set(blocks(self.value("next_free_vgpr"), processor.descriptor_vgpr_granule), &mut bytes);
        if processor.has_unified_vgprs {
            FIRST_AGPR.set(blocks(self.value("accum_offset"), 4), &mut bytes);
        }
        // Every wave of a WGP has all its SGPRs, and the field is reserved.
        if !processor.has_wgp {
            let sgprs = self.value("next_free_sgpr") + self.extra_sgprs();
            let sgprs = if processor.sgpr_init_bug { Processor::INIT_BUG_SGPRS.into() } else { sgprs };
            SGPR_BLOCKS.set(blocks(sgprs, SGPR_GRANULE), &mut bytes);
        }
        Ok(bytes)
    }

    fn check(&self) -> Result<(), Conflict> {
        let processor = self.processor();
        let require = |holds: bool, directive, rule: &str| match holds {
            true => Ok(()),
            false => Err(Conflict { directive, message: format!(".amdhsa_{directive} {rule}") }),
        };
        let accum_offset = processor.has_unified_vgprs.then_some("accum_offset");
        for name in ["next_free_vgpr", "next_free_sgpr"].into_iter().chain(accum_offset) {
            require(self.stated(name).is_some(), name, "is missing")?;
        }

        let vgprs = self.value("next_free_vgpr");
        let most_vgprs = if processor.has_unified_vgprs { 512 } else { 256 };
        require(vgprs <= most_vgprs, "next_free_vgpr", &format!("can be {most_vgprs} at most"))?;
        if let Some(offset) = self.stated("accum_offset") {
            require(offset > 0 && offset.is_multiple_of(4), "accum_offset", "must be a multiple of 4, from 4 on")?;
            require(offset <= vgprs.max(1).next_multiple_of(4), "accum_offset", "lies beyond .amdhsa_next_free_vgpr")?;
        }

        let enabled = self.enabled_user_sgprs();
        let fits = (enabled..32).contains(&self.value("user_sgpr_count"));
        require(fits, "user_sgpr_count", &format!("must be below 32, and cover the {enabled} that are enabled"))?;
        let preloaded = self.value("user_sgpr_kernarg_preload_length");
        let preload_end = 4 * (self.value("user_sgpr_kernarg_preload_offset") + preloaded);
        let fits = preloaded == 0 || self.value("kernarg_size") == 0 || preload_end <= self.value("kernarg_size");
        require(fits, "user_sgpr_kernarg_preload_length", "reaches beyond .amdhsa_kernarg_size")?;
        let is_as_targeted = self.value("reserve_xnack_mask") == u64::from(self.target.may_replay());
        require(is_as_targeted, "reserve_xnack_mask", "contradicts the target's xnack")
    }

    /// Each directive's value in a descriptor. The counts of registers are the largest that give its blocks.
    pub fn of_bytes(bytes: &[u8; HSA_DESCRIPTOR_BYTES], target: &'a Target) -> KernelBlock<'a> {
        let stored = |directive: &Directive| Some((directive.name, directive.field?.get(bytes)));
        let mut block =
            KernelBlock { target, values: Directive::all_of(target.processor).filter_map(stored).collect() };
        let processor = block.processor();

        let vgprs = (VGPR_BLOCKS.get(bytes) + 1) * u64::from(processor.descriptor_vgpr_granule);
        block.values.push(("next_free_vgpr", vgprs));
        if processor.has_unified_vgprs {
            block.values.push(("accum_offset", (FIRST_AGPR.get(bytes) + 1) * 4));
        }
        let sgprs = (SGPR_BLOCKS.get(bytes) + 1) * u64::from(SGPR_GRANULE) - block.extra_sgprs();
        // LLVM's assembler takes no more than a function can use.
        let most = u64::from(processor.max_sgprs);
        block.values.push(("next_free_sgpr", if processor.has_wgp { most } else { sgprs.min(most) }));
        block
    }

    /// The SGPRs that each wave takes, with the special ones.
    pub fn total_sgprs(&self) -> u64 {
        self.value("next_free_sgpr") + self.extra_sgprs()
    }
}
