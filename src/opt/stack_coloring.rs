//! Gives allocas that are never live at once one slot of the stack frame.
//!
//! An alloca that has a `llvm.lifetime.start` is live from there to a `llvm.lifetime.end`. A forward dataflow analysis
//! finds those that may be live at each point, and one that starts interferes with all of them. Then each alloca, from
//! the largest down, joins the first slot with whose members it does not interfere.
//!
//! ```text
//! start(a); use(a); end(a); start(b); use(b); end(b)   =>   use(a); use(a)
//! ```
//!
//! Each lane has its own stack, so only its own path matters, and not the order in which a wave runs the blocks.

use std::cmp::Reverse;

use cranelift_entity::SecondaryMap;

use super::Context;
use super::utils::is_fixed_size_alloca;
use crate::analysis::Changed;
use crate::diag::Result;
use crate::ir::{Block, Body, Intrinsic, Op, Replacements, Value};

/// Bit `n` stands for the `n`th largest alloca. Any further ones keep their own slots.
type AllocaSet = u64;

struct Marker {
    inst: Value,
    block: Block,
    alloca: Value,
    is_start: bool,
}

struct Slot {
    /// Its largest member.
    alloca: Value,
    members: AllocaSet,
}

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    let is_fixed = |&&inst: &&Value| is_fixed_size_alloca(body, inst);
    let mut allocas: Vec<Value> = body[Block::ENTRY].insts.iter().filter(is_fixed).copied().collect();
    if allocas.len() < 2 {
        return Ok(Changed::Nothing);
    }
    let Some(markers) = find_markers(body) else { return Ok(Changed::Nothing) };
    allocas.sort_by_key(|&alloca| Reverse(size(cx, body, alloca)));
    allocas.truncate(AllocaSet::BITS as usize);
    allocas.retain(|&alloca| markers.iter().any(|marker| marker.is_start && marker.alloca == alloca));

    let interferences = find_interferences(cx, body, &allocas, &markers);
    let mut slots: Vec<Slot> = Vec::new();
    let mut replacements = Replacements::default();
    let mut sharers = Vec::new();
    for (index, &alloca) in allocas.iter().enumerate() {
        match slots.iter_mut().find(|slot| slot.members & interferences[index] == 0) {
            Some(slot) => {
                slot.members |= 1 << index;
                raise_alignment(body, slot.alloca, alloca);
                replacements.insert(alloca, slot.alloca);
                sharers.extend([alloca, slot.alloca]);
            }
            None => slots.push(Slot { alloca, members: 1 << index }),
        }
    }
    if sharers.is_empty() {
        return Ok(Changed::Nothing);
    }

    // The markers would now speak for the whole slot. They have no users, so any replacement deletes them.
    for marker in markers.iter().filter(|marker| sharers.contains(&marker.alloca)) {
        replacements.insert(marker.inst, body.const_bool(false));
    }
    body.replace_all(&mut replacements);
    // A slot must come before the uses of all its members.
    body[Block::ENTRY].insts.sort_by_key(|inst| !sharers.contains(inst));
    Ok(Changed::Instructions)
}

/// In the order of their blocks. `None` if one of them does not plainly name an alloca, and so might be about any.
fn find_markers(body: &Body) -> Option<Vec<Marker>> {
    let mut markers = Vec::new();
    for (block, data) in body.blocks.iter() {
        for &inst in &data.insts {
            let Op::Intrinsic(kind @ (Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd)) = body.op(inst) else {
                continue;
            };
            let mut alloca = body.operand(inst, 0);
            if body.op(alloca) == Op::AddrSpaceCast {
                alloca = body.operand(alloca, 0);
            }
            let Op::Alloca(..) = body.op(alloca) else { return None };
            markers.push(Marker { inst, block, alloca, is_start: kind == Intrinsic::LifetimeStart });
        }
    }
    Some(markers)
}

fn size(cx: &Context, body: &Body, alloca: Value) -> u128 {
    let Op::Alloca(element, _) = body.op(alloca) else { unreachable!("not an alloca") };
    let count = body.int(body.operand(alloca, 0)).expect("its size is fixed");
    count.saturating_mul(cx.module.types.size(element).into())
}

fn raise_alignment(body: &mut Body, slot: Value, member: Value) {
    if let (Op::Alloca(element, own), Op::Alloca(_, needed)) = (body.op(slot), body.op(member)) {
        body[slot].op = Op::Alloca(element, own.max(needed));
    }
}

/// For each of the allocas, those that may be live together with it.
fn find_interferences(cx: &mut Context, body: &Body, allocas: &[Value], markers: &[Marker]) -> Vec<AllocaSet> {
    let cfg = cx.analyses.cfg(body);
    let mut live_at_start = vec![0; allocas.len()];
    let mut live_out = SecondaryMap::<Block, AllocaSet>::new();
    let mut is_settled = false;
    while !is_settled {
        is_settled = true;
        for &block in cfg.reverse_postorder() {
            let mut live = cfg.predecessors(block).iter().fold(0, |live, &from| live | live_out[from]);
            let first = markers.partition_point(|marker| marker.block < block);
            for marker in markers[first..].iter().take_while(|marker| marker.block == block) {
                let Some(index) = allocas.iter().position(|&alloca| alloca == marker.alloca) else { continue };
                if marker.is_start {
                    live_at_start[index] |= live;
                    live |= 1 << index;
                } else {
                    live &= !(1 << index);
                }
            }
            is_settled &= live == std::mem::replace(&mut live_out[block], live);
        }
    }

    let starting_during = |index: usize| {
        let others = (0..allocas.len()).filter(|&other| live_at_start[other] >> index & 1 != 0);
        others.fold(0, |set: AllocaSet, other| set | 1 << other)
    };
    (0..allocas.len()).map(|index| live_at_start[index] | starting_during(index)).collect()
}
