//! Loop strength reduction: an address that moves by the same number of bytes on every trip becomes its first value plus
//! a running offset.
//!
//! ```text
//!                                             first = gep p, sext(start * n)
//! loop:                                   loop:
//!     i = phi(start, i + 1)                   offset = phi(0, offset + 4 * sext(n))
//!     load float (gep p, sext(i * n))   =>    load float (first + offset)
//! ```
//!
//! The multiplications and extensions leave the loop. Unlike a stepped pointer, the offset is uniform even if `start`
//! is not, so it stays on the scalar unit, and all addresses with one step share it.
//!
//! An extension passes a sum or a product only by the flag that says that it does not wrap. That promise binds only
//! where the result is used. So the access must run on every trip that is followed by another, which includes the first.
//!
//! In a loop whose addresses stay as they are, [`products`] does the same for the integers that they are made from.
//!
//! The pass leaves dead instructions for `dce`.

mod products;
mod steps;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Context;
use super::utils::address_family::AddressFamily;
use super::utils::loop_simplify::simplify_loops;
use super::utils::{DefiningBlocks, defining_blocks, edit, is_defined_in};
use crate::analysis::{Changed, LoopNest, seems_divergent};
use crate::diag::Result;
use crate::graph::Loop;
use crate::ir::{AddrSpace, Body, Builder, Flags, Op, Type, Value};
use steps::{LoopValues, Step};

/// The first address of each family takes two registers all round the loop, so a loop with more is left alone.
const MAX_FAMILIES: usize = 8;
/// Nor are they worth a few instructions in a loop that has more than this many for each family.
const MAX_SIZE_FOR_A_FAMILY: usize = 192;

/// An address, and how it moves.
struct Recurrence {
    address: Value,
    step: Step,
}

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    let Some(nest) = simplify_loops(&mut cx.analyses, body).filter(|nest| nest.loops.is_reducible()) else {
        return Ok(Changed::Nothing);
    };
    let defining = defining_blocks(body);
    let outer_loops: FxHashSet<Loop> = nest.loops.iter().filter_map(|id| nest.loops.parent(id)).collect();

    // All loops are judged before any is changed, while the analyses hold.
    let mut plans = Vec::new();
    let mut integer_plans = Vec::new();
    for id in nest.loops.iter().filter(|id| !outer_loops.contains(id)) {
        let recurrences = find_recurrences(cx, body, &nest, &defining, id);
        let families = count_families(body, &recurrences);
        let insts = nest.loops.blocks(id).iter().flat_map(|&block| &body[block].insts);
        let size = insts.filter(|&&inst| !body.op(inst).is_order_hint()).count();
        if (size.div_ceil(MAX_SIZE_FOR_A_FAMILY)..=MAX_FAMILIES).contains(&families) {
            plans.push((id, recurrences));
        } else {
            integer_plans.extend(products::Plan::find(cx, body, &nest, &defining, id));
        }
    }
    let reducer = |id| Reducer { nest: &nest, defining: &defining, id, first_values: FxHashMap::default() };
    for (id, recurrences) in &plans {
        reducer(*id).reduce(body, recurrences);
    }
    for plan in &integer_plans {
        reducer(plan.id).reduce_products(body, plan);
    }
    Ok(if plans.is_empty() && integer_plans.is_empty() { Changed::Nothing } else { Changed::Instructions })
}

/// The addresses of a loop that are worth reducing.
fn find_recurrences(
    cx: &Context,
    body: &Body,
    nest: &LoopNest,
    defining: &DefiningBlocks,
    id: Loop,
) -> Vec<Recurrence> {
    let types = &cx.module.types;
    let mut values = LoopValues::new(body, types, nest, defining, id);
    let latch = nest.latch(id);
    let on_every_trip = nest.loops.blocks(id).iter().filter(|&&block| nest.dominators.dominates(block, latch));

    let mut seen = FxHashSet::default();
    let mut recurrences = Vec::new();
    for &inst in on_every_trip.flat_map(|&block| &body[block].insts) {
        let (Op::Load(_) | Op::Store(_)) = body.op(inst) else { continue };
        let mut address = body.operand(inst, 0);
        // An address of 32 bits takes one instruction as it is.
        if !matches!(body.ty(address).space(), Some(AddrSpace::Flat | AddrSpace::Global | AddrSpace::Constant)) {
            continue;
        }
        while matches!(body.op(address), Op::Gep(_)) && body.gep_constant_offset(address, types).is_some() {
            address = body.operand(address, 0);
        }
        if seen.insert(address)
            && let Some(step) = values.step_of_address(address)
            && (step.factor.is_some() || has_divergent_moving_index(cx, body, &mut values, address))
        {
            recurrences.push(Recurrence { address, step });
        }
    }
    recurrences
}

/// Whether the vector unit scales an index of this address on every trip.
fn has_divergent_moving_index(cx: &Context, body: &Body, values: &mut LoopValues, mut address: Value) -> bool {
    while !values.is_invariant(address) {
        let indices = &body.operands(address)[1..];
        if indices.iter().any(|&index| !values.is_invariant(index) && seems_divergent(cx.function, body, index)) {
            return true;
        }
        address = body.operand(address, 0);
    }
    false
}

fn count_families(body: &Body, recurrences: &[Recurrence]) -> usize {
    let mut families = FxHashSet::default();
    let starts_family = |recurrence: &&Recurrence| {
        AddressFamily::of(body, recurrence.address).is_none_or(|family| families.insert(family))
    };
    recurrences.iter().filter(starts_family).count()
}

/// A value of the loop, as a part from before the loop plus a running offset.
struct Reduced {
    value: Value,
    first: Value,
    offset: Value,
}

struct Reducer<'a> {
    nest: &'a LoopNest,
    defining: &'a DefiningBlocks,
    id: Loop,
    /// For an instruction of the loop, the value in the preheader that it has on the first trip.
    first_values: FxHashMap<Value, Value>,
}

impl Reducer<'_> {
    fn reduce(mut self, body: &mut Body, recurrences: &[Recurrence]) {
        let mut offsets = FxHashMap::<Step, Value>::default();
        self.rewrite_as_sums(body, Op::Gep(Type::I8), recurrences, |this, b, &Recurrence { address, step }| {
            b.inherit(address);
            let offset = *offsets.entry(step).or_insert_with(|| {
                let bytes = this.bytes_of(b, step);
                this.running_sum(b, None, bytes)
            });
            Reduced { value: address, first: this.first_value(b, address), offset }
        });
    }

    /// Lets `split` append to the preheader for each item, and joins the two parts that it gives with `sum`.
    fn rewrite_as_sums<T>(
        &mut self,
        body: &mut Body,
        sum: Op,
        items: &[T],
        mut split: impl FnMut(&mut Self, &mut Builder, &T) -> Reduced,
    ) {
        let preheader = self.nest.preheader(self.id);
        let jump = body[preheader].insts.pop().expect("a block ends in a terminator");
        let mut b = Builder::new(body, preheader);
        let reduced: Vec<Reduced> = items.iter().map(|item| split(self, &mut b, item)).collect();
        b.keep(jump);

        // One value may be an operand of another, so none changes until all have their first values.
        for Reduced { value, first, offset } in reduced {
            body.rewrite(value, sum, &[first, offset]);
            body[value].flags = Flags::empty();
        }
    }

    /// Appends what computes a value's first trip. Its expression is of bounded depth, since it has a step.
    fn first_value(&mut self, b: &mut Builder, value: Value) -> Value {
        if !is_defined_in(self.nest, self.defining, self.id, value) {
            return value;
        }
        if b.body.op(value) == Op::Phi {
            return b.body.incoming_from(value, b.block).expect("only the header's phis have a step");
        }
        if let Some(&first) = self.first_values.get(&value) {
            return first;
        }

        let first = b.body.duplicate(value);
        b.body.ranges.remove(&first);
        for index in 0..b.body.operands(first).len() {
            let operand = b.body.operand(first, index);
            b.body.operands_mut(first)[index] = self.first_value(b, operand);
        }
        self.first_values.insert(value, first);
        b.keep(first)
    }

    fn bytes_of(&mut self, b: &mut Builder, step: Step) -> Value {
        let constant = b.int(Type::I64, step.constant);
        let Some(factor) = step.factor else { return constant };
        let narrow = self.first_value(b, factor.value);
        let wide = b.ext_or_trunc(narrow, Type::I64, factor.sign);
        b.mul(wide, constant)
    }

    /// Makes `offset = phi(start, offset + step)`, which starts at 0 by default.
    fn running_sum(&self, b: &mut Builder, start: Option<Value>, step: Value) -> Value {
        let ty = b.ty(step);
        let start = start.unwrap_or_else(|| b.int(ty, 0));
        let offset = b.body.create(Op::Phi, ty, &[], Flags::empty(), b.span);
        let next = b.body.create(Op::Add, ty, &[offset, step], Flags::empty(), b.span);
        let latch = self.nest.latch(self.id);
        b.body.set_incoming(offset, &[(b.block, start), (latch, next)]);
        b.body[self.nest.loops.header(self.id)].insts.insert(0, offset);
        edit::insert_before_terminator(b.body, latch, [next]);
        offset
    }
}
