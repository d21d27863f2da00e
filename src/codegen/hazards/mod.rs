//! Keeps instructions apart where the hardware lacks an interlock.
//!
//! | Module | Processors | Remedy |
//! |---|---|---|
//! | `wait_states` | GCN and CDNA | A distance, made up with `s_nop` |
//! | `errata` | RDNA | An instruction that makes one unit wait for another, mostly `s_waitcnt_depctr` |
//! | `wide_shift` | CDNA 2 | Another register |
//!
//! Hazards cross branches, so the first two are dataflow analyses. They cross calls too: a function ends all its hazards
//! before it calls or returns, since any instruction may follow.

mod errata;
mod wait_states;
mod wide_shift;

use super::CodeContext;
use crate::diag::Result;
use crate::isa::{Code, Flags, Inst, Opcode, Reg, Role};
pub use wait_states::Clause;
pub use wide_shift::move_shift_amounts;

pub fn avoid_hazards(code: &mut Code, context: &CodeContext) -> Result<()> {
    errata::repair_errata(code, context);
    wait_states::insert_nops(code, context);
    Ok(())
}

/// Whether `inst` is a call or a return.
fn leaves_function(inst: &Inst) -> bool {
    inst.opcode.info().has(Flags::CALL) || inst.opcode == Opcode::s_setpc_b64
}

fn reads(inst: &Inst, reg: Reg) -> bool {
    inst.read().any(|source| source.overlaps(reg))
}

fn writes(inst: &Inst, reg: Reg) -> bool {
    inst.written().any(|result| result.overlaps(reg))
}

fn is_in_role(inst: &Inst, role: Role, reg: Reg) -> bool {
    inst.operand(role).reg().is_some_and(|operand| operand.overlaps(reg))
}
