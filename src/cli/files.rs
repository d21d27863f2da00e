//! Reads and writes the files that commands name. The path `-` is standard input or output.

use super::{Failure, Result, note};
use crate::diag::{self, SourceFile, Sources, Span};
use crate::ir::{self, link::Members};
use crate::limits;
use crate::options::Flags;
use crate::pipeline::{Compiled, Job};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

pub fn is_standard_stream(path: &Path) -> bool {
    path == "-"
}

/// A file's contents, and its name for messages.
pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    pub fn read(path: &Path) -> Result<Input> {
        let name = if is_standard_stream(path) { "<stdin>".into() } else { path.display().to_string() };
        // One byte more shows that a file is past the limit.
        let bytes = read_at_most(path, limits::FILE_SIZE.most + 1);
        let bytes = bytes.map_err(|error| Failure::new(format!("cannot read {name}: {error}")))?;

        let input = Input { name, bytes };
        limits::FILE_SIZE.check(input.bytes.len() as u64, Span::NONE).map_err(|error| input.refuse(error))?;
        Ok(input)
    }

    pub fn text(&self) -> Result<&str> {
        ir::decode(&self.bytes).map_err(|error| self.refuse(error))
    }

    pub fn source_file(&self) -> Result<SourceFile<'_>> {
        Ok(Sources::default().add(&self.name, self.text()?))
    }

    /// An error about the file as a whole.
    pub fn refuse(&self, error: impl std::fmt::Display) -> Failure {
        Failure::new(format!("{}: {error}", self.name))
    }

    /// An error, with the line of this file that it is about.
    pub fn explain(&self, error: diag::Error) -> Failure {
        let text = String::from_utf8_lossy(&self.bytes);
        let mut sources = Sources::default();
        sources.add(&self.name, &text);
        Failure::Message(sources.render(&error))
    }
}

pub fn read_all(paths: &[PathBuf]) -> Result<Vec<Input>> {
    paths.iter().map(|path| Input::read(path)).collect()
}

/// The compilation of these files as one program.
pub fn job<'a>(inputs: &'a [Input], flags: &'a Flags) -> Result<Job<'a>> {
    let mut job = Job::new(flags);
    for input in inputs {
        job.add(&input.name, &input.bytes, Members::Needed)?;
    }
    Ok(job)
}

/// Compiles, and prints the warnings.
pub fn compile(job: &Job) -> Result<Compiled> {
    let compiled = job.compile()?;
    compiled.warnings.iter().for_each(|warning| note(warning));
    Ok(compiled)
}

fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![];
    if is_standard_stream(path) {
        io::stdin().take(limit).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        bytes.reserve_exact(file.metadata()?.len().min(limit) as usize);
        file.take(limit).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

fn write_failure(name: impl std::fmt::Display, error: io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::new(format!("cannot write {name}: {error}")),
    }
}

pub fn print(bytes: impl AsRef<[u8]>) -> Result {
    let mut out = io::stdout().lock();
    out.write_all(bytes.as_ref()).and_then(|()| out.flush()).map_err(|error| write_failure("to standard output", error))
}

/// Writes a file, so that one that exists is either replaced whole or left untouched.
pub fn write(path: &Path, bytes: &[u8]) -> Result {
    if is_standard_stream(path) {
        return print(bytes);
    }
    let written = match fs::symlink_metadata(path) {
        Ok(old) if old.is_file() => replace(path, bytes, old.permissions()),
        // A device, a pipe or a link must stay what it is.
        Ok(_) => fs::write(path, bytes),
        Err(_) => create(path, bytes),
    };
    written.map_err(|error| write_failure(path.display(), error))
}

/// A failure leaves no partial file behind.
fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = fs::write(path, bytes);
    if written.is_err() {
        fs::remove_file(path).ok();
    }
    written
}

fn replace(path: &Path, bytes: &[u8], permissions: fs::Permissions) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    file.as_file().set_permissions(permissions)?;
    file.as_file_mut().write_all(bytes)?;
    // A rename over a file makes ext4 write the new one out at once, which takes a tenth of a small kernel's time.
    fs::remove_file(path)?;
    file.persist(path)?;
    Ok(())
}
