//! The Rust interface: compiles a module that is given as text. Errors come back as the command line prints them.

use crate::diag::{self, SourceFile, Sources};
use crate::options::{Flags, parse};
use crate::pipeline;
#[cfg(feature = "emulator")]
use crate::run::{self, Launch, Outcome, Program, RunError};
use std::fmt;

/// How to compile: llc's flags, parsed once for any number of modules.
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
        let flags = parse(flags.into_iter().map(|flag| flag.as_ref().into()));
        flags.map(Options).map_err(|error| Error(error.to_string().trim_end().into()))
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

impl Error {
    pub(crate) fn new(error: diag::Error, ir: &str) -> Error {
        Error(Sources::from(source_file(ir)).render(&error))
    }
}

fn source_file(ir: &str) -> SourceFile<'_> {
    Sources::default().add("<input>", ir)
}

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

/// Compiles a module of textual LLVM IR.
///
/// ```
/// let error = gcnc::compile("define void @f() { br label %nowhere }", &gcnc::Options::default()).unwrap_err();
/// assert!(error.to_string().contains("<input>:1:29"));
/// ```
pub fn compile(ir: &str, options: &Options) -> Result<Output, Error> {
    let (module, target) = options.0.read(source_file(ir)).map_err(|error| Error::new(error, ir))?;
    let compiled = pipeline::compile(module, &target, &options.0).map_err(|error| Error::new(error, ir))?;
    Ok(Output { bytes: compiled.bytes, report: compiled.report, warnings: target.warnings })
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
    let explain = |error| RunError(Error::new(error, ir).0);
    let flags = options.0.for_running();
    let (module, target) = flags.read(source_file(ir)).map_err(explain)?;
    let compiled = pipeline::compile(module.clone(), &target, &flags).map_err(explain)?;

    let outcome = Program::load(&compiled.bytes)?.run(launch)?;
    run::compare(&module, &target, launch, &outcome, ulps)?;
    Ok(outcome)
}
