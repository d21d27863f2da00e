//! Removes needless jumps, and brings distant targets within reach.

use crate::diag::{Error, Result};
use crate::isa::{Block, Code, Flags, Inst, Label, Opcode, Operand, Processor};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

fn jump(target: Label) -> Inst {
    Inst::new(Opcode::s_branch, &[Operand::Label(target)])
}

fn falls_through(insts: &[Inst]) -> bool {
    !insts.last().is_some_and(|last| last.opcode.info().has(Flags::TERMINATOR))
}

fn inverse(branch: Opcode) -> Option<Opcode> {
    use Opcode::*;
    let pairs =
        [(s_cbranch_scc0, s_cbranch_scc1), (s_cbranch_vccz, s_cbranch_vccnz), (s_cbranch_execz, s_cbranch_execnz)];
    pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).find(|pair| pair.0 == branch).map(|pair| pair.1)
}

/// Afterwards every block is reachable, holds a terminator only at its end and, but for the first, is a branch's target.
pub fn simplify(code: &mut Code) {
    for block in &mut code.blocks {
        let end = block.insts.iter().position(|inst| inst.opcode.info().has(Flags::TERMINATOR));
        block.insts.truncate(end.map_or(usize::MAX, |end| end + 1));
    }
    if code.blocks.len() > 1 {
        thread_jumps(code);
        remove_unreachable(code);
        remove_jumps_to_next(code);
        join_blocks(code);
    }
}

/// Sends each branch past the blocks that are empty or only jump on.
fn thread_jumps(code: &mut Code) {
    let positions = code.positions();
    // Last to first, so that a chain of forward jumps is already resolved, and a cycle does no harm.
    let mut ends: Vec<usize> = (0..code.blocks.len()).collect();
    for (position, block) in code.blocks.iter().enumerate().rev() {
        match block.insts[..] {
            [] if position + 1 < ends.len() => ends[position] = ends[position + 1],
            [Inst { opcode: Opcode::s_branch, operands: [Operand::Label(to), ..], .. }] => {
                ends[position] = ends[positions[to]]
            }
            _ => {}
        }
    }
    let ends_wave = |block: &Block| block.insts.first().is_some_and(|first| first.opcode == Opcode::s_endpgm);
    let heads: Vec<_> = code.blocks.iter().map(|block| (block.label, ends_wave(block))).collect();
    for inst in code.blocks.iter_mut().flat_map(|block| &mut block.insts) {
        match inst.target().map(|target| heads[ends[positions[target]]]) {
            Some((_, true)) if inst.opcode == Opcode::s_branch => *inst = Inst::new(Opcode::s_endpgm, &[]),
            Some((label, _)) => inst.operands[0] = Operand::Label(label),
            None => {}
        }
    }
}

fn remove_unreachable(code: &mut Code) {
    let positions = code.positions();
    let mut is_reached = vec![false; code.blocks.len()];
    let mut work = vec![0];
    while let Some(position) = work.pop() {
        if position < is_reached.len() && !std::mem::replace(&mut is_reached[position], true) {
            let insts = &code.blocks[position].insts;
            work.extend(insts.iter().filter_map(Inst::target).map(|target| positions[target]));
            work.extend(falls_through(insts).then_some(position + 1));
        }
    }
    code.blocks.retain(|block| is_reached[positions[block.label]]);
}

fn remove_jumps_to_next(code: &mut Code) {
    let positions = code.positions();
    // The first of the later blocks that has instructions; a jump to any block up to it goes nowhere.
    let (mut next_filled, mut next_opcode) = (code.blocks.len(), None);
    for (position, Block { insts, .. }) in code.blocks.iter_mut().enumerate().rev() {
        let goes_nowhere =
            |inst: &Inst| inst.target().is_some_and(|to| (position + 1..=next_filled).contains(&positions[to]));
        insts.pop_if(|last| last.opcode == Opcode::s_endpgm && next_opcode == Some(last.opcode));
        while insts.pop_if(|last| goes_nowhere(last)).is_some() {}
        if let [.., branch, last] = &mut insts[..]
            && let Some(inverse) = inverse(branch.opcode).filter(|_| last.opcode == Opcode::s_branch)
        {
            if branch.target() == last.target() {
                *branch = *last;
                insts.pop();
            } else if goes_nowhere(branch) {
                *branch = Inst { opcode: inverse, ..*last };
                insts.pop();
            }
        }
        if let Some(first) = insts.first() {
            (next_filled, next_opcode) = (position, Some(first.opcode));
        }
    }
}

fn join_blocks(code: &mut Code) {
    let mut is_target = SecondaryMap::<Label, bool>::with_capacity(code.label_count());
    code.insts().filter_map(Inst::target).for_each(|target| is_target[target] = true);
    code.blocks.dedup_by(|block, before| {
        let joins = !is_target[block.label];
        if joins && falls_through(&before.insts) {
            before.insts.append(&mut block.insts);
        }
        joins
    });
}

/// How far a branch reaches, in bytes.
const REACH: u32 = 128 << 10;
/// Long code is cut into stretches, each followed by an island of at most this many jumps.
const ISLAND_JUMPS: usize = 2000;
/// With its island a stretch takes less than a quarter of the reach.
const STRETCH_BYTES: u32 = 24 << 10;
/// So a branch reaches all of the stretches up to this many away.
const STRETCHES_IN_REACH: usize = 3;

/// Leads each branch whose target is too far over a chain of jumps. Unlike `s_setpc_b64` those need no free SGPRs and
/// leave scc alone, so this can run last.
pub fn extend_reach(code: &mut Code, processor: &Processor) -> Result<()> {
    let count: usize = code.blocks.iter().map(|block| block.insts.len()).sum();
    let longest_inst = 20;
    if count * longest_inst < REACH as usize || code.insts().map(|inst| inst.size(processor)).sum::<u32>() < REACH {
        return Ok(());
    }
    let mut stretches = cut(code, processor);
    let mut homes = SecondaryMap::<Label, usize>::new();
    for (home, blocks) in stretches.iter().enumerate() {
        blocks.iter().for_each(|block| homes[block.label] = home);
    }
    let mut islands: Vec<Vec<Block>> = vec![Vec::new(); stretches.len()];
    let mut stops = FxHashMap::<(usize, Label), Label>::default();
    for (home, blocks) in stretches.iter_mut().enumerate() {
        for inst in blocks.iter_mut().flat_map(|block| &mut block.insts) {
            let Some(target) = inst.target() else { continue };
            // The chain is laid from the target outward, so that all branches to it share their stops.
            let (mut at, mut label) = (homes[target], target);
            while at.abs_diff(home) > STRETCHES_IN_REACH {
                at = if at < home { at + STRETCHES_IN_REACH } else { at - STRETCHES_IN_REACH };
                label = *stops.entry((at, target)).or_insert_with(|| {
                    let stop = code.new_label();
                    islands[at].push(Block { label: stop, insts: vec![jump(label)] });
                    stop
                });
                if islands[at].len() > ISLAND_JUMPS {
                    let message = format!("a function exceeds the limit of {ISLAND_JUMPS} overlapping long branches");
                    return Err(Error::plain(message));
                }
            }
            inst.operands[0] = Operand::Label(label);
        }
    }
    for (blocks, island) in stretches.into_iter().zip(islands) {
        code.blocks.extend(blocks);
        if !island.is_empty() {
            let beyond = code.new_label();
            if code.blocks.last().is_some_and(|last| falls_through(&last.insts)) {
                code.push(jump(beyond));
            }
            code.blocks.extend(island);
            code.start_block(beyond);
        }
    }
    join_blocks(code);
    Ok(())
}

/// Takes the blocks out of `code`, split where a stretch ends.
fn cut(code: &mut Code, processor: &Processor) -> Vec<Vec<Block>> {
    let (mut stretches, mut blocks, mut bytes) = (Vec::new(), Vec::new(), 0);
    for Block { label, insts } in std::mem::take(&mut code.blocks) {
        let mut piece = Block { label, insts: Vec::new() };
        for inst in insts {
            if bytes >= STRETCH_BYTES {
                blocks.push(std::mem::replace(&mut piece, Block { label: code.new_label(), insts: Vec::new() }));
                stretches.push(std::mem::take(&mut blocks));
                bytes = 0;
            }
            bytes += inst.size(processor);
            piece.insts.push(inst);
        }
        blocks.push(piece);
    }
    stretches.push(blocks);
    stretches
}
