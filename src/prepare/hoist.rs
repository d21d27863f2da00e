//! Moves what is the same on every trip of a loop to its preheader.
//!
//! A hoisted value takes a register all round the loop, so what costs nothing where it is used moves only for the sake
//! of something that does, and each loop has a budget.

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashSet;

use super::flow::{self, Flow, Homes};
use super::place::Place;
use super::{Context, cost, shape};
use crate::graph::{Lists, Loop};
use crate::ir::{Block, Body, Effects, Flags, Op, Value};

/// The most dwords that the instructions hoisted from one loop may compute.
const BUDGET: u32 = 48;
/// A loop with more stores counts as writing everything.
const MAX_STORES: usize = 16;

/// The places that a loop writes; `None` for any.
type Writes = Option<Vec<Place>>;

/// Every block must be reachable.
pub fn run(cx: &Context, body: &mut Body) -> bool {
    let Some(flow) = shape::loops(body) else { return false };
    let mut homes = flow::homes(body);
    let mut writes = SecondaryMap::<Loop, Writes>::with_default(Some(Vec::new()));
    let owner = |&block: &Block| Some((flow.loops.innermost(block)?.as_u32(), block));
    let owners: Vec<_> = flow.cfg.reverse_postorder().iter().filter_map(owner).collect();
    let own_blocks = Lists::grouped(flow.loops.iter().len(), &owners);
    let mut changed = false;
    for id in flow.loops.iter().rev() {
        let blocks = own_blocks.get(id.index());
        let insts: Vec<Value> = blocks.iter().flat_map(|&block| &body[block].insts).copied().collect();
        for &inst in insts.iter().filter(|&&inst| body.op(inst).effects().contains(Effects::WRITES)) {
            let is_plain = matches!(body.op(inst), Op::Store(access) if access.is_plain());
            let place = is_plain.then(|| [Place::new(cx, body, body.operand(inst, 0), body.ty(body.operand(inst, 1)))]);
            add_writes(&mut writes[id], place.as_ref().map(|place| &place[..]));
        }
        let own = writes[id].take();
        let moved = choose(cx, body, &flow, id, &insts, &own, &mut homes);
        if let Some(parent) = flow.loops.parent(id) {
            add_writes(&mut writes[parent], own.as_deref());
        }
        if !moved.is_empty() {
            for &block in blocks {
                body[block].insts.retain(|&inst| homes[inst] == block.into());
            }
            flow::append(body, flow.ends(id).0, moved);
            changed = true;
        }
    }
    changed
}

fn add_writes(writes: &mut Writes, more: Option<&[Place]>) {
    match (&mut *writes, more) {
        (Some(places), Some(more)) if places.len() + more.len() <= MAX_STORES => places.extend(more),
        _ => *writes = None,
    }
}

/// Whether an instruction is likely to fold into its users.
fn is_free(body: &Body, inst: Value) -> bool {
    match body.op(inst) {
        Op::ICmp(_) | Op::FCmp(_) | Op::ZExt | Op::SExt => true,
        Op::Add | Op::Or => body.is_constant(body.operand(inst, 1)),
        _ => cost::size(body, inst) == 0,
    }
}

/// Picks from `insts` those to hoist, in order, and gives them their new home.
fn choose(
    cx: &Context,
    body: &Body,
    flow: &Flow,
    id: Loop,
    insts: &[Value],
    writes: &Writes,
    homes: &mut Homes,
) -> Vec<Value> {
    let (header, preheader) = (flow.loops.header(id), flow.ends(id).0);
    let mut invariant = Vec::new();
    let (mut budget, mut is_certain) = (BUDGET, true);
    for &inst in insts {
        is_certain &= homes[inst] == header.into() && !body.op(inst).effects().contains(Effects::KEEP);
        let varies = |&operand: &Value| homes[operand].expand().is_some_and(|home| flow.loops.contains(id, home));
        if body.operands(inst).iter().any(varies) {
            continue;
        }
        let may_move = match body.op(inst) {
            Op::Load(access) if access.is_plain() && is_certain => {
                let place = Place::new(cx, body, body.operand(inst, 0), body.ty(inst));
                let is_spared = |places: &Vec<Place>| !places.iter().any(|written| written.may_overlap(place));
                place.is_constant()
                    || body[inst].flags.contains(Flags::INVARIANT)
                    || writes.as_ref().is_some_and(is_spared)
            }
            _ => cost::is_speculable(body, inst),
        };
        let price = if is_free(body, inst) { 0 } else { cost::dwords(body.ty(inst)) };
        if may_move && price <= budget {
            budget -= price;
            invariant.push((inst, std::mem::replace(&mut homes[inst], preheader.into())));
        }
    }
    let mut needed = FxHashSet::default();
    let mut moved = Vec::new();
    for &(inst, home) in invariant.iter().rev() {
        if needed.contains(&inst) || !is_free(body, inst) {
            needed.extend(body.operands(inst).iter().copied());
            moved.push(inst);
        } else {
            homes[inst] = home;
        }
    }
    moved.reverse();
    moved
}
