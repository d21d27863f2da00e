//! llc's flags, which the command line, the library and the C interface all take.

mod spelling;

pub use spelling::ArgumentParser;
#[cfg(feature = "cli")]
pub use spelling::{parse, parse_without_ignored_flags};

use crate::diag::{self, Error};
use crate::ir::Module;
use crate::ir::link::{DeviceLibraries, Exports, FloatValues, Inputs, KernelFilter, LinkOptions};
use crate::ir::link::{MissingVariables, configure_libraries};
use crate::target::{Contract, Denormals, ModuleTarget, Target, TargetOptions};
use clap::{Parser, ValueEnum};
use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum FileType {
    /// Assembly
    #[default]
    Asm,
    /// A relocatable ELF object
    Obj,
    /// A loadable code object
    Hsaco,
    /// Nothing
    Null,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    Table,
    Json,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum FpContract {
    Fast,
    On,
    Off,
}

fn denormal_mode(text: &str) -> Result<String, &'static str> {
    Denormals::parse(text).map(|_| text.into()).ok_or("expected ieee, preserve-sign, positive-zero or dynamic")
}

fn kernel_filter(pattern: &str) -> Result<KernelFilter, Infallible> {
    Ok(KernelFilter::of_pattern(pattern))
}

fn libraries_in(folder: &str) -> Result<Arc<DeviceLibraries>, Infallible> {
    Ok(DeviceLibraries::in_folder(folder.into()).into())
}

/// How to compile.
#[derive(Parser, Clone, Debug, Default)]
#[command(name = "gcnc", about = None, long_about = None)]
pub struct Flags {
    /// The processor, such as fiji or gfx900:xnack-; `help` lists them
    #[arg(long, value_name = "NAME")]
    pub mcpu: Option<String>,
    /// The target triple, such as amdgcn-amd-amdhsa [default: the module's]
    #[arg(long, value_name = "TRIPLE")]
    mtriple: Option<String>,
    /// The architecture, which must be amdgcn
    #[arg(long, value_name = "NAME")]
    march: Option<String>,
    /// Features, such as +fp16-denormals,-flat-for-global
    #[arg(long, value_name = "FEATURES", allow_hyphen_values = true)]
    pub mattr: Vec<String>,
    /// 0 skips the optional passes; 1 to 3 are the same [default: 2]
    #[arg(short = 'O', value_name = "LEVEL", value_parser = clap::value_parser!(u8).range(0..=3))]
    pub level: Option<u8>,
    /// What to write [default: asm for IR, obj for assembly]
    #[arg(long, value_enum, value_name = "KIND")]
    pub filetype: Option<FileType>,
    /// Give assembly that has no .loc a line table for its own lines
    #[arg(short = 'g')]
    pub own_lines: bool,
    /// A code object is taken as it is: it is not linked, and bitcode that it carries is not compiled in its place.
    #[arg(skip)]
    pub keeps_code_objects: bool,
    /// Compile only the kernels whose names match, mangled or not
    #[arg(long, value_name = "REGEX", value_parser = kernel_filter)]
    pub kernel: Option<KernelFilter>,
    /// Link ROCm's device libraries from this folder [default: by HIP_DEVICE_LIB_PATH or ROCM_PATH]
    #[arg(long, value_name = "FOLDER", value_parser = libraries_in)]
    rocm_device_lib_path: Option<Arc<DeviceLibraries>>,
    #[arg(skip)]
    libraries_from_environment: Arc<DeviceLibraries>,
    #[arg(skip)]
    pub exports: Exports,
    #[arg(skip)]
    pub missing_variables: MissingVariables,
    /// 4, 5 or 6, unless the module states one [default: 6]
    #[arg(long, value_name = "N")]
    amdhsa_code_object_version: Option<u32>,
    /// When a multiplication and an addition may fuse [default: on]
    #[arg(long, value_enum, value_name = "WHEN")]
    fp_contract: Option<FpContract>,
    /// Put every fast-math flag on every operation
    #[arg(long)]
    enable_unsafe_fp_math: bool,
    /// With --enable-no-infs-fp-math, let the device libraries assume finite floats
    #[arg(long)]
    enable_no_nans_fp_math: bool,
    /// See --enable-no-nans-fp-math
    #[arg(long)]
    enable_no_infs_fp_math: bool,
    /// Round f16 division, reciprocals and roots correctly
    #[arg(long)]
    pub exact_f16: bool,
    /// The denormal mode of functions that state none
    #[arg(long, value_name = "MODE", value_parser = denormal_mode)]
    denormal_fp_math: Option<String>,
    /// The same, for f32 alone
    #[arg(long, value_name = "MODE", value_parser = denormal_mode)]
    denormal_fp_math_f32: Option<String>,
    /// Verify the IR and the machine code after each pass, and the register assignment
    #[arg(long)]
    pub verify_machineinstrs: bool,
    /// Print each function after each pass, to standard error
    #[arg(long)]
    pub print_after_all: bool,
    /// Print each kernel's resources and what limits its occupancy
    #[arg(long, value_enum, value_name = "FORMAT", num_args = 0..=1, require_equals = true, default_missing_value = "table")]
    pub report: Option<ReportFormat>,
    /// The most functions to compile at once [default: the processor count]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

impl Flags {
    pub fn optimise(&self) -> bool {
        self.level != Some(0)
    }

    /// The most functions to work on at once, if that is limited. One thread keeps the dumps in order.
    pub fn max_threads(&self) -> Option<NonZeroUsize> {
        if self.print_after_all { Some(NonZeroUsize::MIN) } else { self.threads }
    }

    /// The same flags for code that the emulator loads.
    #[cfg(feature = "emulator")]
    pub fn for_running(&self) -> Flags {
        let mtriple = self.mtriple.clone().or_else(|| Some("amdgcn-amd-amdhsa".into()));
        Flags { mtriple, filetype: Some(FileType::Hsaco), own_lines: true, keeps_code_objects: true, ..self.clone() }
    }

    pub fn with_filetype(&self, filetype: FileType) -> Flags {
        Flags { filetype: Some(filetype), ..self.clone() }
    }

    pub fn libraries(&self) -> &DeviceLibraries {
        self.rocm_device_lib_path.as_ref().unwrap_or(&self.libraries_from_environment)
    }

    /// Links the inputs, applies the flags that stand for attributes, and resolves the module's target.
    pub fn read<'src>(&'src self, inputs: &'src Inputs) -> diag::Result<(Module<'src>, Target)> {
        let options = LinkOptions {
            exports: &self.exports,
            kernels: self.kernel.as_ref(),
            libraries: self.libraries(),
            max_threads: self.max_threads(),
        };
        let mut module = inputs.link(options)?;
        add_default_attribute(&mut module, "denormal-fp-math", self.denormal_fp_math.as_deref());
        add_default_attribute(&mut module, "denormal-fp-math-f32", self.denormal_fp_math_f32.as_deref());

        // Old IR reads its hidden arguments at the offsets that they have in version 4. A module states 100 times the
        // version.
        if module.code_object_version.is_none() && module.expects_old_hidden_arguments() {
            module.code_object_version = Some(self.amdhsa_code_object_version.unwrap_or(4).saturating_mul(100));
        }
        if self.mcpu.is_none() {
            require_one_processor(&module)?;
        }

        let stated = ModuleTarget {
            triple: module.triple.as_deref(),
            cpu: first_attribute(&module, "target-cpu"),
            features: first_attribute(&module, "target-features"),
            code_object_version: module.code_object_version,
        };
        let target = Target::new(&self.target_options(), stated).map_err(Error::plain)?;
        let is_finite = self.enable_no_nans_fp_math && self.enable_no_infs_fp_math;
        configure_libraries(&mut module, &target, if is_finite { FloatValues::Finite } else { FloatValues::All });
        Ok((module, target))
    }

    pub fn target_options(&self) -> TargetOptions {
        TargetOptions {
            triple: self.mtriple.clone(),
            arch: self.march.clone(),
            cpu: self.mcpu.clone(),
            features: self.mattr.clone(),
            code_object_version: self.amdhsa_code_object_version,
            contract: match self.fp_contract {
                Some(FpContract::Fast) => Contract::Fast,
                Some(FpContract::Off) => Contract::Off,
                Some(FpContract::On) | None => Contract::On,
            },
            unsafe_fp_math: self.enable_unsafe_fp_math,
            exact_f16: self.exact_f16,
        }
    }
}

/// Gives the attribute to each function that lacks it.
fn add_default_attribute(module: &mut Module, key: &'static str, value: Option<&str>) {
    let Some(value) = value else { return };
    for function in module.functions.values_mut() {
        if function.attribute(key).is_none() {
            function.string_attrs.push((key.into(), value.to_owned().into()));
        }
    }
}

/// The attribute's value on the first definition that has it.
fn first_attribute<'a>(module: &'a Module, key: &str) -> Option<&'a str> {
    module.definitions().find_map(|id| module.functions[id].attribute(key))
}

fn require_one_processor(module: &Module) -> diag::Result<()> {
    let first_cpu = first_attribute(module, "target-cpu");
    for id in module.definitions() {
        let function = &module.functions[id];
        if function.attribute("target-cpu").is_some_and(|cpu| Some(cpu) != first_cpu) {
            let error = Error::new(function.span, "this function's \"target-cpu\" is not that of those before it");
            return Err(error.with_help("choose one for the whole module with -mcpu"));
        }
    }
    Ok(())
}
