//! Register allocation: from a listing to code with physical registers and a stack frame.
//!
//! One *attempt* runs these steps, each in the file of its name:
//!
//! 1. `spill` lowers the pressure of a file to its supply, if an earlier attempt ran out of that file.
//! 2. `constrain` adds the copies that tuples, ties and fixed operands need.
//! 3. `coalesce` joins the two sides of most copies into webs.
//! 4. `assign` gives each web a register: first the SGPRs, whose spills take VGPRs, and then the VGPRs.
//! 5. `lower` writes the code, with `copies` for the moves that are left and `frame` for the stack.
//! 6. `check` proves the result against the machine IR, under `-verify-machineinstrs`.
//!
//! Pressure alone does not tell whether tuples will fit. So an attempt that runs out of registers in step 4 only notes
//! that in the `supply`, and the next starts over from the original listing, with more spilled. Most functions take one.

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
use super::flow::MachineFlow;
use super::program::Listing;
use crate::abi::Resources;
use crate::diag::{Error, Span};
use crate::isa::Code;
use attempt::{Attempt, Failure};
use supply::Budgeter;

pub struct Allocated {
    /// A block's number is its label.
    pub code: Code,
    /// Of this function alone.
    pub resources: Resources,
    /// Whether a kernel needs its scratch wave offset.
    pub uses_scratch: bool,
    pub peaks: Peaks,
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
    let mut budgeter = Budgeter::new(listing.function, context);
    loop {
        match Attempt::run(listing, flow, context, &mut budgeter) {
            Ok(allocated) => return Ok(allocated),
            Err(Failure::Refused(error)) => return Err(error),
            Err(Failure::TryAgain) => {}
        }
    }
}
