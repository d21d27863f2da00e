//! Spilling: lowers the pressure in one register file to a limit, by keeping values in memory.
//!
//! **The idea** is Belady's, as Braun and Hack apply it in "Register Spilling and Live-Range Splitting for SSA-Form
//! Programs" (CC 2009). One scan goes through the listing with the set of variables that are in registers. Wherever
//! that set is too large, it evicts those whose next use is furthest away, weighed by what they would cost.
//!
//! A variable's first eviction is its *cut*. Up to there it stays in its own register. It is stored once, just after its
//! definition, and each block that uses it after the cut reloads it into a fresh variable. With room for two:
//!
//! ```text
//! a = ...                 a = ...;  slot = copy a
//! b = ...                 b = ...
//! c = ...           =>    c = ...                      a is evicted: b is needed sooner
//! use b, c                use b, c
//! use a                   a' = copy slot;  use a'
//! ```
//!
//! **The invariant.** The store dominates every reload, and a reload lives within one block. So no phi has to be
//! repaired, and the result is again an ordinary listing, in which the stores and reloads are copies.
//!
//! A constant is made anew instead of being stored. An evicted phi is in memory from the start, with its temporary, so
//! its inputs are stored straight to its slot.

mod batch;
mod evict;
mod rewrite;

use cranelift_entity::SecondaryMap;

use crate::codegen::listing::{File, Listing, Point};
use crate::codegen::machine_flow::MachineFlow;
use crate::mir::{Inst, VReg};
pub use batch::batch_reloads;

/// What the scan has decided.
struct Plan {
    /// The steps after this point no longer find the variable in its own register. `NEVER` if it is not spilled, and
    /// `FIRST` if it is in memory throughout.
    cuts: SecondaryMap<VReg, Point>,
    /// Each point after which a variable, or its reload, leaves its register, in order.
    evictions: Vec<(Point, VReg)>,
}

impl Plan {
    fn is_spilled(&self, variable: VReg) -> bool {
        self.cuts[variable] != Point::NEVER
    }
}

/// At most `limit` variables of the file stay live anywhere, and `limit_across` of an instruction through it.
pub fn spill<'a>(
    listing: &Listing<'a>,
    flow: &MachineFlow,
    file: File,
    limit: u32,
    limit_across: impl Fn(&Inst) -> u32,
) -> Listing<'a> {
    let plan = evict::plan(listing, flow, file, limit, limit_across);
    rewrite::rewrite(listing, file, &plan)
}
