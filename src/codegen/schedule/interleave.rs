//! Puts independent work between an instruction and its user, on the processors where the two should not be neighbours.
//!
//! CDNA 3 needs `s_nop`s after matrix and dot products, packed instructions and compares. RDNA 3 stalls on any fresh result, and
//! can issue two instructions at once only if they are independent.
//!
//! The pass goes down the block. Where the next instruction would read a result that is not ready, it takes the first
//! one from a window below that is ready, and that the pressure leaves room for. Chains so come to run side by side:
//!
//! ```text
//! a = v_cvt x                    a = v_cvt x
//! b = v_mul a, s                 c = v_cvt y
//! c = v_cvt y            =>      b = v_mul a, s
//! d = v_mul c, s                 d = v_mul c, s
//! ```

use cranelift_entity::SecondaryMap;

use super::claims::{Claims, ResourceSet};
use super::pressure::Pressure;
use super::region::{InstId, Region, original_inst};
use crate::codegen::units::{is_dot_product, is_transcendental};
use crate::isa::{Flags, Format, Processor};
use crate::mir::{Inst, Op, VReg};

/// How far below an instruction may be taken from.
const WINDOW: usize = 16;
/// In a block with fewer instructions there is seldom anything to take.
const MIN_BLOCK_SIZE: usize = 8;

/// A table over all variables, which the regions take turns to use.
pub type Variables = SecondaryMap<VReg, VariableInfo>;

#[derive(Clone, Copy, Default)]
pub struct VariableInfo {
    /// The first position at which it can be read without a stall. It is `NEVER` until its instruction is placed.
    ready_at: u32,
    /// How many operands of the region read it. One more stands for all that come after the region.
    readers: u32,
}

const NEVER: u32 = u32::MAX;

pub fn may_gain(insts: &[Inst], processor: &Processor) -> bool {
    (processor.has_dual_issue || processor.valu_forwarding_hazards) && insts.len() >= MIN_BLOCK_SIZE
}

/// How many positions after an instruction its result can be read without a stall.
fn latency(inst: &Inst, processor: &Processor) -> u32 {
    let Op::Machine(opcode) = inst.op else { return 1 };
    let info = opcode.info();
    match info.format {
        // The user of a load only comes forward if the load is long past, or its wait would come with it.
        Format::Ds => 12,
        _ if info.has(Flags::LOAD) => 96,
        Format::Mfma => 4 + processor.mfma_passes(opcode),
        format if !format.is_valu() => 1,
        _ if processor.has_dual_issue => 2,
        _ if is_dot_product(opcode) => 4,
        _ if info.compare.is_some() || inst.defs == 2 => 3,
        Format::Vop3p => 2,
        _ if is_transcendental(opcode) => 2,
        _ => 1,
    }
}

pub fn interleave(
    region: &Region,
    order: &mut [InstId],
    limit: Pressure,
    processor: &Processor,
    variables: &mut Variables,
) {
    let mut interleaver = Interleaver::new(region, order, limit, variables);
    for position in 0..order.len() {
        if !interleaver.is_ready(order[position], position)
            && let Some(taken) = interleaver.find_filler(order, position)
        {
            interleaver.account_for_move(order[taken], position, taken);
            order[position..=taken].rotate_right(1);
        }
        let latency = original_inst(region.step(order[position])).map_or(1, |inst| latency(inst, processor));
        interleaver.place(order[position], position as u32, latency);
    }
}

struct Interleaver<'a> {
    region: &'a Region<'a, 'a>,
    limit: Pressure,
    variables: &'a mut Variables,
    /// At least the pressure before each position.
    pressures: Vec<Pressure>,
}

impl<'a> Interleaver<'a> {
    fn new(region: &'a Region<'a, 'a>, order: &[InstId], limit: Pressure, variables: &'a mut Variables) -> Self {
        region.initialize(variables, |variable| VariableInfo {
            ready_at: 0,
            readers: region.is_live_out(variable).into(),
        });
        let mut pressures = vec![Pressure::ZERO; order.len()];
        let mut pressure = region.final_pressure;
        for (position, &inst) in order.iter().enumerate().rev() {
            for &def in region.defs(inst) {
                variables[def].ready_at = NEVER;
                if variables[def].readers > 0 {
                    pressure -= region.pressure_of(def);
                }
            }
            for &source in region.uses(inst) {
                if variables[source].readers == 0 {
                    pressure += region.pressure_of(source);
                }
                variables[source].readers += 1;
            }
            pressures[position] = pressure;
        }
        Interleaver { region, limit, variables, pressures }
    }

    fn is_ready(&self, inst: InstId, position: usize) -> bool {
        self.region.uses(inst).iter().all(|&source| self.variables[source].ready_at <= position as u32)
    }

    /// The position of the first instruction that could come up to `position`.
    fn find_filler(&self, order: &[InstId], position: usize) -> Option<usize> {
        let mut passed = Claims::default();
        let mut peak = Pressure::ZERO;
        for candidate in position + 1..order.len().min(position + WINDOW) {
            passed = passed.union(self.region.claims[order[candidate - 1]]);
            peak = peak.max(self.pressures[candidate - 1]).max(self.pressures[candidate]);

            let inst = order[candidate];
            let claims = self.region.claims[inst];
            if self.is_ready(inst, position)
                && claims.conflicts(passed).is_empty()
                && !(claims.shared | claims.owned).intersects(ResourceSet::MEMORY)
                && (peak + self.growth(inst)).fits(self.limit.max(peak))
            {
                return Some(candidate);
            }
        }
        None
    }

    /// What an instruction adds to the pressure at those that it passes.
    fn growth(&self, inst: InstId) -> Pressure {
        let region = self.region;
        let results = region.defs(inst).iter().fold(Pressure::ZERO, |sum, &def| sum + region.pressure_of(def));
        let dying = region.uses(inst).iter().filter(|&&source| self.variables[source].readers == 1);
        dying.fold(results, |sum, &source| sum - region.pressure_of(source))
    }

    fn account_for_move(&mut self, inst: InstId, to: usize, from: usize) {
        let growth = self.growth(inst);
        for position in (to + 1..=from).rev() {
            self.pressures[position] = self.pressures[position - 1] + growth;
        }
    }

    fn place(&mut self, inst: InstId, position: u32, latency: u32) {
        // If it stalls, its sources are ready from then on.
        for &source in self.region.uses(inst) {
            self.variables[source].ready_at = 0;
            self.variables[source].readers -= 1;
        }
        for &def in self.region.defs(inst) {
            self.variables[def].ready_at = position + latency;
        }
    }
}
