//! Strength reduction of 32-bit integers that the vector unit multiplies on every trip.
//!
//! ```text
//!                                             first = (row + start) * n + column
//! loop:                                   loop:
//!     i = phi(start, i + 1)                   offset = phi(0, offset + n)
//!     index = (row + i) * n + column   =>     index = first + offset
//! ```
//!
//! This holds modulo 2^32, so it needs no promise that nothing wraps, and the new instructions make none.

use rustc_hash::FxHashMap;

use super::steps::{LoopValues, MAX_DEPTH};
use super::{Reduced, Reducer};
use crate::analysis::{LoopNest, seems_divergent};
use crate::graph::Loop;
use crate::ir::{Body, Builder, Flags, Function, Op, Sign, Type, Value};
use crate::opt::Context;
use crate::opt::utils::DefiningBlocks;

/// Each takes a register all round the loop. More are mostly the copies of an unrolled body, which `slsr` chains.
const MAX_ROOTS: usize = 4;

/// How a value that is linear in the loop's counters comes by its step.
#[derive(Clone, Copy)]
enum Motion {
    Counter {
        step: Value,
    },
    /// That of an operand, whose other operand is invariant.
    Same(Value),
    Negated(Value),
    Sum(Value, Value),
    /// That of `moving`, under a multiplication or a shift by an invariant.
    Scaled {
        moving: Value,
        op: Op,
        by: Value,
    },
}

#[derive(Clone, Copy)]
struct Linear {
    motion: Motion,
    /// Whether the vector unit multiplies on the way to it.
    is_costly: bool,
    /// How deep its expression is, which is at most [`MAX_DEPTH`].
    height: u32,
}

/// A costly value that something other than a linear value uses.
struct Root {
    value: Value,
    /// The value, less its `addend`.
    moving: Value,
    /// A uniform invariant that is added last. The running offset starts from it, which saves a vector addition.
    addend: Option<Value>,
}

pub struct Plan {
    pub id: Loop,
    roots: Vec<Root>,
    linear: FxHashMap<Value, Option<Linear>>,
}

impl Plan {
    pub fn find(cx: &Context, body: &Body, nest: &LoopNest, defining: &DefiningBlocks, id: Loop) -> Option<Plan> {
        let insts = || nest.loops.blocks(id).iter().flat_map(|&block| &body[block].insts).copied();
        insts().find(|&inst| body.op(inst) == Op::Mul && body.ty(inst) == Type::I32)?;

        let values = LoopValues::new(body, &cx.module.types, nest, defining, id);
        let mut search = Search { body, function: cx.function, values, linear: FxHashMap::default() };
        let mut roots = Vec::new();
        for inst in insts() {
            if search.linear(inst, MAX_DEPTH).is_some() {
                continue;
            }
            for &operand in body.operands(inst) {
                if search.linear(operand, MAX_DEPTH).is_some_and(|it| it.is_costly) && !roots.contains(&operand) {
                    roots.push(operand);
                }
            }
            if roots.len() > MAX_ROOTS {
                return None;
            }
        }
        let roots: Vec<Root> = roots.into_iter().map(|value| search.root(value)).collect();
        (!roots.is_empty()).then_some(Plan { id, roots, linear: search.linear })
    }
}

struct Search<'a> {
    body: &'a Body,
    function: &'a Function<'a>,
    values: LoopValues<'a>,
    linear: FxHashMap<Value, Option<Linear>>,
}

impl Search<'_> {
    fn root(&mut self, value: Value) -> Root {
        if let (Op::Add, &[a, b]) = (self.body.op(value), self.body.operands(value)) {
            for [moving, addend] in [[a, b], [b, a]] {
                if self.values.is_invariant(addend) && !seems_divergent(self.function, self.body, addend) {
                    return Root { value, moving, addend: Some(addend) };
                }
            }
        }
        Root { value, moving: value, addend: None }
    }

    /// `None` also for an invariant.
    fn linear(&mut self, value: Value, depth: u32) -> Option<Linear> {
        if self.body.ty(value) != Type::I32 || self.values.is_invariant(value) {
            return None;
        }
        if let Some(&known) = self.linear.get(&value) {
            return known;
        }
        let linear = self.analyse(value, depth.checked_sub(1)?);
        self.linear.insert(value, linear);
        linear
    }

    fn analyse(&mut self, value: Value, depth: u32) -> Option<Linear> {
        let body = self.body;
        let op = body.op(value);
        if op == Op::Phi {
            let step = self.values.increment(value).map(|it| it.step).or_else(|| self.values.wide_step(value))?;
            let counter = Linear { motion: Motion::Counter { step }, is_costly: false, height: 0 };
            return self.values.is_invariant(step).then_some(counter);
        }
        let &[a, b] = body.operands(value) else { return None };
        let motion = match (op, self.values.is_invariant(a), self.values.is_invariant(b)) {
            (Op::Add, false, false) => Motion::Sum(a, b),
            (Op::Add | Op::Sub, false, true) => Motion::Same(a),
            (Op::Add, true, false) => Motion::Same(b),
            (Op::Sub, true, false) => Motion::Negated(b),
            (Op::Xor, false, true) if body.signed_int(b) == Some(-1) => Motion::Negated(a),
            (Op::Mul | Op::Shl, false, true) => Motion::Scaled { moving: a, op, by: b },
            (Op::Mul, true, false) => Motion::Scaled { moving: b, op, by: a },
            _ => return None,
        };
        let mut is_costly = op == Op::Mul && seems_divergent(self.function, body, value);
        let mut height = 0;
        for operand in [a, b] {
            if !self.values.is_invariant(operand) {
                let inner = self.linear(operand, depth)?;
                is_costly |= inner.is_costly;
                height = height.max(inner.height + 1);
            }
        }
        (height <= MAX_DEPTH).then_some(Linear { motion, is_costly, height })
    }
}

impl Reducer<'_> {
    pub(super) fn reduce_products(mut self, body: &mut Body, plan: &Plan) {
        let mut steps = FxHashMap::default();
        self.rewrite_as_sums(body, Op::Add, &plan.roots, |this, b, &Root { value, moving, addend }| {
            b.inherit(value);
            let step = this.step_of(b, plan, &mut steps, value);
            let start = addend.map(|addend| this.first_value(b, addend));
            Reduced { value, first: this.first_value(b, moving), offset: this.running_sum(b, start, step) }
        });

        // A promise may fail on a first trip that does not use the value, and must not spoil the later ones.
        for &first in self.first_values.values() {
            body[first].flags = Flags::empty();
        }
    }

    /// Appends what computes a linear value's step.
    fn step_of(&mut self, b: &mut Builder, plan: &Plan, steps: &mut FxHashMap<Value, Value>, value: Value) -> Value {
        if let Some(&step) = steps.get(&value) {
            return step;
        }
        let step = match plan.linear[&value].expect("the search found it linear").motion {
            Motion::Counter { step } => {
                let step = self.first_value(b, step);
                b.ext_or_trunc(step, Type::I32, Sign::Unsigned)
            }
            Motion::Same(moving) => self.step_of(b, plan, steps, moving),
            Motion::Negated(moving) => {
                let step = self.step_of(b, plan, steps, moving);
                b.neg(step)
            }
            Motion::Sum(x, y) => {
                let [x, y] = [x, y].map(|moving| self.step_of(b, plan, steps, moving));
                b.add(x, y)
            }
            Motion::Scaled { moving, op, by } => {
                let operands = [self.step_of(b, plan, steps, moving), self.first_value(b, by)];
                b.inst(op, Type::I32, &operands)
            }
        };
        steps.insert(value, step);
        step
    }
}
