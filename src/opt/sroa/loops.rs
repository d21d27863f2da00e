//! Gives a loop its own copy of the cells that it uses of an indexed alloca, if it uses no variable index itself:
//!
//! ```text
//!                                  copy[2] = array[2]
//! loop { array[2] += x }     =>    loop { copy[2] += x }
//!                                  array[2] = copy[2]
//! y = array[i]                     y = array[i]
//! ```
//!
//! No variable index reaches the copy, so it can be promoted. The alloca's address does not escape, so nothing else sees
//! that it is stale meanwhile. Every cell is in bounds, so it may be copied even if the loop would not have touched it.

use std::collections::BTreeMap;

use cranelift_entity::SecondaryMap;

use super::layout::cut_into_cells;
use super::survey::{AllocaId, Survey};
use super::{Field, derives_address};
use crate::analysis::{Changed, LoopNest};
use crate::graph::Loop;
use crate::ir::{Align, Block, Body, Builder, Op, Types, Value};
use crate::opt::Context;
use crate::opt::utils::loop_simplify::simplify_loops;
use crate::opt::utils::{cost, edit, is_fixed_size_alloca};

/// The registers that the copies of a loop and of the loops round it may take together.
const BUDGET: u32 = 64;
/// The cells are written back on each edge that leaves the loop, so a loop may have only this many.
const MAX_EXITS: usize = 4;
/// Each level of a nest is searched anew, so deeper loops are left alone.
const MAX_DEPTH: u32 = 8;

/// A load or a store at a constant offset.
struct ConstantAccess {
    inst: Value,
    field: Field,
}

/// How a loop uses an alloca.
#[derive(Default)]
struct Usage {
    accesses: Vec<ConstantAccess>,
    /// It has a variable index, a block transfer or a lifetime marker.
    needs_memory: bool,
}

/// One loop's copy of one alloca.
struct LoopCopy {
    alloca: AllocaId,
    accesses: Vec<ConstantAccess>,
    cells: Vec<Field>,
    /// The cells that the loop may write.
    written: Vec<Field>,
}

/// What a loop and the loops round it have copied.
#[derive(Clone, Default)]
struct Copied {
    allocas: Vec<AllocaId>,
    dwords: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    from: Block,
    to: Block,
}

/// Outer loops go first, since their copies are made least often.
pub fn give_loops_copies(cx: &mut Context, body: &mut Body) -> Changed {
    if !body[Block::ENTRY].insts.iter().any(|&inst| is_fixed_size_alloca(body, inst)) {
        return Changed::Nothing;
    }
    let Some(nest) = simplify_loops(&mut cx.analyses, body) else { return Changed::Nothing };
    let types = &cx.module.types;
    let survey = Survey::new(body, types, &nest.cfg);
    if !nest.loops.is_reducible() || survey.allocas.values().all(|alloca| alloca.escapes || !alloca.is_indexed) {
        return Changed::Nothing;
    }

    // All is planned before anything changes, since the survey and the nest would not follow.
    let mut copied_by = SecondaryMap::<Loop, Copied>::new();
    let mut plans = Vec::new();
    for id in nest.loops.iter().filter(|&id| nest.loops.depth(id) <= MAX_DEPTH) {
        let mut copied = nest.loops.parent(id).map(|parent| copied_by[parent].clone()).unwrap_or_default();
        let exits = exit_edges(&nest, id);
        if exits.len() <= MAX_EXITS {
            let copies = choose_copies(body, types, &survey, nest.loops.blocks(id), &mut copied);
            plans.extend(copies.into_iter().map(|copy| (copy, nest.preheader(id), exits.clone())));
        }
        copied_by[id] = copied;
    }
    if plans.is_empty() {
        return Changed::Nothing;
    }

    // An edge may leave several loops, which then share the block that is put on it.
    let mut landings = BTreeMap::<Edge, Block>::new();
    for (copy, preheader, exits) in plans {
        let landing =
            |edge: Edge| *landings.entry(edge).or_insert_with(|| edit::split_predecessors(body, edge.to, &[edge.from]));
        let exits: Vec<Block> = exits.into_iter().map(landing).collect();
        make_copy(body, &survey, &copy, preheader, &exits);
    }
    Changed::ControlFlow
}

fn exit_edges(nest: &LoopNest, id: Loop) -> Vec<Edge> {
    let mut edges = Vec::new();
    for &from in nest.loops.blocks(id) {
        let outside = nest.cfg.successors(from).iter().filter(|&&to| !nest.loops.contains(id, to));
        edges.extend(outside.map(|&to| Edge { from, to }));
    }
    edges.sort_unstable();
    edges.dedup();
    edges
}

/// The copies that a loop gets. They are added to `copied`, which holds those of the loops round it.
fn choose_copies(body: &Body, types: &Types, survey: &Survey, blocks: &[Block], copied: &mut Copied) -> Vec<LoopCopy> {
    let mut copies = Vec::new();
    for (alloca, Usage { accesses, needs_memory }) in usages(body, survey, blocks) {
        let surveyed = &survey.allocas[alloca];
        if needs_memory || surveyed.escapes || !surveyed.is_indexed || copied.allocas.contains(&alloca) {
            continue;
        }
        let cells = cut_into_cells(accesses.iter().map(|access| access.field), types);
        let dwords: u32 = cells.iter().map(|cell| cost::dwords(cell.ty)).sum();
        if copied.dwords + dwords > BUDGET {
            continue;
        }
        copied.dwords += dwords;
        copied.allocas.push(alloca);

        let stores = || accesses.iter().filter(|access| matches!(body.op(access.inst), Op::Store(_)));
        let is_written =
            |cell: &Field| stores().any(|store| (store.field.offset..store.field.end(types)).contains(&cell.offset));
        let written = cells.iter().copied().filter(is_written).collect();
        copies.push(LoopCopy { alloca, accesses, cells, written });
    }
    copies
}

/// How some blocks use each alloca. For one that escapes, the answer means nothing.
fn usages(body: &Body, survey: &Survey, blocks: &[Block]) -> BTreeMap<AllocaId, Usage> {
    let mut usages = BTreeMap::<AllocaId, Usage>::new();
    for &inst in blocks.iter().flat_map(|&block| &body[block].insts) {
        let op = body.op(inst);
        if derives_address(op) {
            continue;
        }
        for address in body.operands(inst).iter().filter_map(|&operand| survey.addresses[operand]) {
            let usage = usages.entry(address.alloca).or_default();
            let content = match op {
                Op::Load(_) => Some(inst),
                Op::Store(_) => Some(body.operand(inst, 1)),
                _ => None,
            };
            match content {
                Some(content) if address.index_align.is_none() => {
                    let field = Field { offset: address.offset, ty: body.ty(content) };
                    usage.accesses.push(ConstantAccess { inst, field });
                }
                _ => usage.needs_memory = true,
            }
        }
    }
    usages
}

fn make_copy(body: &mut Body, survey: &Survey, plan: &LoopCopy, preheader: Block, exits: &[Block]) {
    let alloca = &survey.allocas[plan.alloca];
    let original = alloca.inst;
    let copy = body.duplicate(original);
    body[Block::ENTRY].insts.insert(0, copy);

    before_terminator(body, preheader, |b| {
        transfer(b, &plan.cells, original, copy, alloca.align);
        for access in &plan.accesses {
            let pointer = b.offset(copy, access.field.offset);
            b.body.operands_mut(access.inst)[0] = pointer;
        }
    });
    for &exit in exits {
        before_terminator(body, exit, |b| transfer(b, &plan.written, copy, original, alloca.align));
    }
}

fn before_terminator(body: &mut Body, block: Block, build: impl FnOnce(&mut Builder)) {
    let terminator = body[block].insts.pop();
    build(&mut Builder::new(body, block));
    body[block].insts.extend(terminator);
}

/// Copies cells from one alloca to another.
fn transfer(b: &mut Builder, cells: &[Field], from: Value, to: Value, align: Align) {
    for &Field { offset, ty } in cells {
        let align = align.at_offset(offset as u64);
        let source = b.offset(from, offset);
        let value = b.load(ty, source, align);
        let target = b.offset(to, offset);
        b.store(target, value, align);
    }
}
