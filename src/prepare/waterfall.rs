//! Puts each indirect call in a loop over the distinct targets of the wave's lanes, so that its callee is uniform.

use super::flow;
use crate::ir::{Body, Builder, IntPredicate, Intrinsic, Op, Type};

pub fn run(body: &mut Body) -> bool {
    let mut changed = false;
    for block in body.blocks.keys() {
        if !body[block].insts.iter().any(|&inst| matches!(body.op(inst), Op::CallIndirect(_))) {
            continue;
        }
        let insts = body.take_insts(block);
        let mut b = Builder::new(body, block);
        for inst in insts {
            if !matches!(b.body.op(inst), Op::CallIndirect(_)) {
                b.keep(inst);
                continue;
            }
            let [pick, call, latch, rest] = [(); 4].map(|()| b.body.add_block());
            let callee_index = b.body.operands(inst).len() - 1;
            let (callee, ty) = (b.body.operand(inst, callee_index), b.ty(inst));
            b.inherit(inst);
            b.br(pick);

            b.block = pick;
            let chosen = b.call(Intrinsic::ReadFirstLane, &[callee]);
            let served = b.icmp(IntPredicate::Eq, chosen, callee);
            b.cond_br(served, call, latch);

            b.block = call;
            let copy = b.body.duplicate(inst);
            b.body.operands_mut(copy)[callee_index] = chosen;
            b.keep(copy);
            b.br(latch);

            b.block = latch;
            if ty != Type::Void {
                let undefined = b.body.undef(ty);
                b.body[inst].op = Op::Phi;
                b.body.set_incoming(inst, &[(call, copy), (pick, undefined)]);
                b.keep(inst);
            }
            b.cond_br(served, rest, pick);
            b.block = rest;
        }
        let last = b.block;
        flow::take_over_edges(body, block, last);
        changed = true;
    }
    changed
}
