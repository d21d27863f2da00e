//! Hints to the scheduler, which reorder the statements around them and must change no result.

use super::Statement;
use crate::fuzz::generator::Generator;

pub const STATEMENTS: &[Statement] = &[groups, barrier, strategy];

/// One kind of instruction, or any bits at all.
fn mask(g: &mut Generator) -> i32 {
    if g.chance(80) { 1 << g.rng.u8(..11) } else { g.rng.i32(..) }
}

fn groups(g: &mut Generator) {
    for _ in 0..g.rng.u8(1..16) {
        let mask = mask(g);
        let size = g.pick(&[0, 1, 1, 1, 2, 3, 8, i32::MAX, i32::MIN]);
        let id = g.rng.u8(..2);
        emit!(g, "call void @llvm.amdgcn.sched.group.barrier(i32 {mask}, i32 {size}, i32 {id})");
    }
}

fn barrier(g: &mut Generator) {
    let mask = if g.chance(50) { 0 } else { mask(g) };
    emit!(g, "call void @llvm.amdgcn.sched.barrier(i32 {mask})");
}

fn strategy(g: &mut Generator) {
    let number = g.rng.i32(-1..5);
    emit!(g, "call void @llvm.amdgcn.iglp.opt(i32 {number})");
}
