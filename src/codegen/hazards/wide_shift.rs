//! Keeps the amount of a 64-bit shift out of the wave's last VGPR, where [`Processor::wide_shift_bug`].
//!
//! The shift reads its amount as a pair, and gets none if the pair's second half lies beyond the wave's VGPRs. No
//! register is known to be free here, so the amount changes places with a low one for the time of the shift:
//!
//! ```text
//! v_swap_b32 v0, v7
//! v_lshlrev_b64 v[2:3], v0, v[4:5]
//! v_swap_b32 v0, v7
//! ```
//!
//! The exchanges use registers that a load may have yet to write, so this runs before the waits are inserted.

#[cfg(doc)]
use crate::isa::Processor;

use super::{reads, writes};
use crate::codegen::CodeContext;
use crate::diag::Result;
use crate::isa::{Code, Inst, Opcode, Operand, Reg, RegSet, Role};

pub fn move_shift_amounts(code: &mut Code, context: &CodeContext) -> Result<()> {
    let processor = context.target.processor;
    let granule = processor.vgpr_granule as u16;
    let amount_at_end_of_granule = |inst: &Inst| amount(inst).filter(|reg| (reg.index() + 1).is_multiple_of(granule));
    if !processor.wide_shift_bug || !code.insts().any(|inst| amount_at_end_of_granule(inst).is_some()) {
        return Ok(());
    }

    let used = RegSet::of(code.insts().flat_map(|inst| inst.operands()).filter_map(|operand| operand.reg()));
    let may_be_last = |reg: &Reg| reg.index() + 1 == Reg::VGPRS || !used.overlaps(reg.part(1, 1));
    for block in &mut code.blocks {
        for inst in std::mem::take(&mut block.insts) {
            match amount_at_end_of_granule(&inst).filter(may_be_last) {
                Some(amount) => shift_by_other_register(inst, amount, &mut block.insts),
                None => block.insts.push(inst),
            }
        }
    }
    Ok(())
}

/// The VGPR by which a 64-bit shift shifts.
fn amount(inst: &Inst) -> Option<Reg> {
    let is_wide_shift = matches!(inst.opcode, Opcode::v_lshlrev_b64 | Opcode::v_lshrrev_b64 | Opcode::v_ashrrev_i64);
    is_wide_shift.then(|| inst.operand(Role::Src0).reg())?.filter(|reg| reg.is_vgpr())
}

fn shift_by_other_register(mut shift: Inst, amount: Reg, insts: &mut Vec<Inst>) {
    // If the amount is half of the value or of the result, that whole pair must move.
    let operands = shift.operands().iter().filter_map(|operand| operand.reg());
    let moved = operands.filter(|reg| reg.overlaps(amount)).max_by_key(|reg| reg.width()).unwrap_or(amount);
    let mut spares = [0, 2, 4].into_iter().map(|index| Reg::vgpr(index, moved.width()));
    let spare = spares.find(|&spare| !reads(&shift, spare) && !writes(&shift, spare));
    let spare = spare.expect("a shift names only two pairs");

    for operand in &mut shift.operands {
        if let Operand::Reg(reg) = operand
            && reg.overlaps(moved)
        {
            *reg = spare.part((reg.index() - moved.index()) as u8, reg.width());
        }
    }
    let exchange = |dword| Inst::new(Opcode::v_swap_b32, &[spare.part(dword, 1).into(), moved.part(dword, 1).into()]);
    insts.extend((0..moved.width()).map(exchange));
    insts.push(shift);
    insts.extend((0..moved.width()).map(exchange));
}

#[cfg(test)]
mod tests {
    use super::move_shift_amounts;
    use crate::codegen::testing::assert_rewrites;

    #[test]
    fn moves_an_amount_out_of_the_last_vgpr() {
        let shift = "v_lshlrev_b64 v[0:1], v7, v[4:5]";
        let moved = "v_swap_b32 v2, v7\n v_lshlrev_b64 v[0:1], v2, v[4:5]\n v_swap_b32 v2, v7";
        assert_rewrites(move_shift_amounts, "gfx90a", shift, moved);
        assert_rewrites(move_shift_amounts, "gfx942", shift, shift);
    }

    #[test]
    fn moves_the_pair_that_holds_the_amount() {
        let swaps = "v_swap_b32 v2, v6\n v_swap_b32 v3, v7";
        let moved = format!("{swaps}\n v_lshrrev_b64 v[2:3], v3, v[0:1]\n {swaps}");
        assert_rewrites(move_shift_amounts, "gfx90a", "v_lshrrev_b64 v[6:7], v7, v[0:1]", &moved);
    }

    #[test]
    fn leaves_an_amount_whose_neighbour_is_in_use() {
        let shift = "v_lshlrev_b64 v[8:9], v7, v[4:5]";
        assert_rewrites(move_shift_amounts, "gfx90a", shift, shift);
    }
}
