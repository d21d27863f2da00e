//! Puts an instruction that needs some operands in SGPRs in a loop over the distinct values that the lanes give them.

use super::{flow, shape};
use crate::analysis::{Aliases, Flow, Spread, Uniformity};
use crate::ir::{Body, Builder, FuncId, IntPredicate, Intrinsic, Module, Op, Type, Value};
use cranelift_entity::EntitySet;
use smallvec::{SmallVec, smallvec};

/// Positions among an instruction's operands.
type Positions = SmallVec<[usize; 2]>;

/// Makes the target of each indirect call uniform.
pub fn calls(body: &mut Body) -> bool {
    run(body, |body, inst| match body.op(inst) {
        Op::CallIndirect(_) => smallvec![body.operands(inst).len() - 1],
        _ => smallvec![],
    })
}

/// Makes the descriptor and the scalar offset of each buffer access uniform. They nearly always are, which only the
/// analysis of the finished function can show.
pub fn buffer_accesses(module: &mut Module, id: FuncId) {
    let scalar_operands = |body: &Body, inst| -> Positions {
        match body.op(inst) {
            Op::Intrinsic(Intrinsic::RawBufferLoad) => smallvec![0, 2],
            Op::Intrinsic(Intrinsic::RawBufferStore) => smallvec![1, 3],
            _ => smallvec![],
        }
    };
    let body = &module.bodies[id];
    let insts = body.blocks.values().flat_map(|block| &block.insts);
    let operands =
        insts.flat_map(|&inst| scalar_operands(body, inst).into_iter().map(move |at| body.operand(inst, at)));
    let mut operands = operands.peekable();
    if operands.peek().is_none() {
        return;
    }
    let flow = Flow::new(body);
    let uniformity = Uniformity::new(module, id, &flow, &Aliases::new(module, id, &flow));
    let mut divergent = EntitySet::new();
    divergent.extend(operands.filter(|&operand| uniformity.spread(operand) == Spread::Divergent));
    let divergent_operands = |body: &Body, inst| {
        scalar_operands(body, inst).into_iter().filter(|&at| divergent.contains(body.operand(inst, at))).collect()
    };
    if run(&mut module.bodies[id], divergent_operands) {
        shape::finish(&mut module.bodies[id]);
    }
}

fn run(body: &mut Body, positions: impl Fn(&Body, Value) -> Positions) -> bool {
    let mut changed = false;
    for block in body.blocks.keys() {
        if body[block].insts.iter().all(|&inst| positions(body, inst).is_empty()) {
            continue;
        }
        let insts = body.take_insts(block);
        let mut b = Builder::new(body, block);
        for inst in insts {
            match &positions(b.body, inst)[..] {
                [] => drop(b.keep(inst)),
                positions => serve_in_turn(&mut b, inst, positions),
            }
        }
        let last = b.block;
        flow::take_over_edges(body, block, last);
        changed = true;
    }
    changed
}

/// Each round runs `inst` for the lanes that agree with the first one left.
fn serve_in_turn(b: &mut Builder, inst: Value, positions: &[usize]) {
    let [pick, serve, latch, rest] = [(); 4].map(|()| b.body.add_block());
    let (copy, ty) = (b.body.duplicate(inst), b.ty(inst));
    b.inherit(inst);
    b.br(pick);

    b.block = pick;
    let mut agreements = Vec::new();
    for &position in positions {
        let own = b.body.operand(inst, position);
        let chosen = b.call(Intrinsic::ReadFirstLane, &[own]);
        b.body.operands_mut(copy)[position] = chosen;
        let (equal, ty) = (b.icmp(IntPredicate::Eq, chosen, own), b.ty(own));
        match ty.is_vector() {
            true => agreements.extend((0..ty.lanes()).map(|lane| b.extract_element(equal, lane))),
            false => agreements.push(equal),
        }
    }
    let served = agreements.into_iter().reduce(|all, one| b.and(all, one)).expect("there is an operand");
    b.cond_br(served, serve, latch);

    b.block = serve;
    b.keep(copy);
    b.br(latch);

    b.block = latch;
    if ty != Type::Void {
        let undefined = b.body.undef(ty);
        b.body[inst].op = Op::Phi;
        b.body.set_incoming(inst, &[(serve, copy), (pick, undefined)]);
        b.keep(inst);
    }
    b.cond_br(served, rest, pick);
    b.block = rest;
}
