//! Follows unknown bits through the instructions that move values between lanes or registers, and through matrix products.

use super::registers::{DWORD, Registers};
use super::report::Misuse;
use super::scalar;
use super::taint::Taint;
use super::tracked::low_mask;
use crate::isa::Opcode::*;
use crate::isa::{Flags, Modifiers, Operand, Reg, Role};
use crate::run::emulator::lanes::{LANES, lanes_in};
use crate::run::emulator::step::Step;
use crate::run::emulator::vector::cross_lane::Routes;
use crate::run::emulator::wave::Wave;
use crate::run::matrix::Product;

/// Takes the wave as it is before the instruction, and says whether that is one of these.
#[inline]
pub fn follow(registers: &mut Registers, wave: &Wave, step: &Step) -> Result<bool, Misuse> {
    let [_, source, lane_select, ..] = step.inst.operands;
    let selected_lane = || wave.scalar(lane_select) as usize % wave.lanes();
    let selection =
        |registers: &Registers| registers.read(wave, lane_select, 0).low(wave.lanes().ilog2()).taint.mixed();
    match step.inst.opcode {
        v_readfirstlane_b32 => {
            let taint = registers.any_dword(source, lanes_in(wave.exec()).next().unwrap_or(0));
            scalar::write(registers, wave, step.def(0), taint)?;
        }
        v_readlane_b32 => {
            let taint = registers.any_dword(source, selected_lane()).union(selection(registers));
            scalar::write(registers, wave, step.def(0), taint.masked(DWORD))?;
        }
        v_writelane_b32 => {
            let taint = registers.any_dword(source, 0).union(selection(registers));
            registers.set_dword(step.def(0), selected_lane(), taint);
        }
        v_swap_b32 | v_swaprel_b32 => swap(registers, wave, step, 32, [0, 0]),
        v_swap_b16 => {
            let shift = |bit: u8| if step.inst.modifiers.op_sel & bit != 0 { 16 } else { 0 };
            swap(registers, wave, step, 16, [shift(Modifiers::OP_SEL_RESULT), shift(1)]);
        }
        v_permlane16_swap_b32 => swap_runs(registers, wave, step, 16),
        v_permlane32_swap_b32 => swap_runs(registers, wave, step, 32),
        v_permlane16_b32
        | v_permlanex16_b32
        | v_permlane16_var_b32
        | v_permlanex16_var_b32
        | v_permlane64_b32
        | ds_swizzle_b32
        | ds_permute_b32
        | ds_bpermute_b32
        | ds_bpermute_fi_b32 => permute(registers, wave, step),
        _ => match step.plan.product() {
            Some(product) => multiply(registers, step, product),
            None => return Ok(false),
        },
    }
    Ok(true)
}

fn row(registers: &Registers, reg: Reg) -> [Taint; LANES] {
    std::array::from_fn(|lane| registers.dword(reg, lane))
}

/// Exchanges a field of so many bits, at these positions in the two registers.
fn swap(registers: &mut Registers, wave: &Wave, step: &Step, bits: u32, positions: [u32; 2]) {
    let places = [0, 1].map(|index| (step.def(index), positions[index]));
    let suspect = places.iter().fold(0, |lanes, &(reg, _)| lanes | registers.suspect_lanes(reg.into(), DWORD));
    for lane in lanes_in(suspect & wave.exec()) {
        let [first, second] =
            places.map(|(reg, at)| registers.dword(reg, lane).shifted_down(at).masked(low_mask(bits)));
        for ((reg, at), field) in places.into_iter().zip([second, first]) {
            let rest = registers.dword(reg, lane).masked(!(low_mask(bits) << at));
            registers.set_dword(reg, lane, rest.union(field.shifted_up(at)));
        }
    }
}

fn swap_runs(registers: &mut Registers, wave: &Wave, step: &Step, run: usize) {
    let [first, second] = [0, 1].map(|index| row(registers, step.def(index)));
    for lane in lanes_in(wave.exec()) {
        if lane & run == 0 {
            registers.set_dword(step.def(1), lane, first[lane + run]);
        } else {
            registers.set_dword(step.def(0), lane, second[lane - run]);
        }
    }
}

fn permute(registers: &mut Registers, wave: &Wave, step: &Step) {
    // Only the bits that pick a lane count. The address of `ds_permute_b32` picks where a value goes, which is not followed.
    let (selector, selector_bits) = match step.inst.opcode {
        ds_bpermute_b32 | ds_bpermute_fi_b32 => {
            (step.inst.operand(Role::Addr), 4 * u64::from(wave.processor.permute_reach()) - 4)
        }
        v_permlane16_var_b32 | v_permlanex16_var_b32 => (step.inst.operands[2], 15),
        _ => (Operand::Off, 0),
    };
    let data = Routes::data(step);
    let is_known = registers.suspect_lanes(data, DWORD) | registers.suspect_lanes(selector, selector_bits) == 0;
    if is_known && registers.suspect_lanes(step.def(0).into(), DWORD) == 0 {
        return;
    }
    let routes = Routes::of(wave, step);
    let taints: [Taint; LANES] = std::array::from_fn(|lane| {
        let moved = routes.sources[lane].map_or(Taint::NONE, |source| registers.any_dword(data, source.into()));
        moved.union(registers.any_dword(selector, lane).masked(selector_bits).mixed())
    });
    for lane in lanes_in(routes.written) {
        registers.set_dword(step.def(0), lane, taints[lane]);
    }
}

/// An element of the result is unknown if its row of A, its column of B or its element of C has an unknown bit.
fn multiply(registers: &mut Registers, step: &Step, product: &Product) {
    let result = step.def(0);
    let sources = step.inst.sources();
    let addends = if step.info.has(Flags::TIED) { result.into() } else { sources[2] };
    let suspect = [sources[0], sources[1], addends].map(|source| registers.suspect_lanes(source, DWORD));
    let mut tainted = Vec::new();
    if suspect != [0; 3] {
        for element in product.result_elements() {
            let mut taint = Taint::NONE;
            for factor in 0..2 {
                if let Some(lane) = lanes_in(element.factor_lanes[factor] & suspect[factor]).next() {
                    taint = taint.union(registers.any_dword(sources[factor], lane));
                }
            }
            let (dword, at) = ((element.bit / 32) as u8, element.bit as u32 % 32);
            let width = element.bits.div_ceil(32) as u8;
            let mask = low_mask(element.bits as u32) << at;
            if let Some(reg) = addends.reg().filter(|reg| !reg.is_scalar()) {
                let low = registers.dword(reg.part(dword, 1), element.lane).masked(mask);
                taint =
                    taint.union(low).union(registers.dword(reg.part(dword + width - 1, 1), element.lane).masked(mask));
            }
            if taint.is_some() {
                tainted.push((result.part(dword, width), element.lane, taint.mixed().masked(mask)));
            }
        }
    }
    registers.clear(result, u64::MAX);
    for (reg, lane, taint) in tainted {
        registers.set(reg, lane, taint.union(registers.dword(reg, lane)));
    }
}
