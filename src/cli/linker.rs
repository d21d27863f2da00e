//! `lld` and `ld.lld`: links AMD GPU bitcode into a code object, with the flags that clang and rustc give their linker.
//!
//! Some of those flags act on the files after them, so they are read in order, and not by clap.

use std::ffi::OsString;
use std::path::PathBuf;

use super::files::{self, Input};
use super::{Failure, Result};
use crate::diag::Span;
use crate::ir::link::{Exports, Members, MissingVariables};
use crate::limits;
use crate::options::{Flags, parse};
use crate::pipeline::Job;

const EMULATION: &str = "elf64_amdgpu";

/// The flags that change nothing in a code object, without their dashes.
#[rustfmt::skip]
const IGNORED_SWITCHES: &[&str] = &[
    "shared", "no-undefined-version", "gc-sections", "no-gc-sections", "as-needed", "no-as-needed",
    "Bstatic", "Bdynamic", "Bsymbolic", "eh-frame-hdr", "strip-debug", "strip-all", "s", "S", "start-group", "end-group",
    "fatal-warnings", "export-dynamic", "save-temps", "build-id", "color-diagnostics", "v", "O0", "O1", "O2", "O3",
];
#[rustfmt::skip]
const IGNORED_WITH_VALUE: &[&str] = &[
    "flavor", "z", "soname", "hash-style", "sysroot", "threads", "rpath", "plugin", "compress-debug-sections",
    "error-limit",
];
/// Those whose value may follow in the next argument, beside the ignored ones.
const WITH_VALUE: &[&str] = &["m", "o", "L", "l", "plugin-opt", "mllvm", "version-script"];

/// The options of LLVM whose names start so steer only its own optimiser, remarks and debug information.
#[rustfmt::skip]
const IGNORED_OPTIONS: &[&str] = &[
    "Os", "Oz", "thinlto", "jobs", "save-temps", "force-import-all", "avail-extern-", "inline-", "unroll-",
    "amdgpu-inline-", "amdgpu-unroll-", "pass-remarks", "opt-remarks-", "dwo_dir", "generate-arange-section",
];

/// What a command line asks for.
struct Link {
    /// Each input, as a path or as the `-l` that is to find it.
    inputs: Vec<(InputName, Members)>,
    /// How the archives from here on are taken.
    members: Members,
    search_folders: Vec<PathBuf>,
    output: PathBuf,
    exports: Exports,
    missing_variables: MissingVariables,
    /// In gcnc's own spelling.
    compiler_flags: Vec<String>,
}

enum InputName {
    Path(PathBuf),
    Library(String),
}

pub fn main(args: &[OsString]) -> Result {
    let mut expanded = Vec::new();
    for arg in args {
        let arg = arg.to_str().ok_or_else(|| Failure::new(format!("the argument {} is not UTF-8", arg.display())))?;
        expand_argument(arg, 0, &mut expanded)?;
    }
    let args = expanded;
    if args == ["-v"] || args.iter().any(|arg| matches!(arg.as_str(), "--version" | "-V" | "--help")) {
        let version = env!("CARGO_PKG_VERSION");
        return files::print(format!("gcnc {version}, as LLD for AMD GPU bitcode (compatible with GNU linkers)\n"));
    }
    refuse_host_link(&args)?;
    let link = Link::parse(args)?;

    let mut flags: Flags = parse(link.compiler_flags.iter().map(OsString::from))?;
    flags.exports = link.exports.clone();
    flags.missing_variables = link.missing_variables;
    let inputs = link.inputs.iter().map(|(name, _)| Input::read(&link.find(name)?)).collect::<Result<Vec<_>>>()?;
    let mut job = Job::new(&flags);
    for (input, &(_, members)) in inputs.iter().zip(&link.inputs) {
        job.add_ir(&input.name, &input.bytes, members)?;
    }
    files::write(&link.output, &files::compile(&job)?.bytes)
}

/// Adds an argument, or for `@FILE` the arguments in that file.
fn expand_argument(arg: &str, depth: u64, expanded: &mut Vec<String>) -> Result {
    let Some(path) = arg.strip_prefix('@') else {
        expanded.push(arg.into());
        return Ok(());
    };
    let file = Input::read(path.as_ref())?;
    // The limit also ends a file that names itself.
    limits::NESTING.check(depth, Span::NONE).map_err(|error| file.refuse(error))?;
    let text = file.text()?.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let args = shlex::split(&text).ok_or_else(|| file.refuse("a quotation does not end"))?;
    args.iter().try_for_each(|arg| expand_argument(arg, depth + 1, expanded))
}

/// A driver names the host's machine with `-m`, and the flavours other than `gnu` are for hosts alone. This is checked
/// before all else, since such a link has many flags that gcnc lacks.
fn refuse_host_link(args: &[String]) -> Result {
    for (position, flag) in args.iter().enumerate() {
        let value = args.get(position + 1).map_or("", String::as_str);
        let request = match flag.as_str() {
            "-m" if value != EMULATION => format!("-m {value}"),
            "-flavor" if value != "gnu" => format!("-flavor {value}"),
            joined if joined.starts_with("-melf") && joined[2..] != *EMULATION => joined.into(),
            _ => continue,
        };
        return Err(Failure::new(format!(
            "`{request}` asks for a host link, and this linker is gcnc, which links only AMD GPU bitcode\n\
             help: link the host's code with another linker, as with -fuse-ld=bfd"
        )));
    }
    Ok(())
}

/// A flag's name, and its value if that is in the same argument.
fn split_flag(flag: &str) -> (&str, Option<&str>) {
    match flag.strip_prefix("--") {
        None if flag.len() > 2 && matches!(flag.as_bytes()[1], b'L' | b'l' | b'z') => (&flag[1..2], Some(&flag[2..])),
        long => {
            let flag = long.unwrap_or(&flag[1..]);
            flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)))
        }
    }
}

impl Link {
    fn parse(args: Vec<String>) -> Result<Link> {
        let mut link = Link {
            inputs: Vec::new(),
            members: Members::Needed,
            search_folders: Vec::new(),
            output: "a.out".into(),
            exports: Exports::Visible,
            missing_variables: MissingVariables::LeftToLoader,
            compiler_flags: vec!["-filetype=hsaco".into()],
        };
        let mut args = args.iter().map(String::as_str);
        while let Some(arg) = args.next() {
            if !arg.starts_with('-') {
                link.inputs.push((InputName::Path(arg.into()), link.members));
                continue;
            }
            let (name, mut value) = split_flag(arg);
            if value.is_none() && (WITH_VALUE.contains(&name) || IGNORED_WITH_VALUE.contains(&name)) {
                value = Some(args.next().ok_or_else(|| Failure::new(format!("`{arg}` needs a value")))?);
            }
            link.add_flag(name, value.unwrap_or_default())?;
        }
        if link.inputs.is_empty() {
            return Err(Failure::new("there are no input files"));
        }
        Ok(link)
    }

    fn add_flag(&mut self, name: &str, value: &str) -> Result {
        match name {
            "m" | "melf64_amdgpu" => {}
            "no-undefined" => self.missing_variables = MissingVariables::Refused,
            "o" => self.output = value.into(),
            "L" => self.search_folders.push(value.into()),
            "l" => self.inputs.push((InputName::Library(value.into()), self.members)),
            "whole-archive" => self.members = Members::All,
            "no-whole-archive" => self.members = Members::Needed,
            "version-script" => self.exports = exports_of_script(Input::read(value.as_ref())?.text()?),
            "plugin-opt" | "mllvm" => self.add_compiler_option(value.trim_start_matches('-'))?,
            "lto-emit-asm" => self.compiler_flags.push("-filetype=asm".into()),
            "lto-O0" | "lto-O1" | "lto-O2" | "lto-O3" => self.add_compiler_option(&name["lto-".len()..])?,
            "lto-CGO0" | "lto-CGO1" | "lto-CGO2" | "lto-CGO3" | "lto-partitions" | "thinlto-jobs" => {}
            _ if IGNORED_SWITCHES.contains(&name) || IGNORED_WITH_VALUE.contains(&name) => {}
            _ => return Err(Failure::new(format!("the linker flag `{name}` is unknown, or not supported"))),
        }
        Ok(())
    }

    /// An option for LLVM's code generator. Any of gcnc's own flags can be given this way.
    fn add_compiler_option(&mut self, option: &str) -> Result {
        match option.split('=').next().unwrap_or_default() {
            "amdgpu-internalize-symbols" => self.exports = Exports::Listed(Vec::new()),
            "emit-llvm" => return Err(Failure::new("gcnc does not write bitcode")),
            name if IGNORED_OPTIONS.iter().any(|start| name.starts_with(start)) => {}
            _ => self.compiler_flags.push(format!("-{option}")),
        }
        Ok(())
    }

    fn find(&self, name: &InputName) -> Result<PathBuf> {
        let library = match name {
            InputName::Path(path) => return Ok(path.clone()),
            InputName::Library(library) => library,
        };
        let file = library.strip_prefix(':').map_or_else(|| format!("lib{library}.a"), String::from);
        let mut paths = self.search_folders.iter().map(|folder| folder.join(&file));
        paths.find(|path| path.exists()).ok_or_else(|| Failure::new(format!("no folder named by -L has {file}")))
    }
}

/// Reads `{ global: a; b; local: *; };`, as rustc writes it. Any other script leaves all visible symbols exported.
fn exports_of_script(script: &str) -> Exports {
    let words: Vec<&str> = script.split(|next: char| next.is_whitespace() || "{};".contains(next)).collect();
    let words: Vec<&str> = words.into_iter().filter(|word| !word.is_empty()).collect();
    match words[..] {
        ["global:", ref names @ .., "local:", "*"] if !names.iter().any(|name| name.contains(['*', '?', '[', '"'])) => {
            Exports::Listed(names.iter().map(|&name| name.into()).collect())
        }
        _ => Exports::Visible,
    }
}
