//! The build script: generates the tables of the instruction set, and the parser of textual IR.

mod isa;

use std::path::PathBuf;

const GRAMMAR_DIR: &str = "src/ir/text";

fn main() {
    isa::generate();
    generate_parser();
}

/// lalrpop compares the grammar's hash with that in its last output, and so does its work only after a change.
fn generate_parser() {
    println!("cargo::rerun-if-changed={GRAMMAR_DIR}/grammar.lalrpop");
    let out_dir = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let mut lalrpop = lalrpop::Configuration::new();
    lalrpop.set_in_dir(GRAMMAR_DIR).set_out_dir(out_dir).process().expect("the grammar is valid");
}
