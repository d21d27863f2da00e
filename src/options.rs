//! llc's flags, which the command line, the library and the C interface all take.

use crate::diag::{self, Error};
use crate::ir::{self, Module};
use crate::prepare;
use crate::target::{Contract, Denormals, ModuleTarget, Target, TargetOptions};
use clap::{Parser, ValueEnum};
use std::ffi::OsString;
use std::io::Write;
use std::num::NonZeroUsize;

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
    mattr: Vec<String>,
    /// 0 skips the optional passes; 1 to 3 are the same [default: 2]
    #[arg(short = 'O', value_name = "LEVEL", value_parser = clap::value_parser!(u8).range(0..=3))]
    pub level: Option<u8>,
    /// What to write
    #[arg(long, value_enum, value_name = "KIND", default_value_t)]
    pub filetype: FileType,
    /// 4, 5 or 6, unless the module states one [default: 6]
    #[arg(long, value_name = "N")]
    amdhsa_code_object_version: Option<u32>,
    /// When a multiplication and an addition may fuse [default: on]
    #[arg(long, value_enum, value_name = "WHEN")]
    fp_contract: Option<FpContract>,
    /// Put every fast-math flag on every operation
    #[arg(long)]
    enable_unsafe_fp_math: bool,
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

    /// The same flags for code that the emulator loads.
    pub fn for_running(&self) -> Flags {
        let mtriple = self.mtriple.clone().or_else(|| Some("amdgcn-amd-amdhsa".into()));
        Flags { mtriple, filetype: FileType::Hsaco, ..self.clone() }
    }

    pub fn prepare_options(&self) -> prepare::Options<'static> {
        fn dump(pass: &str, module: &Module, id: ir::FuncId, body: &ir::Body) {
            let text = format!("; *** IR Dump After {pass} ***{}", ir::print_function(module, id, body));
            std::io::stderr().write_all(text.as_bytes()).ok();
        }
        // Dumps come in order.
        let threads = if self.print_after_all { Some(NonZeroUsize::MIN) } else { self.threads };
        prepare::Options {
            optimise: self.optimise(),
            verify: self.verify_machineinstrs,
            threads,
            dump: self.print_after_all.then_some(&dump),
        }
    }

    /// Reads a module, and resolves its target.
    pub fn read<'src>(&self, source: &'src str) -> diag::Result<(Module<'src>, Target)> {
        let mut module = ir::read(source)?;
        for (key, mode) in
            [("denormal-fp-math", &self.denormal_fp_math), ("denormal-fp-math-f32", &self.denormal_fp_math_f32)]
        {
            let Some(mode) = mode else { continue };
            for function in module.functions.values_mut().filter(|function| function.attribute(key).is_none()) {
                function.string_attrs.push((key.into(), mode.clone().into()));
            }
        }
        if module.code_object_version.is_none() && module.expects_old_hidden_arguments() {
            module.code_object_version = Some(100 * self.amdhsa_code_object_version.unwrap_or(4));
        }
        let first = |key| module.definitions().find_map(|id| module.functions[id].attribute(key));
        let first_cpu = first("target-cpu");
        let is_odd = |id| module.functions[id].attribute("target-cpu").is_some_and(|cpu| Some(cpu) != first_cpu);
        if let Some(odd) = module.definitions().find(|&id| self.mcpu.is_none() && is_odd(id)) {
            return Err(Error::new(
                module.functions[odd].span,
                "this function's \"target-cpu\" is not that of those before it",
            )
            .with_help("choose one for the whole module with -mcpu"));
        }
        let stated = ModuleTarget {
            triple: module.triple.as_deref(),
            cpu: first_cpu,
            features: first("target-features"),
            code_object_version: module.code_object_version,
        };
        let target = Target::new(&self.target_options(), stated).map_err(Error::plain)?;
        Ok((module, target))
    }

    fn target_options(&self) -> TargetOptions {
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

/// For a flag of LLVM's that changes nothing here, whether it takes a value.
#[rustfmt::skip]
fn ignored(name: &str) -> Option<bool> {
    match name {
        "relocation-model" | "x86-asm-syntax" | "code-model" | "frame-pointer" | "float-abi" | "thread-model"
        | "exception-model" | "debugger-tune" | "dwarf-version" | "regalloc" | "global-isel-abort"
        | "dump-input" | "dump-input-context" => Some(true),
        "asm-verbose" | "opaque-pointers" | "disable-verify" | "global-isel" | "fast-isel" | "enable-misched"
        | "enable-post-misched" | "function-sections" | "data-sections" | "addrsig" | "enable-new-pm"
        | "enable-no-nans-fp-math" | "enable-no-infs-fp-math" | "enable-no-signed-zeros-fp-math"
        | "enable-no-trapping-fp-math" | "enable-approx-func-fp-math" | "amdgpu-early-inline-all"
        | "amdgpu-function-calls" | "amdgpu-scalarize-global-loads" => Some(false),
        _ => None,
    }
}

/// Parses arguments in LLVM's spelling, where a long flag may have one dash and a switch may have a value.
pub fn parse<T: Parser>(args: impl IntoIterator<Item = OsString>) -> Result<T, clap::Error> {
    let mut command = T::command().no_binary_name(true).args_override_self(true);
    let (mut args, mut spelled) = (args.into_iter(), vec![]);
    while let Some(arg) = args.next() {
        let flag = arg.to_str().and_then(|arg| arg.strip_prefix("--").or(arg.strip_prefix('-')));
        let Some(flag) = flag.filter(|_| arg != "-") else {
            spelled.push(arg);
            continue;
        };
        let (name, value) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
        let known = command.get_arguments().find(|known| known.get_long() == Some(name));
        let is_short = |short| name.starts_with(short) && (name.len() == 1 || char::is_uppercase(short));
        match (known, ignored(name)) {
            _ if flag.is_empty() => spelled.extend([arg].into_iter().chain(args.by_ref())),
            (Some(known), _) => match (known.get_action().takes_values(), value) {
                (false, Some("0" | "false")) => {}
                (false, Some("1" | "true")) => spelled.push(format!("--{name}").into()),
                (takes_value, _) => {
                    spelled.push(format!("--{flag}").into());
                    let follows = takes_value && value.is_none() && !known.is_require_equals_set();
                    spelled.extend(args.by_ref().take(follows.into()));
                }
            },
            (None, Some(takes_value)) => args.by_ref().take((takes_value && value.is_none()).into()).for_each(drop),
            _ if command.get_arguments().filter_map(clap::Arg::get_short).chain(['h']).any(is_short) => {
                spelled.push(format!("-{flag}").into());
            }
            _ => spelled.push(format!("--{flag}").into()),
        }
    }
    T::from_arg_matches_mut(&mut command.try_get_matches_from_mut(spelled)?)
}
