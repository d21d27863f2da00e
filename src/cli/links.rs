//! `gcnc links`: makes the links through which compiler drivers find gcnc as their linker.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Failure, Result};

/// clang runs the first for HIP, and the second for OpenCL. rustc takes the second.
const NAMES: [&str; 2] = ["lld", "ld.lld"];

/// Make the links through which clang and rustc use gcnc as their linker
#[derive(clap::Parser)]
#[command(name = "links", bin_name = "gcnc links")]
pub struct Links {
    /// Where to put `lld` and `ld.lld`: a folder for clang's -B, not one on the PATH
    folder: PathBuf,
}

pub fn main(Links { folder }: Links) -> Result {
    let failure = |path: &Path, error: io::Error| Failure::new(format!("cannot make {}: {error}", path.display()));
    let gcnc = std::env::current_exe().map_err(|error| failure(&folder, error))?;
    fs::create_dir_all(&folder).map_err(|error| failure(&folder, error))?;
    for link in NAMES.map(|name| folder.join(name)) {
        make_link(&gcnc, &link).map_err(|error| failure(&link, error))?;
    }
    Ok(())
}

/// Replaces a link to any gcnc, but no other file: that may be the real linker.
fn make_link(gcnc: &Path, link: &Path) -> io::Result<()> {
    if fs::read_link(link).is_ok_and(|old| old.file_name() == gcnc.file_name()) {
        fs::remove_file(link)?;
    }
    #[cfg(unix)]
    return std::os::unix::fs::symlink(gcnc, link);
    #[cfg(not(unix))]
    return fs::hard_link(gcnc, link.with_added_extension(std::env::consts::EXE_EXTENSION));
}
