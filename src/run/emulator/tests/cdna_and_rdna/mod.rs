//! What CDNA and RDNA add: instructions, matrix products, start-up and rules.

mod matrices;
mod rules;
mod start_up;
mod values;

use super::{assemble, launch};
use crate::run::emulator::Program;

/// A program that runs `source`, and then stores `v1` of each of up to 64 work-items.
fn storing_v1(cpu: &str, source: &str) -> Program {
    let store = "wait; s_nop 15; s_nop 3; v_lshlrev_b32 v0, 2, v0; global_store_dword v0, v1, s[4:5]";
    assemble(cpu, &format!("{source}; {store}"))
}

#[track_caller]
fn stored_by(program: &Program) -> Vec<u32> {
    let buffer = program.run(&launch(64)).unwrap_or_else(|error| panic!("{error}")).buffers.remove(0).unwrap();
    buffer.as_chunks().0.iter().map(|&dword| u32::from_le_bytes(dword)).collect()
}

/// What each of 64 work-items leaves in `v1`.
#[track_caller]
fn lanes(cpu: &str, source: &str) -> Vec<u32> {
    stored_by(&storing_v1(cpu, source))
}
