//! The kinds of statement. Each appends instructions, and offers the values that later statements may use.
//!
//! A statement must be well defined whatever its operands are: it guards them, so that no value that it offers is
//! poison, or one of several that the IR allows. To add a kind, write a function and name it in its file's list.

mod addressing;
mod assembly;
mod atomic;
mod buffer;
mod control;
mod facts;
mod float;
mod float_modes;
mod integer;
mod masked;
mod memory;
mod poison;
mod rounding;
mod scheduling;
mod shape;
mod wave;

use super::constants::pick;
use super::generator::Generator;
use fastrand::Rng;

pub use control::MAX_DEPTH;
pub use memory::SMALL_ARRAYS;

pub type Statement = fn(&mut Generator);

struct Family {
    lists: &'static [&'static [Statement]],
    /// Each kind in the lists gets one of these.
    weights: [usize; 4],
}

const FAMILIES: [Family; 4] = [
    Family { lists: &[integer::STATEMENTS, float::STATEMENTS, shape::STATEMENTS], weights: [0, 0, 1, 4] },
    Family {
        lists: &[
            memory::STATEMENTS,
            addressing::STATEMENTS,
            masked::STATEMENTS,
            atomic::STATEMENTS,
            buffer::STATEMENTS,
            wave::STATEMENTS,
        ],
        weights: [0, 0, 1, 3],
    },
    Family { lists: &[control::STATEMENTS], weights: [0, 1, 2, 3] },
    Family {
        lists: &[
            facts::STATEMENTS,
            poison::STATEMENTS,
            assembly::STATEMENTS,
            float_modes::STATEMENTS,
            rounding::STATEMENTS,
            scheduling::STATEMENTS,
        ],
        weights: [0, 0, 1, 2],
    },
];

/// Some kinds of statement, each as often as its random weight.
pub fn random_mix(rng: &mut Rng) -> Vec<Statement> {
    let mut mix: Vec<Statement> = vec![integer::arithmetic];
    for family in FAMILIES {
        let scale = pick(rng, &[0, 1, 1, 1, 1, 3]);
        for statement in family.lists.concat() {
            mix.extend(std::iter::repeat_n(statement, scale * pick(rng, &family.weights)));
        }
    }
    mix
}
