//! Gives a source location to each instruction that no source asked for, such as a copy, a spill, a wait or a nop.
//!
//! Such an instruction mostly serves the one after it, so it takes that one's location: the time in a wait then counts
//! for the line that needs the value. At a block's end it takes the location before it, and in the prologue the
//! function's own.

use crate::diag::LocationId;
use crate::isa::Code;

pub fn fill_locations(code: &mut Code, function: LocationId) {
    let all = code.blocks.iter_mut().flat_map(|block| &mut block.insts);
    for inst in all.take_while(|inst| inst.location.is_none()) {
        inst.location = function;
    }

    // A block that only sets exec has no location of its own, and falls through to the code that it serves.
    let mut next = function;
    for block in code.blocks.iter_mut().rev() {
        let last = block.insts.iter().rfind(|inst| !inst.location.is_none());
        next = last.map_or(next, |inst| inst.location);
        for inst in block.insts.iter_mut().rev() {
            next = inst.location.or(next);
            inst.location = next;
        }
    }
}
