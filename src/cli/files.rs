//! Reads and writes the files that commands name. The path `-` is standard input or output.

use super::{Failure, Result};
use crate::{diag, ir, limits};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

/// A file's contents, and its name for messages.
pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    /// Reads no more than it takes to see that a file is past the limit.
    pub fn read(path: &Path) -> Result<Input> {
        let is_stdin = path == "-";
        let mut input =
            Input { name: if is_stdin { "<stdin>".into() } else { path.display().to_string() }, bytes: vec![] };
        let most = limits::FILE_SIZE.most + 1;
        let length = if is_stdin {
            io::stdin().take(most).read_to_end(&mut input.bytes)
        } else {
            File::open(path).and_then(|file| {
                input.bytes.reserve_exact(file.metadata()?.len().min(most) as usize);
                file.take(most).read_to_end(&mut input.bytes)
            })
        };
        let length = length.map_err(|error| Failure::new(format!("cannot read {}: {error}", input.name)))?;
        limits::FILE_SIZE.check(length as u64, diag::Span::NONE).map_err(|error| input.refuse(error))?;
        Ok(input)
    }

    pub fn text(&self) -> Result<&str> {
        ir::decode(&self.bytes).map_err(|error| self.refuse(error))
    }

    fn refuse(&self, error: diag::Error) -> Failure {
        Failure::new(format!("{}: {error}", self.name))
    }

    /// An error, with the line of this file that it is about.
    pub fn explain(&self, error: diag::Error) -> Failure {
        Failure::Message(error.render(&self.name, &String::from_utf8_lossy(&self.bytes)))
    }
}

fn failure(name: impl std::fmt::Display, error: io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::new(format!("cannot write {name}: {error}")),
    }
}

pub fn print(bytes: impl AsRef<[u8]>) -> Result {
    let mut out = io::stdout().lock();
    out.write_all(bytes.as_ref()).and_then(|()| out.flush()).map_err(|error| failure("to standard output", error))
}

/// Writes a file, so that one that exists is either replaced whole or left untouched.
pub fn write(path: &Path, bytes: &[u8]) -> Result {
    if path == "-" {
        return print(bytes);
    }
    let written = match fs::symlink_metadata(path) {
        Ok(old) if old.is_file() => replace(path, bytes, old.permissions()),
        // A device, a pipe or a link must stay what it is.
        Ok(_) => fs::write(path, bytes),
        Err(_) => fs::write(path, bytes).inspect_err(|_| drop(fs::remove_file(path))),
    };
    written.map_err(|error| failure(path.display(), error))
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
