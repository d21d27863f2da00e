//! Lets a uniform branch test vcc itself, where a compare has just left its lane mask there.
//!
//! ```text
//! v_cmp_lt_f32 vcc, v0, v1               v_cmp_lt_f32 vcc, v0, v1
//! s_cmp_lg_u64 vcc, 0             =>
//! s_cbranch_scc1 target                  s_cbranch_vccnz target
//! ```
//!
//! Only allocation knows whether the mask is in vcc. The branch reads a status bit that not every write of vcc keeps up to
//! date, but a compare does. Compiled code never reads SCC after the branch that ends its block.

use super::CodeContext;
use crate::diag::Result;
use crate::isa::{Code, Flags, Inst, Opcode::*, Operand, Reg};

pub fn branch_on_vcc(code: &mut Code, context: &CodeContext) -> Result<()> {
    let vcc = context.target.wave_size.vcc;
    for block in &mut code.blocks {
        let insts = &mut block.insts;
        let Some(branch) = insts.iter().rposition(|inst| inst.opcode != s_branch) else { continue };
        let if_any_lane = match insts[branch].opcode {
            s_cbranch_scc1 => s_cbranch_vccnz,
            s_cbranch_scc0 => s_cbranch_vccz,
            _ => continue,
        };
        if !insts[branch].verbatim
            && let Some(test) = redundant_test(&insts[..branch], vcc)
        {
            insts[branch].opcode = if_any_lane;
            insts.remove(test);
        }
    }
    Ok(())
}

/// The position of `s_cmp_lg vcc, 0`, if only the branch after these instructions needs it.
fn redundant_test(insts: &[Inst], vcc: Reg) -> Option<usize> {
    let uses_scc = |inst: &Inst| inst.opcode.info().has(Flags::READS_SCC | Flags::WRITES_SCC);
    let position = insts.iter().rposition(uses_scc)?;
    let test = &insts[position];
    let whole_mask = if vcc.width() == 2 { s_cmp_lg_u64 } else { s_cmp_lg_u32 };
    if test.opcode != whole_mask || test.sources() != [Operand::Reg(vcc), Operand::Const(0)] || test.verbatim {
        return None;
    }

    let may_write_vcc =
        |inst: &Inst| inst.opcode.info().has(Flags::CALL) || inst.written().any(|reg| reg.overlaps(vcc));
    let writer = insts.iter().rposition(may_write_vcc)?;
    let info = insts[writer].opcode.info();
    (writer < position && info.compare.is_some() && info.format.is_valu()).then_some(position)
}

#[cfg(test)]
mod tests {
    use super::branch_on_vcc;
    use crate::codegen::testing::assert_rewrites;

    #[test]
    fn tests_the_mask_of_a_compare() {
        let input =
            "label1:\n v_cmp_eq_u32_e32 vcc, 0, v0\n s_cmp_lg_u64 vcc, 0\n s_cbranch_scc0 label1\n s_branch label1";
        let expected = "label1:\n v_cmp_eq_u32_e32 vcc, 0, v0\n s_cbranch_vccz label1\n s_branch label1";
        assert_rewrites(branch_on_vcc, "gfx803", input, expected);
    }

    #[test]
    fn leaves_a_mask_from_elsewhere_and_a_test_with_another_reader() {
        let cases = [
            "v_cmp_eq_u32_e32 vcc, 0, v0\n s_mov_b32 vcc_lo, s0\n s_cmp_lg_u64 vcc, 0",
            "v_cmp_eq_u32_e32 vcc, 0, v0\n s_cmp_lg_u64 vcc, 0\n s_cselect_b32 s0, 1, 0",
            "v_cmp_eq_u32_e32 vcc, 0, v0\n s_cmp_lg_u64 vcc, 0\n v_cmp_eq_u32_e32 vcc, 0, v1",
        ];
        for before in cases {
            let code = format!("label1:\n {before}\n s_cbranch_scc1 label1\n s_branch label1");
            assert_rewrites(branch_on_vcc, "gfx803", &code, &code);
        }
    }
}
