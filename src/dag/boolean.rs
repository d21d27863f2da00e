//! Compares, selects and the logic of booleans, folded as they are made.

use super::node::{Dag, Kind, Node, Op, Unit};
use crate::isa::{Condition, Number};

const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;
const UNORDERED: u8 = 8;

fn condition(outcomes: u8) -> Condition {
    let has = |outcome| outcomes & outcome != 0;
    Condition::from_outcomes(has(LESS), has(EQUAL), has(GREATER), has(UNORDERED))
}

fn outcomes(number: Number) -> u8 {
    LESS | EQUAL | GREATER | if matches!(number, Number::F16 | Number::F32 | Number::F64) { UNORDERED } else { 0 }
}

/// The condition that gives the same result with the operands exchanged.
pub fn swapped(holds: Condition) -> Condition {
    let holds = holds as u8;
    condition(holds & (EQUAL | UNORDERED) | (holds & LESS) << 2 | (holds & GREATER) >> 2)
}

pub fn is_equality(holds: Condition) -> bool {
    matches!(holds, Condition::Eq | Condition::Lg)
}

impl Dag<'_> {
    pub fn as_truth(&self, node: Node) -> Option<bool> {
        if let Op::Truth(truth) = self.op(node) { Some(truth) } else { None }
    }

    /// The boolean of which a node is the negation.
    pub fn negation(&self, node: Node) -> Option<Node> {
        self.matching(node, Op::Xor).filter(|&[_, truth]| self.as_truth(truth) == Some(true)).map(|[value, _]| value)
    }

    pub fn not(&mut self, node: Node) -> Node {
        let truth = self.truth(true);
        self.logic(Op::Xor, node, truth)
    }

    pub(super) fn logic(&mut self, op: Op, a: Node, b: Node) -> Node {
        let (a, b) = self.const_last(a, b);
        match (op, self.as_truth(b)) {
            (Op::And, Some(true)) | (Op::Or | Op::Xor, Some(false)) => return a,
            (Op::And | Op::Or, Some(_)) => return b,
            _ if a == b => return if op == Op::Xor { self.truth(false) } else { a },
            (Op::Xor, Some(true)) => {
                if let Some(inverse) = self.inverse(a) {
                    return inverse;
                }
            }
            _ => {}
        }
        self.intern(op, &[a, b], Kind::Bool, self.unit_of(&[a, b]))
    }

    /// The negation of a boolean, where that costs no instruction.
    fn inverse(&mut self, node: Node) -> Option<Node> {
        match self.op(node) {
            Op::Truth(truth) => Some(self.truth(!truth)),
            // Comparing again in another block would keep the operands alive, but a scalar compare is redone anyway.
            Op::Compare(holds, number) if self[node].block == self.block || !self.is_vector(node) => Some(
                self.compare(condition(holds as u8 ^ outcomes(number)), number, self.arg(node, 0), self.arg(node, 1)),
            ),
            _ => self.negation(node),
        }
    }

    /// Compares two dwords or two pairs.
    pub fn compare(&mut self, holds: Condition, number: Number, a: Node, b: Node) -> Node {
        if self[a].unit == Unit::Const && self[b].unit != Unit::Const {
            return self.compare(swapped(holds), number, b, a);
        }
        let possible = self.possible_outcomes(number, a, b);
        if possible & holds as u8 == 0 || possible & !(holds as u8) == 0 {
            return self.truth(possible & holds as u8 != 0);
        }
        let unit = match number {
            Number::I32 | Number::U32 => {
                if let Some(simpler) = self.compare_of_select(holds, number, a, b) {
                    return simpler;
                }
                self.unit_of(&[a, b])
            }
            Number::I64 | Number::U64 => match self.narrow_compare(holds, number == Number::I64, a, b) {
                Some(narrow) => return narrow,
                None if is_equality(holds) && self.has_scalar_equal64() => self.unit_of(&[a, b]),
                None => Unit::Vector,
            },
            _ => Unit::Vector,
        };
        self.intern(Op::Compare(holds, number), &[a, b], Kind::Bool, unit)
    }

    pub fn compare_with(&mut self, holds: Condition, number: Number, a: Node, constant: u32) -> Node {
        let constant = self.int(constant);
        self.compare(holds, number, a, constant)
    }

    fn possible_outcomes(&self, number: Number, a: Node, b: Node) -> u8 {
        let (x, y) = (self.known(a), self.known(b));
        let (less, greater) = match number {
            Number::F16 | Number::F32 | Number::F64 => return outcomes(number),
            _ if a == b => return EQUAL,
            Number::I16 | Number::U16 => return outcomes(number),
            Number::I32 | Number::I64 => (x.signed_less(y), y.signed_less(x)),
            _ => (x.unsigned_less(y), y.unsigned_less(x)),
        };
        let unless_false = |known: Option<bool>, outcome: u8| if known == Some(false) { 0 } else { outcome };
        let equal = if less == Some(true) || greater == Some(true) { Some(false) } else { x.equals(y) };
        unless_false(less, LESS) | unless_false(equal, EQUAL) | unless_false(greater, GREATER)
    }

    /// A compare of a constant with a select that has a constant arm tests the select's own conditions.
    fn compare_of_select(&mut self, holds: Condition, number: Number, a: Node, b: Node) -> Option<Node> {
        let [test, yes, no] = self.matching(a, Op::Select)?;
        [b, yes, no].iter().all(|&node| self.as_const(node).is_some()).then(|| {
            let (yes, no) = (self.compare(holds, number, yes, b), self.compare(holds, number, no, b));
            self.select(test, yes, no)
        })
    }

    pub fn select(&mut self, test: Node, yes: Node, no: Node) -> Node {
        match self.as_truth(test) {
            Some(truth) => return if truth { yes } else { no },
            None if yes == no || self.op(no) == Op::Undef => return yes,
            None if self.op(yes) == Op::Undef => return no,
            None => {}
        }
        if let Some(inverse) = self.negation(test) {
            return self.select(inverse, no, yes);
        }
        match self[yes].kind {
            Kind::Bool => self.select_bool(test, yes, no),
            Kind::PAIR => {
                let ([yes_low, yes_high], [no_low, no_high]) = (self.halves(yes), self.halves(no));
                let (low, high) = (self.select(test, yes_low, no_low), self.select(test, yes_high, no_high));
                self.pair(low, high)
            }
            _ => self.plain(Op::Select, &[test, yes, no]),
        }
    }

    fn select_bool(&mut self, test: Node, yes: Node, no: Node) -> Node {
        let inverse = self.not(test);
        match (self.as_truth(yes), self.as_truth(no)) {
            (Some(true), _) => self.or(test, no),
            (_, Some(true)) => self.or(inverse, yes),
            _ => {
                let (yes, no) = (self.and(test, yes), self.and(inverse, no));
                self.or(yes, no)
            }
        }
    }

    /// A boolean as a dword: `if_true` or zero.
    pub fn bool_to_int(&mut self, test: Node, if_true: u32) -> Node {
        let (yes, no) = (self.int(if_true), self.int(0));
        self.select(test, yes, no)
    }

    /// The lowest bit of a dword.
    pub fn int_to_bool(&mut self, node: Node) -> Node {
        let bit = self.mask(node, 1);
        self.compare_with(Condition::Lg, Number::U32, bit, 0)
    }
}
