//! Generates the code that the crate includes.

mod isa;

fn main() {
    isa::generate();

    // Relocating the instruction tables would be a third of the command's start-up time.
    let target = std::env::var("TARGET").expect("cargo sets TARGET");
    if target.ends_with("-linux-gnu") && std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }

    // lalrpop compares the grammar's hash with that in its last output, and so runs only after a change.
    println!("cargo::rerun-if-changed=src/ir/read/grammar.lalrpop");
    let out_dir = std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let mut parser = lalrpop::Configuration::new();
    parser.set_in_dir("src/ir/read").set_out_dir(out_dir).process().expect("the grammar is valid");
}
