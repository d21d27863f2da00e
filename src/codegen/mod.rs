//! Turns machine IR into finished machine code. Each pass has a file or a folder, and the pipeline lists their order.
//!
//! | Pass | Works on | Job |
//! |---|---|---|
//! | [`insert_exec_masks`] | Selected blocks | Links them into a wave's code, with exec masks and branches |
//! | `schedule` | Machine IR | Orders each block for low register pressure and early loads |
//! | `regalloc` | Machine IR | Gives each value a register, and leaves machine code ([`Code`]) |
//! | [`branch_on_vcc`] | Machine code | Lets a branch test a lane mask itself |
//! | [`simplify_branches`] | Machine code | Removes needless jumps and blocks |
//! | [`shrink_instructions`] | Machine code | Picks the shortest encodings |
//! | [`move_shift_amounts`] | Machine code | Avoids an erratum of 64-bit shifts |
//! | [`insert_waits`] | Machine code | Adds `s_waitcnt` where a memory access must have completed |
//! | [`avoid_hazards`] | Machine code | Adds `s_nop` and the like where the hardware has no interlock |
//! | `issue` | Machine code | Adds RDNA's dual issues, clauses and hints |
//! | [`relax_branches`] | Machine code | Brings distant branch targets within reach |
//! | [`fill_locations()`] | Machine code | Gives inserted instructions the source line of a neighbour |
//!
//! The passes over machine code have one signature, [`CodePass`], and [`verify_code`] may run between any two of them.

mod branch_relaxation;
mod branches;
mod context;
mod dataflow;
mod exec_masks;
mod fill_locations;
mod hazards;
pub mod inline_asm;
mod issue;
mod listing;
mod liveness;
mod machine_flow;
mod preload_header;
mod regalloc;
mod report;
mod schedule;
mod shrink;
#[cfg(test)]
mod testing;
mod units;
mod vcc_branches;
mod verify;
mod waits;

pub use branch_relaxation::relax_branches;
pub use branches::simplify_branches;
pub use context::Context;
pub use exec_masks::insert_exec_masks;
pub use fill_locations::fill_locations;
pub use hazards::{avoid_hazards, move_shift_amounts};
pub use issue::{form_clauses, insert_delays, pair_instructions, release_vgprs};
pub use listing::Listing;
pub use machine_flow::MachineFlow;
pub use preload_header::prepend_preload_header;
pub use regalloc::{Allocated, Peaks, allocate};
pub use report::{DeclaredKernel, Report};
pub use schedule::{Schedule, hoist_invariants};
pub use shrink::shrink_instructions;
pub use vcc_branches::branch_on_vcc;
pub use verify::{verify_code, verify_encodable};
pub use waits::insert_waits;

use crate::diag::Result;
use crate::isa::Code;
use crate::target::FunctionTarget;

/// A pass over machine code, whose registers are physical. Its errors have no place in the source.
pub type CodePass = fn(&mut Code, &CodeContext) -> Result<()>;

/// What the passes over machine code know of a function, beside its code.
pub struct CodeContext<'a> {
    pub target: &'a FunctionTarget,
    pub is_kernel: bool,
}
