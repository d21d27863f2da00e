//! Removes needless jumps and blocks.
//!
//! The earlier passes name every successor in a branch, and many of their blocks are empty once copies are coalesced.
//! After this pass every block is reachable, has a terminator only at its end and, but for the entry, is the target of
//! a branch.

use super::CodeContext;
use crate::diag::Result;
use crate::graph;
use crate::isa::{Block, Code, Flags, Inst, Label, Opcode, Operand};

pub fn simplify_branches(code: &mut Code, _: &CodeContext) -> Result<()> {
    for block in &mut code.blocks {
        if let Some(terminator) = block.insts.iter().position(is_terminator) {
            block.insts.truncate(terminator + 1);
        }
    }
    if code.blocks.len() > 1 {
        thread_jumps(code);
        remove_unreachable_blocks(code);
        remove_jumps_to_next(code);
        merge_blocks(code);
    }
    Ok(())
}

fn is_terminator(inst: &Inst) -> bool {
    inst.opcode.info().has(Flags::TERMINATOR)
}

/// Whether control can go on from the block's end to the next block.
pub(super) fn falls_through(block: &Block) -> bool {
    !block.insts.last().is_some_and(is_terminator)
}

/// The conditional branch that is taken exactly when `branch` is not.
fn inverse(branch: Opcode) -> Option<Opcode> {
    use Opcode::*;
    match branch {
        s_cbranch_scc0 => Some(s_cbranch_scc1),
        s_cbranch_scc1 => Some(s_cbranch_scc0),
        s_cbranch_vccz => Some(s_cbranch_vccnz),
        s_cbranch_vccnz => Some(s_cbranch_vccz),
        s_cbranch_execz => Some(s_cbranch_execnz),
        s_cbranch_execnz => Some(s_cbranch_execz),
        _ => None,
    }
}

/// The block at which a branch in effect arrives.
#[derive(Clone, Copy)]
struct Destination {
    label: Label,
    starts_with_endpgm: bool,
}

/// Sends each branch past the blocks that are empty or only jump on. A jump to `s_endpgm` becomes `s_endpgm`.
fn thread_jumps(code: &mut Code) {
    let positions = code.positions();
    let own_destination = |block: &Block| Destination {
        label: block.label,
        starts_with_endpgm: block.insts.first().is_some_and(|first| first.opcode == Opcode::s_endpgm),
    };
    let mut destinations: Vec<Destination> = code.blocks.iter().map(own_destination).collect();

    // Going from last to first resolves a chain of forward jumps in one sweep, and cannot hang on a cycle.
    for (position, block) in code.blocks.iter().enumerate().rev() {
        match block.insts[..] {
            [] if position + 1 < destinations.len() => destinations[position] = destinations[position + 1],
            [Inst { opcode: Opcode::s_branch, operands: [Operand::Label(target), ..], .. }] => {
                destinations[position] = destinations[positions[target]]
            }
            _ => {}
        }
    }

    for inst in code.blocks.iter_mut().flat_map(|block| &mut block.insts) {
        let Some(target) = inst.target() else { continue };
        let destination = destinations[positions[target]];
        if destination.starts_with_endpgm && inst.opcode == Opcode::s_branch {
            *inst = Inst { location: inst.location, ..Inst::new(Opcode::s_endpgm, &[]) };
        } else {
            inst.operands[0] = Operand::Label(destination.label);
        }
    }
}

fn remove_unreachable_blocks(code: &mut Code) {
    let positions = code.positions();
    let mut is_reached = vec![false; code.blocks.len()];
    let mut worklist = vec![0];
    while let Some(position) = worklist.pop() {
        if position == code.blocks.len() || is_reached[position] {
            continue;
        }
        is_reached[position] = true;

        let block = &code.blocks[position];
        worklist.extend(block.insts.iter().filter_map(Inst::target).map(|target| positions[target]));
        if falls_through(block) {
            worklist.push(position + 1);
        }
    }
    code.blocks.retain(|block| is_reached[positions[block.label]]);
}

/// Rewrites the end of each block, where `next` is any label that falling through would reach:
///
/// ```text
/// s_endpgm; next: s_endpgm          =>  next: s_endpgm
/// any branch to next                =>  nothing
/// s_cbranch_scc0 a; s_branch a      =>  s_branch a
/// s_cbranch_scc0 next; s_branch a   =>  s_cbranch_scc1 a
/// ```
fn remove_jumps_to_next(code: &mut Code) {
    let positions = code.positions();
    // The position of the first later block that is not empty, and that block's first opcode.
    let mut next_position = code.blocks.len();
    let mut next_opcode = None;
    for (position, Block { insts, .. }) in code.blocks.iter_mut().enumerate().rev() {
        let reached_by_falling = position + 1..=next_position;
        let goes_to_next = |inst: &Inst| inst.target().is_some_and(|to| reached_by_falling.contains(&positions[to]));

        if next_opcode == Some(Opcode::s_endpgm) {
            insts.pop_if(|last| last.opcode == Opcode::s_endpgm);
        }
        while insts.last().is_some_and(goes_to_next) {
            insts.pop();
        }
        if let [.., branch, jump] = &mut insts[..]
            && jump.opcode == Opcode::s_branch
            && let Some(inverse) = inverse(branch.opcode)
        {
            if branch.target() == jump.target() {
                *branch = *jump;
                insts.pop();
            } else if goes_to_next(branch) {
                *branch = Inst { opcode: inverse, location: branch.location, ..*jump };
                insts.pop();
            }
        }

        if let Some(first) = insts.first() {
            next_position = position;
            next_opcode = Some(first.opcode);
        }
    }
}

/// Appends each block that no branch names to the block before it, or drops it if that one does not fall through.
pub(super) fn merge_blocks(code: &mut Code) {
    let mut is_target = graph::table::<Label, bool>(code.label_count());
    for target in code.insts().filter_map(Inst::target) {
        is_target[target] = true;
    }

    // `dedup_by` removes the blocks for which the closure holds, and shows it the last block that stays.
    code.blocks.dedup_by(|block, previous| {
        if is_target[block.label] {
            return false;
        }
        if falls_through(previous) {
            previous.insts.append(&mut block.insts);
        }
        true
    });
}

#[cfg(test)]
mod tests {
    use super::simplify_branches;
    use crate::codegen::testing::assert_rewrites;

    #[test]
    fn inverts_a_branch_over_a_jump() {
        let input = "s_cbranch_scc0 label1\n s_branch label2\n label1:\n s_nop 1\n label2:\n s_nop 2\n s_endpgm";
        let expected = "s_cbranch_scc1 label2\n s_nop 1\n label2:\n s_nop 2\n s_endpgm";
        assert_rewrites(simplify_branches, "gfx803", input, expected);
    }

    #[test]
    fn threads_a_jump_and_drops_its_block() {
        let input = "s_cbranch_execz label1\n s_nop 1\n s_endpgm\n label1:\n s_branch label2\n label2:\n s_endpgm";
        let expected = "s_cbranch_execz label2\n s_nop 1\n label2:\n s_endpgm";
        assert_rewrites(simplify_branches, "gfx803", input, expected);
    }

    #[test]
    fn keeps_an_endless_loop() {
        let endless = "s_nop 0\n label1:\n s_branch label1";
        assert_rewrites(simplify_branches, "gfx803", endless, endless);
    }
}
