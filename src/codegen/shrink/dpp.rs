//! Folds a DPP move into the instruction after it, as in each step of a reduction across lanes.
//!
//! ```text
//! v_mov_b32_dpp v1, v0 row_shr:1 bound_ctrl:1
//! v_add_f32_e32 v1, v0, v1                      =>    v_add_f32_dpp v1, v0, v0 row_shr:1 bound_ctrl:1
//! ```
//!
//! The user overwrites the move's result, so nothing else can read that.

use crate::isa::{Form, Inst, Modifiers, Opcode, Opcode::*, Processor};

/// The masks of rows and of banks that disable no lane.
const ALL: u8 = 0xf;

pub fn fold_moves(insts: &mut Vec<Inst>, processor: &Processor) {
    insts.dedup_by(|user, mov| {
        let Some(folded) = fold(mov, user, processor) else { return false };
        *mov = folded;
        true
    });
}

fn fold(mov: &Inst, user: &Inst, processor: &Processor) -> Option<Inst> {
    // A lane that DPP disables would skip the operation too, and not only the move.
    let dpp = mov.modifiers.dpp;
    let writes_every_lane = dpp.bound_ctrl && dpp.row_mask == ALL && dpp.bank_mask == ALL;
    if mov.opcode != v_mov_b32_dpp || mov.form != Form::Dpp || !writes_every_lane || mov.verbatim {
        return None;
    }
    let [moved, source, ..] = mov.operands;
    let [result, a, b, ..] = user.operands;
    if !is_reduction_step(user.opcode) || user.form != Form::Native || user.verbatim || result != moved {
        return None;
    }

    // DPP applies to the first source, and the second must be a VGPR.
    let (opcode, other) = if a == moved { (user.opcode, b) } else { (user.opcode.swapped_on(processor)?, a) };
    if (a == moved) == (b == moved) || !other.is_vgpr() {
        return None;
    }
    let folded = Inst::with_modifiers(opcode, &[result, source, other], Modifiers { dpp, ..user.modifiers });
    folded.check(processor).is_ok().then_some(Inst { location: user.location, ..folded })
}

fn is_reduction_step(opcode: Opcode) -> bool {
    let on_floats = [v_add_f32, v_mul_f32, v_min_f32, v_max_f32];
    let on_integers = [v_add_u32, v_min_i32, v_max_i32, v_min_u32, v_max_u32, v_and_b32, v_or_b32, v_xor_b32];
    on_floats.contains(&opcode) || on_integers.contains(&opcode)
}
