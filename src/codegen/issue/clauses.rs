//! Puts `s_clause` before each run of like memory accesses through one base.
//!
//! No other wave's accesses come between those of a clause, so they find each other's lines still in the cache. Nothing
//! else may stand in a clause, so this runs after all waits are inserted.

use crate::codegen::CodeContext;
use crate::codegen::dataflow::{Edit, apply};
use crate::codegen::hazards::Clause;
use crate::diag::Result;
use crate::isa::{Code, Flags, Format, Inst, Opcode, Operand, Processor, Role};
use crate::target::FunctionTarget;

pub fn form_clauses(code: &mut Code, context: &CodeContext) -> Result<()> {
    if context.target.processor.max_clause_length == 0 {
        return Ok(());
    }
    for block in &mut code.blocks {
        let mut edits = Vec::new();
        let mut index = 0;
        while index < block.insts.len() {
            let length = clause_length(&block.insts[index..], context.target);
            if length > 1 {
                let clause = Inst::new(Opcode::s_clause, &[Operand::Const(length as u64 - 1)]);
                edits.push(Edit { index, insert: Some(clause) });
            }
            index += length;
        }
        apply(&edits, &mut block.insts);
    }
    Ok(())
}

/// What the accesses of a clause have in common.
#[derive(PartialEq)]
struct Kind {
    format: Format,
    direction: Flags,
    /// Neighbours that have their whole addresses in VGPRs are taken to go to one place.
    base: Operand,
}

impl Kind {
    fn of(inst: &Inst, processor: &Processor) -> Option<Kind> {
        let info = inst.opcode.info();
        let direction = info.flags & (Flags::LOAD | Flags::STORE);
        let gains = direction == Flags::LOAD || direction == Flags::STORE && processor.has_store_clauses;
        if !gains || inst.verbatim || info.format == Format::Ds || info.has(Flags::LDS_DMA) {
            return None;
        }
        Some(Kind { format: info.format, direction, base: inst.operand(Role::Base) })
    }
}

/// How many of the instructions go together with the first, itself included.
fn clause_length(insts: &[Inst], target: &FunctionTarget) -> usize {
    let processor = target.processor;
    let Some(kind) = Kind::of(&insts[0], processor) else { return 1 };
    let candidates = insts.iter().take(processor.max_clause_length.into());
    let length = candidates.take_while(|inst| Kind::of(inst, processor).as_ref() == Some(&kind)).count();
    if target.xnack { Clause::replayable_length(&insts[..length]) } else { length }
}

#[cfg(test)]
mod tests {
    use super::form_clauses;
    use crate::codegen::testing::assert_inserts;

    #[test]
    fn joins_accesses_of_one_kind_and_base() {
        let code = "
          + s_clause 0x1
            global_load_b32 v0, v8, s[0:1]
            global_load_b32 v1, v9, s[0:1]
            global_load_b32 v2, v8, s[2:3]
          + s_clause 0x1
            global_store_b32 v8, v4, s[2:3]
            global_store_b32 v9, v4, s[2:3]";
        assert_inserts(form_clauses, "gfx1100", code);
    }

    #[test]
    fn leaves_what_could_not_be_replayed() {
        let code = "+ s_clause 0x1\n global_load_dword v0, v8, s[0:1]\n global_load_dword v8, v9, s[0:1]";
        assert_inserts(form_clauses, "gfx1010:xnack-", code);
        assert_inserts(form_clauses, "gfx1010:xnack+", &code.replace("+ s_clause 0x1", ""));
    }
}
