//! Makes the target of each indirect call uniform, since a wave can jump to only one address.
//!
//! A *waterfall loop* runs an instruction once for each distinct value that the lanes give an operand:
//!
//! ```text
//! pick:   chosen = readfirstlane own          ; the value of the first lane that is left
//!         served = chosen == own
//!         br served, serve, latch
//! serve:  result = the instruction, with chosen for own
//! latch:  br served, rest, pick
//! ```

use smallvec::{SmallVec, smallvec};

use crate::analysis::Changed;
use crate::diag::Result;
use crate::ir::{Body, Builder, IntPredicate, Intrinsic, Op, Type, Value};
use crate::opt::Context;
use crate::opt::utils::edit;

/// Positions among an instruction's operands.
pub(super) type Positions = SmallVec<[usize; 2]>;

pub fn run(_: &mut Context, body: &mut Body) -> Result<Changed> {
    let callee = |body: &Body, inst| match body.op(inst) {
        Op::CallIndirect(_) => smallvec![body.operands(inst).len() - 1],
        _ => smallvec![],
    };
    Ok(make_operands_uniform(body, callee))
}

/// Puts each instruction for which `positions` names any operands into a waterfall loop over those.
pub(super) fn make_operands_uniform(body: &mut Body, positions: impl Fn(&Body, Value) -> Positions) -> Changed {
    let mut changed = Changed::Nothing;
    for block in body.blocks.keys() {
        if body[block].insts.iter().all(|&inst| positions(body, inst).is_empty()) {
            continue;
        }
        let insts = body.take_insts(block);
        let mut b = Builder::new(body, block);
        for inst in insts {
            let positions = positions(b.body, inst);
            if positions.is_empty() {
                b.keep(inst);
            } else {
                build_loop(&mut b, inst, &positions);
            }
        }
        let last = b.block;
        edit::take_over_edges(body, block, last);
        changed = Changed::ControlFlow;
    }
    changed
}

fn build_loop(b: &mut Builder, inst: Value, positions: &[usize]) {
    let pick = b.body.add_block();
    let serve = b.body.add_block();
    let latch = b.body.add_block();
    let rest = b.body.add_block();
    let copy = b.body.duplicate(inst);
    b.inherit(inst);
    b.br(pick);

    b.block = pick;
    let served = pick_first_lane(b, copy, positions);
    b.cond_br(served, serve, latch);

    b.block = serve;
    b.keep(copy);
    b.br(latch);

    // The instruction itself becomes the phi of its result, so its users need no change.
    b.block = latch;
    let ty = b.ty(inst);
    if ty != Type::Void {
        let undefined = b.body.undef(ty);
        b.body[inst].op = Op::Phi;
        b.body.set_incoming(inst, &[(serve, copy), (pick, undefined)]);
        b.keep(inst);
    }
    b.cond_br(served, rest, pick);
    b.block = rest;
}

/// Replaces the operands of `inst` with those of the first active lane. Returns whether a lane's own are the same.
fn pick_first_lane(b: &mut Builder, inst: Value, positions: &[usize]) -> Value {
    let mut agreements = Vec::new();
    for &position in positions {
        let own = b.body.operand(inst, position);
        let chosen = b.call(Intrinsic::ReadFirstLane, &[own]);
        b.body.operands_mut(inst)[position] = chosen;
        let equal = b.icmp(IntPredicate::Eq, chosen, own);
        if b.ty(own).is_vector() {
            for element in 0..b.ty(own).lanes() {
                agreements.push(b.extract_element(equal, element));
            }
        } else {
            agreements.push(equal);
        }
    }

    let mut all_agree = agreements[0];
    for &agrees in &agreements[1..] {
        all_agree = b.and(all_agree, agrees);
    }
    all_agree
}
