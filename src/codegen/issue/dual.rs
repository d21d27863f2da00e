//! Pairs neighbouring vector instructions that can issue together, as a [`Dual`].

use crate::codegen::CodeContext;
use crate::diag::Result;
use crate::isa::{Code, Dual, Form, Format, Inst, Processor, Reg};

pub fn pair_instructions(code: &mut Code, context: &CodeContext) -> Result<()> {
    let processor = context.target.processor;
    if !processor.has_dual_issue || processor.wave_size.lanes != 32 {
        return Ok(());
    }
    for block in &mut code.blocks {
        let mut index = 0;
        while let Some([a, b]) = block.insts.get_mut(index..index + 2) {
            index += 1;
            if let Some(Dual { first, second }) = pair(a, b, processor) {
                (*a, *b) = (first, second);
                index += 1;
            }
        }
    }
    Ok(())
}

/// The result of an instruction that has the form for a dual issue.
fn short_result(inst: &Inst) -> Option<Reg> {
    let is_short = inst.form == Form::Native && matches!(inst.opcode.info().format, Format::Vop1 | Format::Vop2);
    inst.operands[0].reg().filter(|_| is_short && !inst.verbatim && inst.symbol().is_none())
}

fn pair(a: &Inst, b: &Inst, processor: &Processor) -> Option<Dual> {
    let results = [short_result(a)?, short_result(b)?];
    let reads = |inst: &Inst, result: Reg| inst.read().any(|source| source.overlaps(result));
    if results[0].index() % 2 == results[1].index() % 2 || reads(b, results[0]) || reads(a, results[1]) {
        return None;
    }
    // Only some opcodes can come first, and swapping one instruction's sources may part two that share a bank.
    let in_either_order = |b: Inst| Dual::new(*a, b, processor).or_else(|_| Dual::new(b, *a, processor)).ok();
    in_either_order(*b).or_else(|| in_either_order(with_swapped_sources(b, processor)?))
}

fn with_swapped_sources(inst: &Inst, processor: &Processor) -> Option<Inst> {
    let mut swapped = Inst { opcode: inst.opcode.swapped_on(processor)?, ..*inst };
    swapped.operands.swap(1, 2);
    Some(swapped)
}

#[cfg(test)]
mod tests {
    use super::pair_instructions;
    use crate::codegen::testing::assert_rewrites;

    #[test]
    fn pairs_in_the_order_and_banks_that_fit() {
        let cases = [
            ("v_mov_b32_e32 v0, 0\n v_mov_b32_e32 v1, s0", "v_dual_mov_b32 v0, 0 :: v_dual_mov_b32 v1, s0"),
            ("v_and_b32_e32 v0, 1, v2\n v_mov_b32_e32 v1, 0", "v_dual_mov_b32 v1, 0 :: v_dual_and_b32 v0, 1, v2"),
            (
                "v_add_f32_e32 v0, v4, v5\n v_sub_f32_e32 v1, v8, v9",
                "v_dual_add_f32 v0, v4, v5 :: v_dual_subrev_f32 v1, v9, v8",
            ),
        ];
        for (single, paired) in cases {
            assert_rewrites(pair_instructions, "gfx1100", single, paired);
        }
    }

    #[test]
    fn leaves_dependent_instructions_and_results_in_one_bank() {
        for code in ["v_mov_b32_e32 v0, 0\n v_mov_b32_e32 v1, v0", "v_mov_b32_e32 v0, 0\n v_mov_b32_e32 v2, 0"] {
            assert_rewrites(pair_instructions, "gfx1100", code, code);
        }
    }
}
