//! Links the command so that it starts quickly, in each way that the system allows. The dynamic loader would take a
//! third of a small kernel's compile time, and `crt-static` would rule out the shared library.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

pub fn configure(out_dir: &Path) {
    if !setting("TARGET").ends_with("-linux-gnu") || setting("PROFILE") != "release" {
        return;
    }
    // The linker finds these scripts before the shared libraries that Rust's standard library names.
    for name in ["libc.so", "libm.so", "libgcc_s.so"] {
        let script = "GROUP(-l:libc.a -l:libm.a -l:libgcc_eh.a -l:libgcc.a)";
        fs::write(out_dir.join(name), script).expect("OUT_DIR is writable");
    }
    let scripts = format!("-L{}", out_dir.display());
    // Linux caches a file that was written through a mapping in huge pages. One fault maps such a page, if it lies
    // within one segment and its address is aligned as its offset is.
    let huge_pages = ["-Wl,--mmap-output-file,--no-rosegment,-z,max-page-size=0x200000"];
    let ways: [&[&str]; 3] = [&["-no-pie"], &["-no-pie", "-static", &scripts], &huge_pages];
    for arg in ways.into_iter().filter(|args| links(args, out_dir)).flatten() {
        println!("cargo::rustc-link-arg-bins={arg}");
    }
}

fn setting(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

/// Whether an empty program links with these arguments.
fn links(args: &[&str], out_dir: &Path) -> bool {
    fs::write(out_dir.join("probe.rs"), "fn main() {}").expect("OUT_DIR is writable");
    let mut rustc = Command::new(setting("RUSTC"));
    rustc.current_dir(out_dir).args(["probe.rs", "--target", &setting("TARGET")]).stderr(Stdio::null());
    rustc.args(setting("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(args.iter().map(|arg| format!("-Clink-arg={arg}"))).status().is_ok_and(|status| status.success())
}
