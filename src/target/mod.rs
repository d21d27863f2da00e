//! The triple, the processor, its features and the float modes: [`Target`] for a module, [`FunctionTarget`] for each
//! of its functions.

mod features;
mod float;

use crate::isa::{Processor, WaveSize};
use features::Features;
pub use float::{Contract, Denormals, FloatMode, MultiplyAdd};
use target_lexicon::OperatingSystem;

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

/// A feature of a target id. Code for `Any` runs with the feature on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Unsupported,
    Any,
    Off,
    On,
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
    pub code_object_version: CodeObjectVersion,
    /// llc's lines for the features that do not exist, at all or on this processor.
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
    #[allow(dead_code)] // BRIDGE
    pub wave_size: &'static WaveSize,
    pub os: Os,
    pub code_object_version: CodeObjectVersion,
    /// Memory instructions may be replayed after a page fault.
    pub xnack: bool,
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
    pub unaligned_global: bool,
    /// Not for pairs and atomics.
    pub unaligned_lds: bool,
    pub unaligned_scratch: bool,
}

impl Target {
    /// Fails with a message for the user.
    pub fn new(options: &TargetOptions, module: ModuleTarget) -> Result<Target, String> {
        let given = |name: &&str| !name.is_empty();
        let triple = options.triple.as_deref().filter(given).or(module.triple.filter(given));
        let (triple, os) = parse_triple(triple.unwrap_or("amdgcn"), options.arch.as_deref())?;
        let mut id = options.cpu.as_deref().filter(given).or(module.cpu).unwrap_or_default().split(':');
        let processor = find_processor(id.next().unwrap_or_default(), os)?;

        let mut features = Features::default();
        let others = options.features.iter().flat_map(|list| features.apply(list));
        let unknown = others.filter(|item| !features::is_ignored(item));
        let warnings =
            unknown.map(|name| format!("'{name}' is not a recognized feature for this target (ignoring feature)"));
        let mut warnings: Vec<String> = warnings.collect();
        for setting in id {
            features.apply_target_id(setting)?;
        }
        for (name, wanted, supported) in [
            ("xnack", features.xnack, processor.supports_xnack),
            ("sramecc", features.sramecc, processor.supports_sramecc),
        ] {
            let state = wanted.filter(|_| !supported).map(|is_on| if is_on { "On" } else { "Off" });
            warnings.extend(state.map(|state| {
                format!("warning: {name} '{state}' was requested for a processor that does not support it!")
            }));
        }
        let mut of_module = Features::default();
        of_module.apply(module.features.unwrap_or_default());
        let setting = |supported, wanted| match (supported, wanted) {
            (false, _) => Setting::Unsupported,
            (true, None) => Setting::Any,
            (true, Some(false)) => Setting::Off,
            (true, Some(true)) => Setting::On,
        };
        let version = module.code_object_version.map(|flag| flag / 100).or(options.code_object_version);
        Ok(Target {
            processor,
            wave_size: processor.wave_size,
            os,
            triple,
            xnack: setting(processor.supports_xnack, features.xnack.or(of_module.xnack)),
            sramecc: setting(processor.supports_sramecc, features.sramecc.or(of_module.sramecc)),
            code_object_version: match version {
                Some(4) => CodeObjectVersion::V4,
                Some(5) => CodeObjectVersion::V5,
                Some(6) | None => CodeObjectVersion::V6,
                Some(other) => return Err(format!("code object version {other} is not supported; use 4, 5 or 6")),
            },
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
        let mut own = Features::default();
        own.apply(attribute("target-features").unwrap_or_default());
        let features = self.features.or(own);

        let both = attribute("denormal-fp-math").and_then(Denormals::parse);
        let f32 = attribute("denormal-fp-math-f32").and_then(Denormals::parse).or(both);
        let f32 = f32.or(features.f32_denormals.map(Denormals::kept_if));
        let f64_f16 = both.or(features.f64_f16_denormals.map(Denormals::kept_if));
        let is_hsa = self.os == Os::AmdHsa;
        let unaligned = features.unaligned_access.unwrap_or(is_hsa);
        FunctionTarget {
            processor,
            wave_size: self.wave_size,
            os: self.os,
            code_object_version: self.code_object_version,
            xnack: self.may_replay(),
            float_mode: FloatMode {
                f32: f32.unwrap_or_default(),
                f64_f16: f64_f16.unwrap_or_default(),
                ieee: attribute("amdgpu-ieee") != Some("false"),
                dx10_clamp: attribute("amdgpu-dx10-clamp") != Some("false"),
            },
            f32_denormals_given: f32.is_some(),
            f32_denormals_dynamic: (attribute("denormal-fp-math-f32").or(attribute("denormal-fp-math")))
                .is_some_and(|mode| mode.contains("dynamic")),
            contract: self.contract,
            unsafe_fp_math: self.unsafe_fp_math || attribute("unsafe-fp-math") == Some("true"),
            exact_f16: self.exact_f16,
            flat_for_global: processor.has_flat
                && (!processor.has_addr64 || features.flat_for_global.unwrap_or(is_hsa)),
            half_rate_64_ops: features.half_rate_64_ops.unwrap_or(processor.half_rate_64_ops),
            unaligned_global: unaligned && processor.has_unaligned_global,
            unaligned_lds: unaligned && processor.has_unaligned_lds_and_scratch,
            unaligned_scratch: unaligned && processor.has_unaligned_lds_and_scratch,
        }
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
    /// The instruction for floats of this many bits, if the processor and the mode have one.
    pub fn multiply_add(&self, bits: u32, may_fuse: bool) -> Option<MultiplyAdd> {
        let denormals = if bits == 32 { self.float_mode.f32 } else { self.float_mode.f64_f16 };
        match bits {
            16 if !self.processor.has_16_bit_insts => None,
            16 | 32 if denormals == Denormals::Flush => Some(MultiplyAdd::Mad),
            32 if !self.processor.fast_fma_f32 => None,
            _ => may_fuse.then_some(MultiplyAdd::Fused),
        }
    }
}

/// `-march` replaces the triple's architecture, as in llc.
fn parse_triple(triple: &str, arch: Option<&str>) -> Result<(String, Os), String> {
    let mut components = triple.split('-');
    let own_arch = components.next().unwrap_or_default();
    let arch = arch.unwrap_or(own_arch);
    if arch != "amdgcn" {
        return Err(format!("the architecture '{arch}' is not supported; gcnc compiles for amdgcn"));
    }
    let mut rest: Vec<&str> = if own_arch == arch { components.collect() } else { Vec::new() };
    let os_of = |component: &str| match component.parse() {
        Ok(OperatingSystem::AmdHsa) => Some(Os::AmdHsa),
        _ => (component == "mesa3d").then_some(Os::Mesa3d),
    };
    if rest.contains(&"amdpal") {
        return Err("the amdpal ABI, for graphics drivers, is not supported".into());
    }
    if rest.first().is_some_and(|vendor| os_of(vendor).is_some()) {
        rest.insert(0, "unknown");
    }
    // LLVM's assembler wants the triple as LLVM normalises it.
    rest.iter_mut().filter(|component| component.is_empty()).for_each(|component| *component = "unknown");
    rest.resize(3, "");
    Ok((format!("amdgcn-{}", rest.join("-")), os_of(rest[1]).unwrap_or(Os::None)))
}

fn find_processor(name: &str, os: Os) -> Result<&'static Processor, String> {
    let name = match name {
        "" | "generic" if os == Os::AmdHsa => "gfx700",
        "generic-hsa" => "gfx700",
        "" | "generic" | "SI" => "gfx601",
        name => name,
    };
    Processor::named(name).ok_or_else(|| {
        let is_later = ["gfx908", "gfx90a", "gfx94", "gfx95", "gfx9-", "gfx10", "gfx11", "gfx12", "gfx13"];
        if is_later.iter().any(|prefix| name.starts_with(prefix)) {
            return format!("the processor '{name}' is not supported; gcnc compiles for gfx6 to gfx9, up to gfx906, gfx909 and gfx90c");
        }
        let names = Processor::all().iter().flat_map(|processor| processor.aliases.iter().chain([&processor.name]));
        let lowercase = name.to_lowercase();
        let nearest = names.min_by_key(|known| strsim::damerau_levenshtein(known, &lowercase));
        format!("'{name}' is not a recognized processor; did you mean '{}'?", nearest.expect("there are processors"))
    })
}
