//! The Rust interface: compiles IR that is in memory. Errors come back as the command line prints them.

use crate::ir::link::Members;
use crate::options::{ArgumentParser, Flags};
use crate::pipeline::{Job, Refusal};
#[cfg(feature = "emulator")]
use crate::run::{self, Launch, Outcome, Program, RunError};
use std::cell::RefCell;
use std::ffi::OsString;
use std::fmt;

/// How to compile: llc's flags, parsed once for any number of modules.
///
/// The device libraries are loaded when a module first needs them, and stay with these options and their clones.
///
/// ```
/// assert!(gcnc::Options::parse(["-mcpu=gfx900", "-mattr", "+fp16-denormals", "-filetype=hsaco"]).is_ok());
/// assert!(gcnc::Options::parse(["-filetype=exe"]).is_err());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options(Flags);

impl Options {
    /// Takes every flag of the `gcnc` command but those that name files.
    pub fn parse(flags: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Options, Error> {
        thread_local!(static PARSER: RefCell<ArgumentParser<Flags>> = RefCell::new(ArgumentParser::for_reuse()));
        let flags: Vec<OsString> = flags.into_iter().map(|flag| flag.as_ref().into()).collect();
        let flags = PARSER.with_borrow_mut(|parser| parser.parse(flags));
        flags.map(Options).map_err(|error| Error(error.to_string().trim_end().into()))
    }

    /// The same options for a code object that goes to the emulator, as `gcnc run` would compile it.
    #[cfg(feature = "emulator")]
    pub fn for_running(&self) -> Options {
        Options(self.0.for_running())
    }
}

/// What [`compile`] makes.
#[derive(Clone, Debug)]
pub struct Output {
    bytes: Vec<u8>,
    report: Option<String>,
    warnings: Vec<String>,
}

impl Output {
    /// The assembly or the ELF file, as `-filetype` chose.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The assembly; nothing for an ELF file.
    pub fn text(&self) -> Option<&str> {
        if self.bytes.starts_with(b"\x7fELF") { None } else { str::from_utf8(&self.bytes).ok() }
    }

    /// What `-report` asked for.
    pub fn report(&self) -> Option<&str> {
        self.report.as_deref()
    }

    /// What the command line would print as warnings.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// Why flags or a module were refused. It displays as the command line prints it, with the source line.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// As `Display`, so that `unwrap` and `main` show the message as it is.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// What messages call a module that is given without a name.
pub(crate) const UNNAMED: &str = "<input>";

/// Compiles a module of textual LLVM IR.
///
/// ```
/// let error = gcnc::compile("define void @f() { br label %nowhere }", &gcnc::Options::default()).unwrap_err();
/// assert!(error.to_string().contains("<input>:1:29"));
/// ```
pub fn compile(ir: &str, options: &Options) -> Result<Output, Error> {
    compile_files(&[(UNNAMED, ir.as_bytes())], options)
}

/// Links files into one program, and compiles it. Each is a name for messages, and its contents: textual IR, bitcode, or
/// an archive of bitcode.
///
/// ```
/// let kernel = b"declare i32 @answer()
///     define amdgpu_kernel void @k(ptr addrspace(1) %out) {
///       %x = call i32 @answer()
///       store i32 %x, ptr addrspace(1) %out
///       ret void
///     }";
/// let library = b"define linkonce_odr i32 @answer() { ret i32 42 }";
/// let output = gcnc::compile_files(&[("k.ll", kernel), ("library.ll", library)], &gcnc::Options::default())?;
/// assert!(output.text().unwrap().contains(", 42"));
/// # Ok::<(), gcnc::Error>(())
/// ```
pub fn compile_files(files: &[(&str, &[u8])], options: &Options) -> Result<Output, Error> {
    let refuse = |Refusal(message)| Error(message);
    let mut job = Job::new(&options.0);
    for &(name, bytes) in files {
        job.add(name, bytes, Members::Needed).map_err(refuse)?;
    }
    let compiled = job.compile().map_err(refuse)?;
    Ok(Output { bytes: compiled.bytes, report: compiled.report, warnings: compiled.warnings })
}

/// Compiles a module, runs one of its kernels on the emulator, and compares the results with those of an interpreter of
/// the IR. A value that the IR stores as a float may be `ulps` away, and any NaN equals any other.
///
/// ```
/// use gcnc::{Argument, Launch, Options};
///
/// let ir = "define amdgpu_kernel void @third(ptr addrspace(1) %out, float %x) {
///   %third = fdiv float %x, 3.0
///   store float %third, ptr addrspace(1) %out
///   ret void
/// }";
/// let launch = Launch::new(1, 1, [Argument::Buffer(vec![0; 4]), Argument::Value(12f32.to_le_bytes().into())]);
/// let outcome = gcnc::check(ir, &Options::default(), &launch, 0)?;
/// assert_eq!(outcome.buffers[0], Some(4f32.to_le_bytes().into()));
/// # Ok::<(), gcnc::RunError>(())
/// ```
#[cfg(feature = "emulator")]
pub fn check(ir: &str, options: &Options, launch: &Launch, ulps: u64) -> Result<Outcome, RunError> {
    let refuse = |Refusal(message)| RunError(message);
    let flags = options.0.for_running();
    let mut job = Job::new(&flags);
    job.add(UNNAMED, ir.as_bytes(), Members::Needed).map_err(refuse)?;
    let outcome = Program::load(&job.compile().map_err(refuse)?.bytes)?.run(launch)?;

    let (module, target) = job.read().map_err(refuse)?;
    run::compare(&module, &target, launch, &outcome, ulps)?;
    Ok(outcome)
}
