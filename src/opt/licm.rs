//! Loop-invariant code motion: moves what is the same on every trip of a loop to its preheader.
//!
//! A hoisted value takes a register all round the loop. So each loop has a budget of registers, and an instruction that
//! folds into its users moves only if a hoisted one needs it. Inner loops go first, so a value can leave a whole nest.

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashSet;

use super::Context;
use super::utils::loop_simplify::simplify_loops;
use super::utils::{DefiningBlocks, cost, defining_blocks, edit, is_defined_in, is_speculable};
use crate::analysis::{Changed, Location, LoopNest};
use crate::diag::Result;
use crate::graph::{Lists, Loop};
use crate::ir::{Block, Body, Effects, Flags, Op, Value};

/// The most dwords that the instructions hoisted from one loop may compute.
const BUDGET: u32 = 48;
/// A loop with more stores counts as writing everything.
const MAX_STORES: usize = 16;

/// What a loop writes, its inner loops included.
#[derive(Clone)]
enum Writes {
    Only(Vec<Location>),
    Anything,
}

impl Default for Writes {
    fn default() -> Writes {
        Writes::Only(Vec::new())
    }
}

impl Writes {
    fn add(&mut self, more: &[Location]) {
        match self {
            Writes::Only(locations) if locations.len() + more.len() <= MAX_STORES => locations.extend(more),
            _ => *self = Writes::Anything,
        }
    }

    fn add_inst(&mut self, cx: &Context, body: &Body, inst: Value) {
        match body.op(inst) {
            Op::Store(access) if access.is_plain() => self.add(&[cx.location(body, inst)]),
            op if cx.module.may_write(op) => *self = Writes::Anything,
            _ => {}
        }
    }

    fn add_inner_loop(&mut self, inner: &Writes) {
        match inner {
            Writes::Only(locations) => self.add(locations),
            Writes::Anything => *self = Writes::Anything,
        }
    }

    fn may_change(&self, location: Location) -> bool {
        match self {
            Writes::Only(locations) => locations.iter().any(|written| written.may_overlap(location)),
            Writes::Anything => true,
        }
    }
}

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    let Some(nest) = simplify_loops(&mut cx.analyses, body) else { return Ok(Changed::Nothing) };
    let own_blocks = blocks_by_innermost_loop(&nest);
    let mut hoister = Hoister { cx, nest: &nest, defining: defining_blocks(body) };
    let mut writes_of = SecondaryMap::<Loop, Writes>::new();
    let mut changed = Changed::Nothing;
    for id in nest.loops.iter().rev() {
        let blocks = own_blocks.get(id.index());
        let insts: Vec<Value> = blocks.iter().flat_map(|&block| &body[block].insts).copied().collect();
        let mut writes = std::mem::take(&mut writes_of[id]);
        for &inst in &insts {
            writes.add_inst(cx, body, inst);
        }
        if let Some(parent) = nest.loops.parent(id) {
            writes_of[parent].add_inner_loop(&writes);
        }

        let invariants = hoister.find_invariants(body, id, &insts, &writes);
        let hoisted = hoister.keep_those_that_pay(body, &invariants);
        if !hoisted.is_empty() {
            for &block in blocks {
                body[block].insts.retain(|&inst| hoister.defining[inst] == block.into());
            }
            edit::insert_before_terminator(body, nest.preheader(id), hoisted);
            changed = Changed::Instructions;
        }
    }
    Ok(changed)
}

/// For each loop, the blocks that are in none of its inner loops, in reverse postorder.
fn blocks_by_innermost_loop(nest: &LoopNest) -> Lists<Block> {
    let keyed = |&block: &Block| Some((nest.loops.innermost(block)?.as_u32(), block));
    let pairs: Vec<_> = nest.cfg.reverse_postorder().iter().filter_map(keyed).collect();
    Lists::grouped(nest.loops.iter().len(), &pairs)
}

/// Whether an instruction is likely to fold into its users.
fn is_free(body: &Body, inst: Value) -> bool {
    match body.op(inst) {
        Op::ICmp(_) | Op::FCmp(_) | Op::ZExt | Op::SExt => true,
        Op::Add | Op::Or => body.is_constant(body.operand(inst, 1)),
        _ => cost::size(body, inst) == 0,
    }
}

/// An instruction that may be hoisted, and the block that it comes from.
struct Invariant {
    inst: Value,
    origin: Block,
}

struct Hoister<'a> {
    cx: &'a Context<'a>,
    nest: &'a LoopNest,
    /// An invariant counts as defined in the preheader from when it is found, so that its users can follow it.
    defining: DefiningBlocks,
}

impl Hoister<'_> {
    /// Those of a loop's `insts` that can move and fit the budget, in order.
    fn find_invariants(&mut self, body: &Body, id: Loop, insts: &[Value], writes: &Writes) -> Vec<Invariant> {
        let loops = &self.nest.loops;
        let preheader = self.nest.preheader(id);
        let mut invariants = Vec::new();
        let mut budget = BUDGET;
        // A load may fault, so it moves only if the loop cannot be entered without running it.
        let mut runs_for_certain = true;
        for &inst in insts {
            let origin = self.defining[inst].unwrap();
            runs_for_certain &= origin == loops.header(id) && !body.op(inst).effects().contains(Effects::KEEP);

            let varies = |&operand: &Value| is_defined_in(self.nest, &self.defining, id, operand);
            if body.operands(inst).iter().any(varies) {
                continue;
            }
            let may_move = match body.op(inst) {
                Op::Load(access) if access.is_plain() => runs_for_certain && self.is_invariant_load(body, inst, writes),
                _ => is_speculable(body, inst),
            };
            let price = if is_free(body, inst) { 0 } else { cost::dwords(body.ty(inst)) };
            if may_move && price <= budget {
                budget -= price;
                self.defining[inst] = preheader.into();
                invariants.push(Invariant { inst, origin });
            }
        }
        invariants
    }

    fn is_invariant_load(&self, body: &Body, load: Value, writes: &Writes) -> bool {
        let location = self.cx.location(body, load);
        location.is_read_only() || body[load].flags.contains(Flags::INVARIANT) || !writes.may_change(location)
    }

    /// Leaves in the loop each free instruction that no hoisted one uses. Returns the others, in order.
    fn keep_those_that_pay(&mut self, body: &Body, invariants: &[Invariant]) -> Vec<Value> {
        let mut needed = FxHashSet::default();
        let mut hoisted = Vec::new();
        for &Invariant { inst, origin } in invariants.iter().rev() {
            if needed.contains(&inst) || !is_free(body, inst) {
                needed.extend(body.operands(inst).iter().copied());
                hoisted.push(inst);
            } else {
                self.defining[inst] = origin.into();
            }
        }
        hoisted.reverse();
        hoisted
    }
}
