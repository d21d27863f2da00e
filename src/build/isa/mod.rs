//! Turns the tables in `isa/` into the Rust that `src/isa` includes. A mistake in a table fails the build.

mod changes;
mod instructions;
mod operands;
mod processors;
mod rows;

use std::path::PathBuf;
use std::{env, fs};

pub fn generate() {
    println!("cargo::rerun-if-changed=isa");
    let read = |path| fs::read_to_string(path).expect("the table is readable");
    let changes_of = |generation: &str| fs::read_to_string(format!("isa/generations/{generation}.txt")).ok();
    let rust = translate(&read("isa/processors.txt"), &read("isa/instructions.txt"), changes_of);

    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out_dir.join("processors.rs"), rust.processors).expect("OUT_DIR is writable");
    fs::write(out_dir.join("instructions.rs"), rust.instructions).expect("OUT_DIR is writable");
}

/// The Rust source for each table.
pub struct Generated {
    pub processors: String,
    pub instructions: String,
}

/// `changes_of` gives the file of a generation that has one. The others come first, and are the table's columns.
pub fn translate(
    processor_table: &str,
    instruction_table: &str,
    changes_of: impl Fn(&str) -> Option<String>,
) -> Generated {
    let processors = processors::parse(processor_table);
    let generations = &processors.generations;
    let columns = generations.iter().take_while(|generation| changes_of(&generation.name).is_none()).count();

    let mut rows = rows::parse(instruction_table, &generations[..columns]);
    for generation in &generations[columns..] {
        let changes = changes_of(&generation.name).unwrap_or_else(|| panic!("{} has no file", generation.name));
        changes::add_generation(&mut rows, generation, &changes);
    }
    Generated { processors: processors.to_rust(), instructions: instructions::to_rust(&rows) }
}

/// The rows of a table of instructions, each with the format that it stands under.
fn lines_with_formats(table: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut format = "";
    lines(table).filter_map(move |line| match line.strip_prefix('[') {
        Some(header) => {
            format = header.trim_end_matches(']');
            None
        }
        None => Some((line, format)),
    })
}

/// The lines that are neither blank nor comments.
fn lines(table: &str) -> impl Iterator<Item = &str> {
    table.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'))
}

/// `sub_clamp` becomes `SubClamp`.
fn capitalized(word: &str) -> String {
    word.split('_').map(|part| part[..1].to_uppercase() + &part[1..]).collect()
}
