//! The triple, the processor, its features and the float modes: [`Target`] for a module, [`FunctionTarget`] for each
//! of its functions.

mod features;
mod float;
mod names;

use crate::isa::{Opcode, Processor, WaveSize};
use features::Features;
pub use float::{Contract, Denormals, FloatMode, MultiplyAdd};
use names::{Triple, find_processor, processor_of};

/// What the command line says of the target.
#[derive(Clone, Debug, Default)]
pub struct TargetOptions {
    /// `-mtriple`.
    pub triple: Option<String>,
    /// `-march`.
    pub arch: Option<String>,
    /// `-mcpu`: a name, or a target id such as `gfx900:xnack-`.
    pub cpu: Option<String>,
    /// Each `-mattr`, a list with commas.
    pub features: Vec<String>,
    /// `-amdhsa-code-object-version`.
    pub code_object_version: Option<u32>,
    pub contract: Contract,
    pub unsafe_fp_math: bool,
    /// Use the correctly rounded forms of f16 division and roots.
    pub exact_f16: bool,
}

/// What a module says of its target. The command line overrides it.
#[derive(Clone, Copy, Debug, Default)]
pub struct ModuleTarget<'a> {
    pub triple: Option<&'a str>,
    /// The first `target-cpu` of a defined function.
    pub cpu: Option<&'a str>,
    /// The first `target-features` of a defined function.
    pub features: Option<&'a str>,
    /// The module flag `amdhsa_code_object_version`, such as 500. As in llc, this one overrides the command line.
    pub code_object_version: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Os {
    None,
    AmdHsa,
    Mesa3d,
}

/// A feature of a target id. Code for `Any` runs with the feature on or off. The order is ELF's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Unsupported,
    Any,
    Off,
    On,
}

impl Setting {
    fn of_switch(switch: Option<bool>) -> Setting {
        match switch {
            None => Setting::Any,
            Some(false) => Setting::Off,
            Some(true) => Setting::On,
        }
    }

    /// What llc says when this is asked of a processor that lacks the feature.
    fn unsupported_warning(self, feature: &str) -> Option<String> {
        let state = match self {
            Setting::On => "On",
            Setting::Off => "Off",
            Setting::Any | Setting::Unsupported => return None,
        };
        Some(format!("warning: {feature} '{state}' was requested for a processor that does not support it!"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CodeObjectVersion {
    V4 = 4,
    V5,
    V6,
}

#[derive(Clone, Debug)]
pub struct Target {
    pub processor: &'static Processor,
    pub wave_size: &'static WaveSize,
    pub os: Os,
    /// With all four components, such as `amdgcn-amd-amdhsa-`.
    pub triple: String,
    pub xnack: Setting,
    pub sramecc: Setting,
    /// See [`FunctionTarget::cu_mode`].
    pub cu_mode: bool,
    pub code_object_version: CodeObjectVersion,
    /// The warnings, in llc's words, about features that do not exist or that this processor lacks.
    pub warnings: Vec<String>,
    features: Features,
    contract: Contract,
    /// `-enable-unsafe-fp-math`.
    pub unsafe_fp_math: bool,
    exact_f16: bool,
}

/// All that the passes need to know of the target while they compile one function.
#[derive(Clone, Copy, Debug)]
pub struct FunctionTarget {
    pub processor: &'static Processor,
    pub wave_size: &'static WaveSize,
    pub os: Os,
    pub code_object_version: CodeObjectVersion,
    /// Memory instructions may be replayed after a page fault.
    pub xnack: bool,
    /// A group's waves share one compute unit. Without this they may spread over the two of a WGP.
    pub cu_mode: bool,
    pub float_mode: FloatMode,
    /// Whether a feature or an attribute chose the f32 denormal mode.
    pub f32_denormals_given: bool,
    /// Whether that mode is the caller's, and so not known.
    pub f32_denormals_dynamic: bool,
    pub contract: Contract,
    /// Only the cost model reads this. For the passes, it has become fast-math flags.
    pub unsafe_fp_math: bool,
    pub exact_f16: bool,
    /// Global memory is reached by flat instructions although the processor may have addr64.
    pub flat_for_global: bool,
    /// Only the cost model reads this.
    pub half_rate_64_ops: bool,
    /// This and the next two say whether accesses to that memory need no alignment.
    pub unaligned_global: bool,
    /// This does not hold for DS pairs and atomics.
    pub unaligned_lds: bool,
    pub unaligned_scratch: bool,
}

impl Target {
    /// Fails with a message for the user.
    pub fn new(options: &TargetOptions, module: ModuleTarget) -> Result<Target, String> {
        let is_given = |name: &&str| !name.is_empty();
        let triple = options.triple.as_deref().filter(is_given).or(module.triple.filter(is_given));
        let triple = Triple::parse(triple.unwrap_or("amdgcn"), options.arch.as_deref())?;

        let triples_cpu = triple.processor.or_else(|| processor_of(module.triple?));
        let cpu = options.cpu.as_deref().filter(is_given).or(module.cpu).or(triples_cpu.as_deref());
        let mut target_id = cpu.unwrap_or_default().split(':');
        let processor = find_processor(target_id.next().unwrap_or_default(), triple.os)?;

        let mut features = Features::default();
        let mut warnings = Vec::new();
        for list in &options.features {
            for item in features.apply(list).into_iter().filter(|item| !features::is_ignored(item)) {
                warnings.push(format!("'{item}' is not a recognized feature for this target (ignoring feature)"));
            }
        }
        for setting in target_id {
            features.apply_target_id(setting)?;
        }

        let with_module = features.or(Features::of_attribute(module.features));
        // A processor with one wave size ignores a request for the other.
        let processor = with_module.wave_size.and_then(|size| processor.with_wave_size(size)).unwrap_or(processor);
        let mut xnack = Setting::of_switch(with_module.xnack);
        if !processor.supports_xnack {
            xnack = Setting::Unsupported;
            warnings.extend(Setting::of_switch(features.xnack).unsupported_warning("xnack"));
        }
        let mut sramecc = Setting::of_switch(with_module.sramecc);
        if !processor.supports_sramecc {
            sramecc = Setting::Unsupported;
            warnings.extend(Setting::of_switch(features.sramecc).unsupported_warning("sramecc"));
        }

        let version = module.code_object_version.map(|flag| flag / 100).or(options.code_object_version);
        let code_object_version = match version {
            Some(4) => CodeObjectVersion::V4,
            Some(5) => CodeObjectVersion::V5,
            Some(6) | None => CodeObjectVersion::V6,
            Some(other) => return Err(format!("code object version {other} is not supported; use 4, 5 or 6")),
        };
        if processor.is_generic && triple.os == Os::AmdHsa && code_object_version < CodeObjectVersion::V6 {
            return Err(format!("{} needs code object version 6", processor.name));
        }

        Ok(Target {
            processor,
            wave_size: processor.wave_size,
            os: triple.os,
            triple: triple.text,
            xnack,
            sramecc,
            cu_mode: !processor.has_wgp || with_module.cu_mode == Some(true),
            code_object_version,
            warnings,
            features,
            contract: options.contract,
            unsafe_fp_math: options.unsafe_fp_math,
            exact_f16: options.exact_f16,
        })
    }

    /// Resolves the target of a function, whose string attributes `attribute` looks up.
    pub fn for_function<'a>(&self, attribute: impl Fn(&str) -> Option<&'a str>) -> FunctionTarget {
        let processor = self.processor;
        let features = self.features.or(Features::of_attribute(attribute("target-features")));

        // The attribute for f32 alone overrides the one for all types, which overrides the old features.
        let for_all = attribute("denormal-fp-math");
        let for_f32 = attribute("denormal-fp-math-f32");
        let stated = for_all.and_then(Denormals::parse);
        let f32 = for_f32.and_then(Denormals::parse).or(stated).or(features.f32_denormals);
        let f64_f16 = stated.or(features.f64_f16_denormals);

        let is_hsa = self.os == Os::AmdHsa;
        let unaligned = features.unaligned_access.unwrap_or(is_hsa);
        let wants_flat = !processor.has_addr64 || features.flat_for_global.unwrap_or(is_hsa);
        FunctionTarget {
            processor,
            wave_size: self.wave_size,
            os: self.os,
            code_object_version: self.code_object_version,
            xnack: self.may_replay(),
            cu_mode: self.cu_mode,
            float_mode: FloatMode {
                f32: f32.unwrap_or_default(),
                f64_f16: f64_f16.unwrap_or_default(),
                ieee: attribute("amdgpu-ieee") != Some("false") || !processor.has_ieee_and_clamp_modes,
                dx10_clamp: attribute("amdgpu-dx10-clamp") != Some("false") || !processor.has_ieee_and_clamp_modes,
            },
            f32_denormals_given: f32.is_some(),
            f32_denormals_dynamic: for_f32.or(for_all).is_some_and(|mode| mode.contains("dynamic")),
            contract: self.contract,
            unsafe_fp_math: self.unsafe_fp_math || attribute("unsafe-fp-math") == Some("true"),
            exact_f16: self.exact_f16,
            flat_for_global: processor.has_flat && wants_flat,
            half_rate_64_ops: features.half_rate_64_ops.unwrap_or(processor.half_rate_64_ops),
            unaligned_global: unaligned && processor.has_unaligned_global,
            unaligned_lds: unaligned
                && processor.has_unaligned_lds_and_scratch
                && (self.cu_mode || !processor.misaligned_lds_bug),
            unaligned_scratch: unaligned && processor.has_unaligned_lds_and_scratch,
        }
    }

    /// The wave size that a function's `target-features` asks for, if the module is compiled for the other.
    pub fn conflicting_wave_size(&self, features: Option<&str>) -> Option<u32> {
        let wanted = self.features.or(Features::of_attribute(features)).wave_size?;
        let is_possible = self.processor.with_wave_size(wanted).is_some();
        (is_possible && wanted.lanes != self.wave_size.lanes).then_some(wanted.lanes)
    }

    /// Whether the code must be ready for xnack.
    pub fn may_replay(&self) -> bool {
        matches!(self.xnack, Setting::Any | Setting::On)
    }

    /// Such as `amdgcn-amd-amdhsa--gfx900:xnack-`.
    pub fn id(&self) -> String {
        let mut id = format!("{}-{}", self.triple, self.processor.name);
        for (name, setting) in [(":sramecc", self.sramecc), (":xnack", self.xnack)] {
            match setting {
                Setting::On => id.extend([name, "+"]),
                Setting::Off => id.extend([name, "-"]),
                Setting::Any | Setting::Unsupported => {}
            }
        }
        id
    }
}

impl FunctionTarget {
    /// The stack and frame pointers are a lane's address shifted left by this. They count the bytes of all lanes where
    /// a buffer descriptor reaches the stack.
    pub fn stack_shift(&self) -> u32 {
        if self.processor.has_architected_flat_scratch { 0 } else { self.wave_size.log2_lanes() }
    }

    /// The instruction that adds to a product of floats of this many bits as fast as an addition does, if the processor
    /// and the mode have one. The caller must check that it may fuse, if that is the answer.
    pub fn fast_multiply_add(&self, bits: u32) -> Option<MultiplyAdd> {
        let denormals = if bits == 32 { self.float_mode.f32 } else { self.float_mode.f64_f16 };
        match bits {
            16 if !self.processor.has_16_bit_insts => None,
            16 if denormals == Denormals::Flush && Opcode::v_mad_f16.exists_on(self.processor) => {
                Some(MultiplyAdd::Mad)
            }
            32 if denormals == Denormals::Flush && self.processor.has_mad_f32 => Some(MultiplyAdd::Mad),
            32 if !self.processor.fast_fma_f32 => None,
            _ => Some(MultiplyAdd::Fused),
        }
    }
}
