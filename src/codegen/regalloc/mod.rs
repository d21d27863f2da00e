//! Register allocation: from a listing to code with physical registers and a stack frame.
//!
//! | Term | Meaning |
//! |---|---|
//! | Variable | One dword of a value. A wide operand is a *tuple* of them, in neighbouring registers |
//! | Tie | A result that takes over the register of a source |
//! | Web | Variables that coalescing has joined, and that share a register |
//! | Group | Webs that take neighbouring registers, since they form a tuple somewhere |
//! | Register file | The SGPRs or the VGPRs. Its *supply* is the part that an attempt may assign |
//!
//! One *attempt* (`attempt.rs`) runs these steps, each of which is a module:
//!
//! 1. `spill` lowers a register file's pressure to its supply, if an earlier attempt ran out of it.
//! 2. `constrain` adds the copies that tuples, ties and fixed operands need.
//! 3. `coalesce` joins the two sides of most copies into webs.
//! 4. `assign` gives each web a register: first the SGPRs, whose spills take VGPRs, and then the VGPRs.
//! 5. `lower` writes the code, with `copies` for the moves that are left and `frame` for the stack.
//! 6. `check` proves the result against the machine IR, under `-verify-machineinstrs`.
//!
//! Pressure alone does not tell whether tuples will fit. So an attempt that runs out of registers in step 4 only notes
//! that (`supply.rs`), and the next starts over from the original listing, with more spilled. Most functions take one.

mod assign;
mod attempt;
mod check;
mod coalesce;
mod constrain;
mod copies;
mod frame;
mod location;
mod lower;
mod spill;
mod supply;
#[cfg(test)]
mod tests;

use super::Context;
use super::listing::Listing;
use super::machine_flow::MachineFlow;
use crate::abi::Resources;
use crate::diag::{Error, Span};
use crate::isa::Code;
use attempt::{Attempt, Failure};
use supply::RetryState;

pub struct Allocated {
    /// A block's number is its label.
    pub code: Code,
    /// Of this function alone.
    pub resources: Resources,
    /// Whether a kernel needs its scratch wave offset.
    pub uses_scratch: bool,
    pub peaks: Peaks,
    pub vector_webs: WebCounts,
}

/// How many webs have a VGPR, and how many of those got it from regalloc2.
#[derive(Clone, Copy, Default)]
pub struct WebCounts {
    pub all: usize,
    pub by_regalloc2: usize,
}

#[derive(Clone, Copy)]
pub struct Peaks {
    pub scalar: Peak,
    pub vector: Peak,
}

/// The most registers of a bank that hold values at once, and the first block in which they do.
#[derive(Clone, Copy, Debug)]
pub struct Peak {
    pub registers: u32,
    pub span: Span,
}

pub fn allocate(listing: &Listing, flow: &MachineFlow, context: &Context) -> Result<Allocated, Error> {
    let mut retry = RetryState::new(listing.function, context);
    loop {
        match Attempt::run(listing, flow, context, &mut retry) {
            Ok(allocated) => return Ok(allocated),
            Err(Failure::Refused(error)) => return Err(error),
            Err(Failure::TryAgain) => {}
        }
    }
}
