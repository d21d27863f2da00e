//! What a compare instruction tests.

use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Compare {
    pub condition: Condition,
    pub number: Number,
}

/// How a compare reads its sources.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    F16,
    F32,
    F64,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
}

/// The hardware's conditions, under its names.
///
/// A condition's number is the set of outcomes for which it holds: 1 for less, 2 for equal, 4 for greater and 8 for
/// unordered. Integers have the first eight, with `Lg` for "not equal" and `O` for "true".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    F,
    Lt,
    Eq,
    Le,
    Gt,
    Lg,
    Ge,
    O,
    U,
    Nge,
    Nlg,
    Ngt,
    Nle,
    Neq,
    Nlt,
    Tru,
}

impl Condition {
    /// The condition with this truth table.
    pub const fn from_outcomes(less: bool, equal: bool, greater: bool, unordered: bool) -> Condition {
        use Condition::*;
        let number = less as usize | (equal as usize) << 1 | (greater as usize) << 2 | (unordered as usize) << 3;
        [F, Lt, Eq, Le, Gt, Lg, Ge, O, U, Nge, Nlg, Ngt, Nle, Neq, Nlt, Tru][number]
    }

    /// An outcome of `None` is "unordered".
    pub const fn holds(self, outcome: Option<Ordering>) -> bool {
        let bit = match outcome {
            Some(Ordering::Less) => 1,
            Some(Ordering::Equal) => 2,
            Some(Ordering::Greater) => 4,
            None => 8,
        };
        self as u8 & bit != 0
    }
}
