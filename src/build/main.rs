//! The build script: generates the tables of the instruction set, and the parser.

mod isa;

use std::path::PathBuf;

fn main() {
    isa::generate();

    let out_dir = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    // lalrpop compares the grammar's hash with that in its last output, and so runs only after a change.
    println!("cargo::rerun-if-changed=src/ir/read/grammar.lalrpop");
    let mut parser = lalrpop::Configuration::new();
    parser.set_in_dir("src/ir/read").set_out_dir(out_dir).process().expect("the grammar is valid");
}
