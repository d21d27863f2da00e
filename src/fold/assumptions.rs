//! The known bits that `llvm.assume` gives, and where in a function they hold.
//!
//! An assumption holds wherever it dominates. It also holds earlier in its own block, back to the last instruction that
//! might not hand control on, such as a call or a trap: from there the assumption is sure to be reached.

use rustc_hash::FxHashMap;

use super::KnownBits;
use crate::graph::Dominators;
use crate::ir::{Block, Body, Effects, IntPredicate, Intrinsic, Op, Value, low_mask};

/// The most assumptions about one value that a query reads.
const MAX_FACTS: usize = 4;

/// A stretch of a block that control is sure to run through to its end, once it has entered.
#[derive(Clone, Copy)]
struct Stretch {
    block: Block,
    /// How many instructions before it in the block might not hand control on.
    index: u32,
}

struct Fact {
    stretch: Stretch,
    known: KnownBits,
}

pub struct Assumptions {
    facts: FxHashMap<Value, Vec<Fact>>,
    /// The stretch of each instruction.
    stretches: FxHashMap<Value, Stretch>,
    dominators: Dominators<Block>,
}

impl Assumptions {
    /// A function's assumptions, if it has any.
    pub fn of(body: &Body) -> Option<Assumptions> {
        const ASSUME: Op = Op::Intrinsic(Intrinsic::Assume);
        if !body.insts().any(|inst| body.op(inst) == ASSUME) {
            return None;
        }
        let dominators = Dominators::new(&body.cfg());
        let mut assumptions = Assumptions { facts: FxHashMap::default(), stretches: FxHashMap::default(), dominators };
        for (block, data) in &body.blocks {
            let mut stretch = Stretch { block, index: 0 };
            for &inst in &data.insts {
                assumptions.stretches.insert(inst, stretch);
                if body.op(inst) == ASSUME {
                    assumptions.assume(body, body.operand(inst, 0), stretch);
                } else if body.op(inst).effects().contains(Effects::KEEP) {
                    stretch.index += 1;
                }
            }
        }
        Some(assumptions)
    }

    fn assume(&mut self, body: &Body, condition: Value, stretch: Stretch) {
        // assume(a & b)  =>  assume(a), assume(b)
        let conditions = if body.op(condition) == Op::And { body.operands(condition) } else { &[condition] };
        for &condition in conditions {
            if let Some((value, known)) = implied_by(body, condition) {
                self.facts.entry(value).or_default().push(Fact { stretch, known });
            }
        }
    }

    /// The assumptions as an instruction sees them. One that was made after them sees none.
    pub fn at(&self, inst: Value) -> Option<AssumptionsAt<'_>> {
        Some(AssumptionsAt { all: self, stretch: *self.stretches.get(&inst)? })
    }
}

#[derive(Clone, Copy)]
pub struct AssumptionsAt<'a> {
    all: &'a Assumptions,
    stretch: Stretch,
}

impl AssumptionsAt<'_> {
    /// Adds what is assumed of a value to what is known of it.
    pub fn refine(self, value: Value, mut known: KnownBits) -> KnownBits {
        let Some(facts) = self.all.facts.get(&value) else { return known };
        for fact in facts.iter().take(MAX_FACTS) {
            if self.holds(fact) {
                known = known.refine(fact.known);
            }
        }
        known
    }

    fn holds(self, fact: &Fact) -> bool {
        if fact.stretch.block == self.stretch.block {
            return fact.stretch.index <= self.stretch.index;
        }
        self.all.dominators.dominates(fact.stretch.block, self.stretch.block)
    }
}

/// The value that a true comparison with a constant tells of, and what it tells.
fn implied_by(body: &Body, condition: Value) -> Option<(Value, KnownBits)> {
    let Op::ICmp(predicate) = body.op(condition) else { return None };
    let [value, bound] = body.first_operands(condition);
    let width = body.ty(value).bits();
    if width > 64 {
        return None;
    }
    let unsigned = body.int(bound)? as u64;
    let signed = body.signed_int(bound)?;
    let non_negative = KnownBits::at_most(low_mask(width - 1) as u64, width);
    let known = match predicate {
        // (x & mask) == c  gives the bits of x under the mask.
        IntPredicate::Eq if body.op(value) == Op::And => {
            let [masked, mask] = body.first_operands(value);
            let mask = body.int(mask)? as u64;
            return Some((masked, KnownBits { zeros: mask & !unsigned, ones: mask & unsigned, width }));
        }
        IntPredicate::Eq => KnownBits::constant(unsigned, width),
        IntPredicate::Ult => KnownBits::at_most(unsigned.checked_sub(1)?, width),
        IntPredicate::Ule => KnownBits::at_most(unsigned, width),
        IntPredicate::Sgt if signed >= -1 => non_negative,
        IntPredicate::Sge if signed >= 0 => non_negative,
        _ => return None,
    };
    Some((value, known))
}
