//! Turns the tables in `isa/` into the Rust that `src/isa` includes. A mistake in a table fails the build.

mod instructions;
mod operands;
mod processors;
mod rows;

use std::path::PathBuf;
use std::{env, fs};

pub fn generate() {
    println!("cargo::rerun-if-changed=isa");
    let read = |path| fs::read_to_string(path).expect("the table is readable");
    let rust = translate(&read("isa/processors.txt"), &read("isa/instructions.txt"));

    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out_dir.join("processors.rs"), rust.processors).expect("OUT_DIR is writable");
    fs::write(out_dir.join("instructions.rs"), rust.instructions).expect("OUT_DIR is writable");
}

/// The Rust source for each table.
pub struct Generated {
    pub processors: String,
    pub instructions: String,
}

pub fn translate(processor_table: &str, instruction_table: &str) -> Generated {
    let processors = processors::parse(processor_table);
    let rows = rows::parse(instruction_table, &processors.generations);
    Generated { processors: processors.to_rust(), instructions: instructions::to_rust(&rows, &processors.generations) }
}

/// The lines that are neither blank nor comments.
fn lines(table: &str) -> impl Iterator<Item = &str> {
    table.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'))
}

fn capitalized(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}
