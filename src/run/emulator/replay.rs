//! The rules that let memory instructions be replayed after a page fault, where xnack may be on.
//!
//! A *clause* is an unbroken run of scalar, or of vector, memory instructions. After a page fault the hardware may run
//! a clause again from its start, when some of its results have already arrived. So a clause must leave its inputs as
//! they were:
//!
//! ```text
//! global_load_dword v4, v[2:3], off
//! global_load_dword v2, v[6:7], off    ; a replay of the first load would use this result as its address
//! ```

use super::fault::{Fault, fault};
use super::step::Step;
use crate::isa::{Flags, Format, RegSet, Role};

/// How many instructions of a clause LLVM's hazard recogniser looks back at.
pub const LLVM_CLAUSE_WINDOW: usize = 5;

/// The registers of the instructions in a clause.
#[derive(Clone, Copy, Default)]
pub struct Clause {
    reads: RegSet,
    writes: RegSet,
}

impl Clause {
    pub fn add(&mut self, step: &Step) {
        self.reads |= step.reads;
        self.writes |= step.writes;
    }

    /// Fails if the clause could not be replayed once `step` has joined it.
    pub fn check(&self, step: &Step) -> Result<(), Fault> {
        if self.writes.is_empty() {
            return Ok(());
        }
        // A load that is replayed would see what the store wrote.
        if step.info.has(Flags::STORE) {
            return Err(fault!("missing wait state: under xnack, a store may not end a run of loads"));
        }
        let overwritten_inputs = (self.reads | step.reads) & (self.writes | step.writes);
        match overwritten_inputs.first_reg() {
            None => Ok(()),
            Some(reg) => {
                Err(fault!("missing wait state: under xnack, a run of memory instructions both reads and writes {reg}"))
            }
        }
    }
}

/// Whether the memory instruction `step` joins the clause of the instruction just before it.
pub fn continues_clause(earlier: &Step, step: &Step) -> bool {
    match step.info.format {
        Format::Smem => earlier.info.format == Format::Smem,
        _ => earlier.info.format.is_vmem(),
    }
}

/// Fails if a scalar load overwrites its own address although it may be replayed.
///
/// A load that is not aligned to its size may straddle two pages. It then writes the part from the first, faults on
/// the second, and starts again.
pub fn check_scalar_load(step: &Step, address: u64, bytes: u8) -> Result<(), Fault> {
    if address.is_multiple_of(bytes.into()) {
        return Ok(());
    }
    let result = step.def(0);
    for role in [Role::Base, Role::Offset] {
        if let Some(input) = step.inst.operand(role).reg()
            && input.overlaps(result)
        {
            return Err(fault!(
                "under xnack, a scalar load of {bytes} bytes at {address:#x} is not aligned to its size, \
                 and so may not overwrite its address in {input}"
            ));
        }
    }
    Ok(())
}
