//! Deletes the instructions on which no effect depends, cycles of phis included.

use cranelift_entity::EntityRef;

use crate::ir::Body;

pub fn run(body: &mut Body) -> bool {
    let mut live = vec![false; body.value_count()];
    let mut passed = vec![false; body.value_count()];
    // One backward sweep meets most uses before their definitions. The others wait here.
    let mut late = Vec::new();
    let mut dead_count = 0;
    for &inst in body.blocks.values().rev().flat_map(|block| block.insts.iter().rev()) {
        passed[inst.index()] = true;
        let op = body.op(inst);
        if !live[inst.index()] && !op.is_terminator() && op.effects().is_removable() {
            dead_count += 1;
            continue;
        }
        live[inst.index()] = true;
        let mut next = Some(inst);
        while let Some(user) = next {
            for &operand in body.operands(user) {
                if !std::mem::replace(&mut live[operand.index()], true) && passed[operand.index()] {
                    dead_count -= 1;
                    late.push(operand);
                }
            }
            next = late.pop();
        }
    }
    if dead_count > 0 {
        body.blocks.values_mut().for_each(|block| block.insts.retain(|inst| live[inst.index()]));
    }
    dead_count > 0
}
