//! Whether a kernel's barriers can pass global memory from one wave of a group to another.
//!
//! Most kernels read global memory, exchange data through LDS, and write their results after the last barrier. No
//! release then follows a write to global memory, so an acquire at work-group scope has nothing there to see.

use cranelift_entity::EntitySet;

use crate::ir::{AddrSpace, Block, Body, Effects, Intrinsic, Op, Scope, Value};

/// For a kernel's body. All the waves of a group run this same code.
pub fn barriers_share_only_lds(body: &Body) -> bool {
    if !body.insts().any(|inst| is_barrier(body.op(inst))) {
        return false;
    }
    // Each block is searched from its first such write, and then, if one can lead to it, from its start.
    let mut pending: Vec<(Block, usize)> = Vec::new();
    for (block, data) in &body.blocks {
        pending.extend(data.insts.iter().position(|&inst| changes_global_view(body, inst)).map(|index| (block, index)));
    }
    let mut reached = EntitySet::new();
    while let Some((block, start)) = pending.pop() {
        if body.blocks[block].insts[start..].iter().any(|&inst| may_release(body.op(inst))) {
            return false;
        }
        pending.extend(body.successors(block).iter().filter(|&&next| reached.insert(next)).map(|&next| (next, 0)));
    }
    true
}

fn is_barrier(op: Op) -> bool {
    matches!(op, Op::Intrinsic(Intrinsic::Barrier | Intrinsic::BarrierSignal | Intrinsic::BarrierWait))
}

/// Whether an instruction may write global memory, or learn of another group's writes.
fn changes_global_view(body: &Body, inst: Value) -> bool {
    let op = body.op(inst);
    let is_narrow = |scope: Scope| scope <= Scope::Workgroup;
    match (op, op.access()) {
        (Op::Fence(access), _) => !is_narrow(access.scope),
        (_, Some(access))
            if matches!(body.ty(body.operand(inst, 0)).space(), Some(AddrSpace::Local | AddrSpace::Private)) =>
        {
            access.ordering.acquires() && !is_narrow(access.scope)
        }
        _ => op.effects().contains(Effects::WRITES) && !is_barrier(op),
    }
}

fn may_release(op: Op) -> bool {
    matches!(op, Op::Fence(_) | Op::Call(..) | Op::CallIndirect(_) | Op::Asm(_))
        || is_barrier(op)
        || op.access().is_some_and(|access| access.ordering.releases())
}
