//! Links the command statically where the C library allows: the dynamic loader would take a third of a small kernel's
//! compile time. `crt-static` cannot do this, since it rules out the shared library.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// The shared libraries that Rust's standard library names.
const SHARED: [&str; 3] = ["libc.so", "libm.so", "libgcc_s.so"];

pub fn configure(out_dir: &Path) {
    let setting = |name| env::var(name).unwrap_or_default();
    let is_native = setting("TARGET") == setting("HOST") && setting("TARGET").ends_with("-linux-gnu");
    if !is_native || setting("PROFILE") != "release" {
        return;
    }
    println!("cargo::rustc-link-arg-bins=-no-pie");
    let archives: Option<Vec<String>> = ["libc.a", "libm.a", "libgcc_eh.a", "libgcc.a"].into_iter().map(find).collect();
    let Some(archives) = archives else { return };
    // The linker finds these scripts before the libraries that they are named for.
    for name in SHARED {
        fs::write(out_dir.join(name), format!("GROUP({})", archives.join(" "))).expect("OUT_DIR is writable");
    }
    println!("cargo::rustc-link-arg-bins=-static");
    println!("cargo::rustc-link-arg-bins=-L{}", out_dir.display());
}

/// An archive's path, in quotes.
fn find(archive: &str) -> Option<String> {
    let answer = Command::new("cc").arg(format!("-print-file-name={archive}")).output().ok()?;
    let path = str::from_utf8(&answer.stdout).ok()?.trim_end();
    Path::new(path).is_absolute().then(|| format!("\"{path}\""))
}
