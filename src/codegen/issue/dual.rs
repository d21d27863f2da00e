//! Pairs vector instructions that can issue together, as a [`Dual`].
//!
//! Each instruction takes the first partner from a window below that can come up to it. The partner does not pass a
//! wait, so what it needs from memory has arrived at its new place too.

use crate::codegen::CodeContext;
use crate::diag::Result;
use crate::isa::{Code, Dual, Flags, Form, Format, Inst, Processor, Reg};

/// How many instructions a partner may pass.
const WINDOW: usize = 8;

pub fn pair_instructions(code: &mut Code, context: &CodeContext) -> Result<()> {
    let processor = context.target.processor;
    if !processor.has_dual_issue || processor.wave_size.lanes != 32 {
        return Ok(());
    }
    for block in &mut code.blocks {
        let mut rest = &mut block.insts[..];
        while rest.len() >= 2 {
            let Some((position, Dual { first, second })) = find_partner(rest, processor) else {
                rest = &mut rest[1..];
                continue;
            };
            rest[1..=position].rotate_right(1);
            (rest[0], rest[1]) = (first, second);
            rest = &mut rest[2..];
        }
    }
    Ok(())
}

/// The position of a partner for the first of these instructions, and the pair that they make.
fn find_partner(insts: &[Inst], processor: &Processor) -> Option<(usize, Dual)> {
    let own_result = short_result(&insts[0])?;
    for (position, other) in insts.iter().enumerate().skip(1).take(WINDOW) {
        if let Some(result) = short_result(other)
            && result.index() % 2 != own_result.index() % 2
            && !reads(other, own_result)
            && insts[1..position].iter().all(|passed| are_independent(passed, other, result))
            && let Some(dual) = pair(&insts[0], other, result, processor)
        {
            return Some((position, dual));
        }
        if !may_be_passed(other) {
            break;
        }
    }
    None
}

fn may_be_passed(inst: &Inst) -> bool {
    const ORDERED: Flags = Flags::WRITES_EXEC.union(Flags::WRITES_MODE).union(Flags::SIDE_EFFECT).union(Flags::CALL);
    let info = inst.opcode.info();
    let is_work = info.format.is_valu() || info.format.is_vmem() || info.format == Format::Ds;
    is_work && !inst.verbatim && !info.has(ORDERED) && !inst.written().any(|reg| reg.overlaps(Reg::EXEC))
}

fn reads(inst: &Inst, reg: Reg) -> bool {
    inst.read().any(|source| source.overlaps(reg))
}

/// `result` is that of `later`.
fn are_independent(earlier: &Inst, later: &Inst, result: Reg) -> bool {
    !reads(earlier, result) && !earlier.written().any(|written| written.overlaps(result) || reads(later, written))
}

/// The result of an instruction that has the form for a dual issue.
fn short_result(inst: &Inst) -> Option<Reg> {
    let is_short = inst.form == Form::Native && matches!(inst.opcode.info().format, Format::Vop1 | Format::Vop2);
    inst.operands[0].reg().filter(|_| is_short && Dual::takes(inst.opcode) && !inst.verbatim && inst.symbol().is_none())
}

/// `result` is that of `b`.
fn pair(a: &Inst, b: &Inst, result: Reg, processor: &Processor) -> Option<Dual> {
    // Only some opcodes can come first, and swapping one instruction's sources may part two that share a bank.
    let may_exchange = !reads(a, result);
    let in_either_order = |b: Inst| match Dual::new(*a, b, processor) {
        Err(_) if may_exchange => Dual::new(b, *a, processor).ok(),
        dual => dual.ok(),
    };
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
    fn takes_a_partner_from_below_but_not_past_a_wait_or_a_reader() {
        let around = |between: &str| format!("v_mov_b32_e32 v0, 0\n {between}\n v_mov_b32_e32 v1, 0");
        let paired = "v_dual_mov_b32 v0, 0 :: v_dual_mov_b32 v1, 0\n v_not_b32_e32 v2, v3";
        assert_rewrites(pair_instructions, "gfx1100", &around("v_not_b32_e32 v2, v3"), paired);
        for between in ["s_waitcnt vmcnt(0)", "v_not_b32_e32 v2, v1", "v_not_b32_e32 v1, v3"] {
            assert_rewrites(pair_instructions, "gfx1100", &around(between), &around(between));
        }
    }

    #[test]
    fn leaves_dependent_instructions_and_results_in_one_bank() {
        for code in ["v_mov_b32_e32 v0, 0\n v_mov_b32_e32 v1, v0", "v_mov_b32_e32 v0, 0\n v_mov_b32_e32 v2, 0"] {
            assert_rewrites(pair_instructions, "gfx1100", code, code);
        }
    }
}
