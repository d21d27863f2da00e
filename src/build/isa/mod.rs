//! Turns the tables in `isa/` into the statics that `src/isa` includes. A mistake in a table fails the build.

mod instructions;
mod processors;

use std::path::Path;
use std::{env, fs};

pub fn generate() {
    println!("cargo::rerun-if-changed=isa");
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let translate = |name: &str, to_rust: fn(&str) -> String| {
        let table = fs::read_to_string(format!("isa/{name}.txt")).expect("the table is readable");
        fs::write(Path::new(&out).join(format!("{name}.rs")), to_rust(&table)).expect("OUT_DIR is writable");
    };
    translate("instructions", instructions::to_rust);
    translate("processors", processors::to_rust);
}

/// The lines that are neither blank nor comments.
fn rows(table: &str) -> impl Iterator<Item = &str> {
    table.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'))
}
