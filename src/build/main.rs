//! Generates the code that the crate includes.

mod isa;

fn main() {
    isa::generate();
}
