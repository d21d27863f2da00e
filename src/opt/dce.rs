//! Dead code elimination: deletes the instructions on which no effect depends, cycles of phis included.

use cranelift_entity::EntityRef;

use super::Context;
use crate::analysis::Changed;
use crate::diag::Result;
use crate::ir::Body;

pub fn run(_: &mut Context, body: &mut Body) -> Result<Changed> {
    Ok(remove_dead_code(body))
}

/// One backward sweep meets most uses before their definitions. A definition that the sweep has already passed, and
/// taken for dead, goes on a worklist.
pub fn remove_dead_code(body: &mut Body) -> Changed {
    let mut is_live = vec![false; body.value_count()];
    let mut is_passed = vec![false; body.value_count()];
    let mut revived = Vec::new();
    let mut dead_count = 0;
    for &inst in body.blocks.values().rev().flat_map(|block| block.insts.iter().rev()) {
        is_passed[inst.index()] = true;
        let op = body.op(inst);
        if !is_live[inst.index()] && !op.is_terminator() && op.effects().is_removable() {
            dead_count += 1;
            continue;
        }

        is_live[inst.index()] = true;
        let mut next = Some(inst);
        while let Some(user) = next {
            for &operand in body.operands(user) {
                if !is_live[operand.index()] && is_passed[operand.index()] {
                    dead_count -= 1;
                    revived.push(operand);
                }
                is_live[operand.index()] = true;
            }
            next = revived.pop();
        }
    }
    if dead_count == 0 {
        return Changed::Nothing;
    }

    for block in body.blocks.values_mut() {
        block.insts.retain(|inst| is_live[inst.index()]);
    }
    Changed::Instructions
}
