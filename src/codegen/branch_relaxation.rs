//! Brings each branch's target within the 128 KiB that its 16-bit offset reaches.
//!
//! Long code is cut into sections, and a *branch island* of plain jumps may follow each. A branch to a distant section
//! hops there from island to island:
//!
//! ```text
//! section 0:  s_cbranch_scc1 far   =>   section 0:  s_cbranch_scc1 hop
//!                                       island 2:   hop: s_branch far
//! section 5:  far:                      section 5:  far:
//! ```
//!
//! A jump through `s_setpc_b64` would need two free SGPRs and would overwrite scc. Hops need neither, and they only add
//! distance between instructions, so this pass can run last without undoing waits or hazard distances.
//!
//! Where [`Processor::branch_offset_bug`], a branch by exactly 0x3f dwords gets an `s_nop` to jump over.

use std::ops::Range;

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::CodeContext;
use super::branches::{falls_through, merge_blocks};
use super::dataflow::{Edit, apply};
use crate::diag::{Error, Result};
use crate::isa::{Block, Code, Inst, Label, Opcode, Operand, Processor};

const REACH_BYTES: u32 = 128 << 10;

/// The offsets that a branch can encode, in bytes from its own end.
pub(super) const BRANCH_OFFSETS: Range<i64> = -(REACH_BYTES as i64)..REACH_BYTES as i64;

/// A section and a full island take less than a quarter of the reach. So a branch reaches anywhere in the sections, and
/// the islands, that are up to `SECTIONS_IN_REACH` away from its own.
const SECTION_BYTES: u32 = 24 << 10;
const MAX_ISLAND_JUMPS: usize = 2000;
const SECTIONS_IN_REACH: usize = 3;

/// The size of the longest `p_symbol_address`, which stands for several instructions.
const MAX_INST_BYTES: usize = 32;
const MAX_ACCESS_BYTES: u32 = 12;

const FAULTY_OFFSET_BYTES: u32 = 4 * 0x3f;

pub fn relax_branches(code: &mut Code, context: &CodeContext) -> Result<()> {
    let processor = context.target.processor;
    let padding = |inst: &Inst| if processor.branch_offset_bug && inst.target().is_some() { 4 } else { 0 };
    let most_bytes = |inst: &Inst| inst.size(processor) + padding(inst);
    if may_exceed_reach(code) && code.insts().map(most_bytes).sum::<u32>() >= REACH_BYTES {
        add_islands(code, processor)?;
    }
    // Padding one branch lengthens others.
    while processor.branch_offset_bug && pad_faulty_branches(code, processor) {}
    Ok(())
}

/// Puts an `s_nop` after each branch that has the faulty offset, and says whether there was one.
fn pad_faulty_branches(code: &mut Code, processor: &Processor) -> bool {
    let mut starts = SecondaryMap::<Label, u32>::with_capacity(code.label_count());
    let mut address = 0;
    for block in &code.blocks {
        starts[block.label] = address;
        address += block.insts.iter().map(|inst| inst.size(processor)).sum::<u32>();
    }

    let mut has_padded = false;
    for block in &mut code.blocks {
        let mut end = starts[block.label];
        let mut edits = Vec::new();
        for (index, inst) in block.insts.iter().enumerate() {
            end += inst.size(processor);
            if inst.target().is_some_and(|target| starts[target] == end + FAULTY_OFFSET_BYTES) {
                edits.push(Edit { index: index + 1, insert: Some(Inst::new(Opcode::s_nop, &[Operand::Const(0)])) });
            }
        }
        has_padded |= !edits.is_empty();
        apply(&edits, &mut block.insts);
    }
    has_padded
}

fn add_islands(code: &mut Code, processor: &Processor) -> Result<()> {
    let mut sections = take_sections(code, processor);
    let mut islands = Islands::new(&sections);
    for (section, blocks) in sections.iter_mut().enumerate() {
        for inst in blocks.iter_mut().flat_map(|block| &mut block.insts) {
            if let Some(target) = inst.target() {
                inst.operands[0] = Operand::Label(islands.first_hop(section, target, code)?);
            }
        }
    }

    for (blocks, island) in sections.into_iter().zip(islands.jumps) {
        code.blocks.extend(blocks);
        append_island(code, island);
    }
    merge_blocks(code);
    Ok(())
}

/// A quick test that rules out nearly all functions, without a look at their instructions.
pub(super) fn may_exceed_reach(code: &Code) -> bool {
    let inst_count: usize = code.blocks.iter().map(|block| block.insts.len()).sum();
    inst_count * MAX_INST_BYTES >= REACH_BYTES as usize
}

fn jump(target: Label) -> Inst {
    Inst::new(Opcode::s_branch, &[Operand::Label(target)])
}

/// Takes the blocks out of `code`, in sections. A block that crosses the end of a section is split there.
fn take_sections(code: &mut Code, processor: &Processor) -> Vec<Vec<Block>> {
    let mut sections = Vec::new();
    let mut section = Vec::new();
    let mut section_bytes = 0;
    for Block { label, insts } in std::mem::take(&mut code.blocks) {
        let mut block = Block { label, insts: Vec::new() };
        let mut inseparable = 0;
        for inst in insts {
            let may_split = inseparable == 0;
            inseparable = followers(&inst).max(inseparable - u32::from(!may_split));
            if may_split && section_bytes + inseparable * MAX_ACCESS_BYTES >= SECTION_BYTES {
                section.push(block);
                sections.push(section);
                block = Block { label: code.new_label(), insts: Vec::new() };
                section = Vec::new();
                section_bytes = 0;
            }
            section_bytes += inst.size(processor);
            block.insts.push(inst);
        }
        section.push(block);
    }
    sections.push(section);
    sections
}

/// How many of the instructions after `inst` must stay with it: a clause, or one that it binds.
fn followers(inst: &Inst) -> u32 {
    match (inst.opcode, inst.operands[0]) {
        (Opcode::s_clause, Operand::Const(bits)) => (bits & 63) as u32 + 1,
        _ => u32::from(inst.binds_next()),
    }
}

/// The island after each section. Both are known by the section's index.
struct Islands {
    /// For each island, its blocks of one jump each.
    jumps: Vec<Vec<Block>>,
    section_of: SecondaryMap<Label, usize>,
    /// For an island and a final target, the jump there that leads towards the target.
    hops: FxHashMap<(usize, Label), Label>,
}

impl Islands {
    fn new(sections: &[Vec<Block>]) -> Islands {
        let mut section_of = SecondaryMap::new();
        for (section, blocks) in sections.iter().enumerate() {
            for block in blocks {
                section_of[block.label] = section;
            }
        }
        Islands { jumps: vec![Vec::new(); sections.len()], section_of, hops: FxHashMap::default() }
    }

    /// The label that a branch in the section `from` must name to get to `target`.
    ///
    /// The chain of hops is laid from the target towards the branch, so that all branches to one target share it.
    fn first_hop(&mut self, from: usize, target: Label, code: &mut Code) -> Result<Label> {
        let mut island = self.section_of[target];
        let mut hop = target;
        while island.abs_diff(from) > SECTIONS_IN_REACH {
            island = if island < from { island + SECTIONS_IN_REACH } else { island - SECTIONS_IN_REACH };
            if let Some(&known) = self.hops.get(&(island, target)) {
                hop = known;
                continue;
            }
            if self.jumps[island].len() == MAX_ISLAND_JUMPS {
                let message = format!("a function exceeds the limit of {MAX_ISLAND_JUMPS} overlapping long branches");
                return Err(Error::plain(message));
            }

            let label = code.new_label();
            self.jumps[island].push(Block { label, insts: vec![jump(hop)] });
            self.hops.insert((island, target), label);
            hop = label;
        }
        Ok(hop)
    }
}

/// Appends an island, with a jump over it for the code that would fall into it.
fn append_island(code: &mut Code, island: Vec<Block>) {
    if island.is_empty() {
        return;
    }
    let after_island = code.new_label();
    if code.blocks.last().is_some_and(falls_through) {
        code.push(jump(after_island));
    }
    code.blocks.extend(island);
    code.start_block(after_island);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codegen::testing::{assemble, assert_inserts, target, without_marked};
    use crate::codegen::{verify_code, verify_encodable};

    #[test]
    fn distant_branches_come_within_reach() {
        let target = target("gfx803");
        let context = CodeContext { target: &target, is_kernel: true };
        let text = "s_cbranch_execz label2\n label1:\n s_cbranch_scc1 label1\n label2:\n s_endpgm";
        let mut code = assemble(text, &target);
        let nop = Inst::new(Opcode::s_nop, &[Operand::Const(0)]);
        code.blocks[1].insts.splice(0..0, std::iter::repeat_n(nop, 80_000));
        assert!(verify_encodable(&code, &context).is_err());

        relax_branches(&mut code, &context).unwrap();
        verify_code(&code, &context).unwrap();
        verify_encodable(&code, &context).unwrap();
    }

    #[test]
    fn no_section_ends_within_a_clause_or_a_dual_issue() {
        let target = target("gfx1100");
        let group =
            "s_clause 0x2\n s_load_b32 s0, s[4:5], 0x0\n s_load_b32 s1, s[4:5], 0x4\n s_load_b32 s2, s[4:5], 0x8
            v_dual_mov_b32 v0, 0 :: v_dual_mov_b32 v1, 0\n";
        let mut code = assemble(&group.repeat(5000), &target);
        for section in take_sections(&mut code, target.processor) {
            let first = section[0].insts[0];
            assert!(first.opcode == Opcode::s_clause || first.binds_next(), "{first:?}");
        }
    }

    #[test]
    fn no_branch_has_the_faulty_offset() {
        let code = format!("s_cbranch_scc0 label1\n + s_nop 0\n {} label1:\n s_endpgm", "s_nop 1\n".repeat(0x3f));
        assert_inserts(relax_branches, "gfx1010", &code);
        assert_inserts(relax_branches, "gfx1030", &without_marked(&code));
    }
}
