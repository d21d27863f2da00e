//! The vector instructions that exchange registers, or that have operands of more than 64 bits.

use super::integer::{self, ZeroReference};
use crate::isa::Modifiers;
use crate::run::emulator::lanes::{blend, lanes_in};
use crate::run::emulator::step::Step;
use crate::run::emulator::wave::Wave;

pub fn swap(wave: &mut Wave, step: &Step) {
    let exec = wave.exec();
    let registers = [step.def(0), step.def(1)];
    let [first, second] = registers.map(|reg| *wave.row(reg));
    blend(wave.row_mut(registers[0]), &second, exec);
    blend(wave.row_mut(registers[1]), &first, exec);
}

pub fn swap_halves(wave: &mut Wave, step: &Step) {
    let op_sel = step.inst.modifiers.op_sel;
    let shift = |bit: u8| if op_sel & bit != 0 { 16 } else { 0 };
    let places = [(step.def(0), shift(Modifiers::OP_SEL_RESULT)), (step.def(1), shift(1))];
    for lane in lanes_in(wave.exec()) {
        let [first, second] = places.map(|(reg, at)| wave.row(reg)[lane] >> at & 0xffff);
        for ((reg, at), half) in places.into_iter().zip([second, first]) {
            let dword = &mut wave.row_mut(reg)[lane];
            *dword = *dword & !(0xffff << at) | half << at;
        }
    }
}

/// Slides a window of four bytes along the first source in four steps. The window's sum of absolute differences from
/// the second source is added to that step's accumulator in the third.
pub fn quad_sad(wave: &mut Wave, step: &Step, zero: ZeroReference) {
    let [_, bytes, reference, accumulators, _] = step.inst.operands;
    let result = step.def(0);
    let sum_bits = 8 * u32::from(result.width());
    let largest_sum = (1 << sum_bits) - 1;
    for lane in lanes_in(wave.exec()) {
        let mut old_sums = u128::from(wave.lane(accumulators, lane));
        if let Some(reg) = accumulators.reg()
            && reg.width() == 4
        {
            old_sums |= u128::from(wave.lane(reg.part(2, 2).into(), lane)) << 64;
        }

        let mut new_sums = 0;
        for index in 0..4 {
            let window = wave.lane(bytes, lane) >> (8 * index);
            let differences = integer::sum_of_differences(window as i64, wave.lane(reference, lane) as i64, 8, zero);
            let sum = (old_sums >> (sum_bits * index) & largest_sum) + differences as u128;
            let sum = if step.inst.modifiers.clamp { sum.min(largest_sum) } else { sum & largest_sum };
            new_sums |= sum << (sum_bits * index);
        }
        for (dword, row) in wave.rows_mut(result).iter_mut().enumerate() {
            row[lane] = (new_sums >> (32 * dword)) as u32;
        }
    }
}
