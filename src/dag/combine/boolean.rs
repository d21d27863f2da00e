//! Compares, selects and the logic of booleans.

use crate::dag::graph::Dag;
use crate::dag::inst::Operand;
use crate::dag::node::{Node, Op, Shape, Unit};
use crate::ir::Sign;
use crate::isa::{Condition, Number};
use crate::mir;

bitflags::bitflags! {
    /// The ways in which two numbers can compare. A [`Condition`] is the set of those for which it holds.
    #[derive(Clone, Copy)]
    struct Outcomes: u8 {
        const LESS = 1;
        const EQUAL = 2;
        const GREATER = 4;
        const UNORDERED = 8;
    }
}

impl Outcomes {
    fn of(condition: Condition) -> Outcomes {
        Outcomes::from_bits_retain(condition as u8)
    }

    /// All that numbers of one type can give.
    fn all_for(number: Number) -> Outcomes {
        match number {
            Number::F16 | Number::F32 | Number::F64 => Outcomes::all(),
            _ => Outcomes::all() - Outcomes::UNORDERED,
        }
    }

    fn condition(self) -> Condition {
        let has = |outcome| self.contains(outcome);
        Condition::from_outcomes(has(Self::LESS), has(Self::EQUAL), has(Self::GREATER), has(Self::UNORDERED))
    }
}

/// The condition that gives the same result with the operands exchanged.
pub(super) fn swapped(condition: Condition) -> Condition {
    let before = Outcomes::of(condition);
    let mut after = before;
    after.set(Outcomes::LESS, before.contains(Outcomes::GREATER));
    after.set(Outcomes::GREATER, before.contains(Outcomes::LESS));
    after.condition()
}

/// The condition that gives the opposite result.
pub(super) fn inverted(condition: Condition, number: Number) -> Condition {
    (Outcomes::of(condition) ^ Outcomes::all_for(number)).condition()
}

/// Whether a condition on integers is `==` or `!=`.
pub fn is_equality(condition: Condition) -> bool {
    matches!(condition, Condition::Eq | Condition::Lg)
}

impl Dag<'_> {
    /// Matches `!x`, which is `x ^ true`, and gives `x`.
    pub fn as_not(&self, node: Node) -> Option<Node> {
        let [value, other] = self.matching(node, Op::Xor)?;
        if self.as_bool(other)? { Some(value) } else { None }
    }

    pub fn not(&mut self, node: Node) -> Node {
        let all = self.boolean(true);
        self.boolean_logic(Op::Xor, node, all)
    }

    pub(super) fn boolean_logic(&mut self, op: Op, a: Node, b: Node) -> Node {
        let [a, b] = self.const_last(a, b);
        match (op, self.as_bool(b)) {
            // a & true, a | false, a ^ false  =>  a
            (Op::And, Some(true)) | (Op::Or | Op::Xor, Some(false)) => return a,
            // a & false  =>  false, and a | true  =>  true
            (Op::And | Op::Or, Some(_)) => return b,
            // a ^ a  =>  false
            (Op::Xor, _) if a == b => return self.boolean(false),
            // a & a, a | a  =>  a
            _ if a == b => return a,
            (Op::Xor, Some(true)) => {
                if let Some(inverse) = self.free_inverse(a) {
                    return inverse;
                }
            }
            (Op::And | Op::Or, None) => {
                if let Some(merged) = self.merge_range_check(op, a, b) {
                    return merged;
                }
            }
            _ => {}
        }
        self.intern(op, &[a, b], Shape::Bool, self.unit_of(&[a, b]))
    }

    /// The negation of a boolean, where that costs no instruction.
    fn free_inverse(&mut self, node: Node) -> Option<Node> {
        match self.op(node) {
            Op::Bool(value) => Some(self.boolean(!value)),
            // !(a < b)  =>  a >= b
            // Comparing again in another block would keep the operands alive, but a scalar compare is redone anyway.
            Op::Compare(condition, number) if self.is_local(node) || !self.is_vector(node) => {
                let [a, b] = self.first_args(node);
                Some(self.compare(inverted(condition, number), number, a, b))
            }
            // !!x  =>  x
            _ => self.as_not(node),
        }
    }

    /// Compares two dwords or two pairs.
    pub fn compare(&mut self, condition: Condition, number: Number, a: Node, b: Node) -> Node {
        // c < x  =>  x > c
        if self.is_const(a) && !self.is_const(b) {
            return self.compare(swapped(condition), number, b, a);
        }
        // The result is constant if the condition holds for none of the possible outcomes, or for all.
        let possible = self.possible_outcomes(number, a, b);
        if !Outcomes::of(condition).intersects(possible) {
            return self.boolean(false);
        }
        if Outcomes::of(condition).contains(possible) {
            return self.boolean(true);
        }

        if let Some(carry) = self.compare_as_carry(condition, number, a, b) {
            return carry;
        }
        if let Some(holds) = self.compare_of_ballot(condition, number, a, b) {
            return holds;
        }
        let simpler = match number {
            Number::I32 | Number::U32 => self.compare_of_select(condition, number, a, b),
            Number::I64 => self.narrow_compare(condition, Sign::Signed, a, b),
            Number::U64 => self.narrow_compare(condition, Sign::Unsigned, a, b),
            _ => None,
        };
        if let Some(simpler) = simpler {
            return simpler;
        }

        let has_scalar_form = match number {
            Number::I32 | Number::U32 => true,
            Number::I64 | Number::U64 => is_equality(condition) && self.has_scalar_equal64(),
            _ => false,
        };
        let unit = if has_scalar_form { self.unit_of(&[a, b]) } else { Unit::Vector };
        self.intern(Op::Compare(condition, number), &[a, b], Shape::Bool, unit)
    }

    /// An unsigned compare that only tests whether a sum or a difference of the vector unit has wrapped.
    fn compare_as_carry(&mut self, condition: Condition, number: Number, a: Node, b: Node) -> Option<Node> {
        let [add, sub] = match number {
            Number::U32 => [Op::Add, Op::Sub],
            Number::U64 => [Op::Add64, Op::Sub64],
            _ => return None,
        };
        let [lesser, greater] = match condition {
            Condition::Lt | Condition::Ge => [a, b],
            Condition::Gt | Condition::Le => [b, a],
            _ => return None,
        };
        let wrapped = if self.matching::<2>(lesser, add).is_some_and(|terms| terms.contains(&greater)) {
            // x + y < x, x + y < y  =>  carry(x + y)
            lesser
        } else if self.matching(greater, sub).is_some_and(|[minuend, _]| minuend == lesser) {
            // x < x - y  =>  borrow(x - y)
            greater
        } else {
            return None;
        };
        // A carry from another block would hold a lane mask all the way here.
        if !self.is_vector(wrapped) || !self.is_local(wrapped) {
            return None;
        }
        let carry = self.carry_out(wrapped);
        Some(if matches!(condition, Condition::Lt | Condition::Gt) { carry } else { self.not(carry) })
    }

    /// `ballot(x) != 0  =>  any(x)`. That depends on exec, so it is a node of its own, in the block of the ballot.
    fn compare_of_ballot(&mut self, condition: Condition, number: Number, a: Node, b: Node) -> Option<Node> {
        let is_whole = matches!(number, Number::I32 | Number::U32 | Number::I64 | Number::U64);
        if !is_whole || !is_equality(condition) || self.as_bits(b) != Some(0) || !self.is_local(a) {
            return None;
        }
        let holds = self.as_ballot(a).filter(|&holds| self.is_vector(holds))?;
        let any = self.fresh(Op::ToScalar, &[holds], Shape::Bool, Unit::Scalar);
        Some(if condition == Condition::Lg { any } else { self.not(any) })
    }

    /// Matches `x & exec` for a boolean `x`, and gives that.
    fn as_ballot(&self, node: Node) -> Option<Node> {
        let (Op::Temporary, &[maker]) = (self.op(node), self.args(node)) else { return None };
        let Op::Machine(id) = self.op(maker) else { return None };
        let inst = &self.insts[id];
        let &[Operand::Value(holds), Operand::Physical(mask)] = self.sources(inst) else { return None };
        let wave = self.wave();
        let is_ballot = inst.op == mir::Op::Machine(wave.and) && mask == wave.exec && self[holds].shape == Shape::Bool;
        is_ballot.then_some(holds)
    }

    /// Compares a dword with a constant, both unsigned.
    pub fn compare_const(&mut self, condition: Condition, value: Node, constant: u32) -> Node {
        let constant = self.int(constant);
        self.compare(condition, Number::U32, value, constant)
    }

    /// `(value & mask) != 0`
    pub fn test_bits(&mut self, value: Node, mask: u32) -> Node {
        let bits = self.and_const(value, mask);
        self.compare_const(Condition::Lg, bits, 0)
    }

    /// The outcomes of a compare that known bits do not rule out.
    fn possible_outcomes(&self, number: Number, a: Node, b: Node) -> Outcomes {
        let x = self.known(a);
        let y = self.known(b);
        let [is_less, is_greater] = match number {
            Number::F16 | Number::F32 | Number::F64 => return Outcomes::all_for(number),
            _ if a == b => return Outcomes::EQUAL,
            // Known bits describe the whole dword, and not its low half.
            Number::I16 | Number::U16 => return Outcomes::all_for(number),
            Number::I32 | Number::I64 => [x.signed_less(y), y.signed_less(x)],
            Number::U32 | Number::U64 => [x.unsigned_less(y), y.unsigned_less(x)],
        };
        let differ = is_less == Some(true) || is_greater == Some(true) || x.equals(y) == Some(false);

        let mut possible = Outcomes::empty();
        possible.set(Outcomes::LESS, is_less != Some(false));
        possible.set(Outcomes::EQUAL, !differ);
        possible.set(Outcomes::GREATER, is_greater != Some(false));
        possible
    }

    /// `(test ? c1 : c2) < c3  =>  test ? c1 < c3 : c2 < c3`, which folds to `test`, `!test` or a constant.
    fn compare_of_select(&mut self, condition: Condition, number: Number, a: Node, b: Node) -> Option<Node> {
        let [test, yes, no] = self.matching(a, Op::Select)?;
        if [b, yes, no].iter().any(|&node| self.as_const(node).is_none()) {
            return None;
        }
        let yes = self.compare(condition, number, yes, b);
        let no = self.compare(condition, number, no, b);
        Some(self.select(test, yes, no))
    }

    pub fn select(&mut self, test: Node, yes: Node, no: Node) -> Node {
        if let Some(value) = self.as_bool(test) {
            return if value { yes } else { no };
        }
        // test ? x : x, test ? x : undef, test ? undef : x  =>  x
        if yes == no || self.is_undef(no) {
            return yes;
        }
        if self.is_undef(yes) {
            return no;
        }
        // !t ? a : b  =>  t ? b : a
        if let Some(inverse) = self.as_not(test) {
            return self.select(inverse, no, yes);
        }

        match self[yes].shape {
            Shape::Bool => self.select_booleans(test, yes, no),
            Shape::PAIR => {
                let [yes_low, yes_high] = self.low_high(yes);
                let [no_low, no_high] = self.low_high(no);
                let low = self.select(test, yes_low, no_low);
                let high = self.select(test, yes_high, no_high);
                self.pair(low, high)
            }
            _ => self.dword_op(Op::Select, &[test, yes, no]),
        }
    }

    fn select_booleans(&mut self, test: Node, yes: Node, no: Node) -> Node {
        let inverse = self.not(test);

        // t ? true : b  =>  t | b
        if self.as_bool(yes) == Some(true) {
            return self.or(test, no);
        }
        // t ? a : true  =>  !t | a
        if self.as_bool(no) == Some(true) {
            return self.or(inverse, yes);
        }
        // t ? a : b  =>  (t & a) | (!t & b)
        let yes = self.and(test, yes);
        let no = self.and(inverse, no);
        self.or(yes, no)
    }

    /// `test ? if_true : 0`
    pub fn bool_to_int(&mut self, test: Node, if_true: u32) -> Node {
        let yes = self.int(if_true);
        let no = self.int(0);
        self.select(test, yes, no)
    }
}
