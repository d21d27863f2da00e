//! Follows the value of a load that may be speculated, to learn whether the wave uses it.
//!
//! Compilers take a load out of its branch if it cannot fault, so that waves run it which the program did not ask to:
//!
//! ```text
//! if (id >= 96 && limit > 3) ...     ds_read_b32 v1, v1            ; in every wave
//!                                    v_cmp_lt_i32 s[0:1], 3, v1
//!                                    s_and_b64 vcc, vcc, s[0:1]    ; drops the value in the waves below 96
//! ```
//!
//! A store that comes before such a load only taints the value. For a store that comes after it, each dword of the load
//! has a [`Fate`]. The two race once the value has reached memory, an address or a branch, before or after the store.
//!
//! Taint is too slow for loads that are this common. So a register only has the set of the open loads that it depends
//! on, and one mask of the lanes in which it does.

use std::rc::Rc;

use super::order::Access;
use crate::isa::Opcode::*;
use crate::isa::{Flags, Format, Operand, Reg, RegSet, Type};
use crate::run::emulator::lanes::lanes_in;
use crate::run::emulator::scalar::bitwise;
use crate::run::emulator::step::Step;
use crate::run::emulator::vector::Plan;
use crate::run::emulator::wave::Wave;

const ALL: u64 = u64::MAX;

/// What has become of a load's value.
#[derive(Clone)]
pub enum Fate {
    Used,
    Unused,
    /// It may yet be used. Then the load races with this write, if there is one.
    Open(Option<Overwrite>),
}

/// A write to the byte at `address`, which nothing orders after a load of it.
#[derive(Clone)]
pub struct Overwrite {
    pub write: Rc<Access>,
    pub address: u64,
}

/// A load whose value is used after all.
pub struct LateRace {
    pub load: Rc<Access>,
    pub overwrite: Overwrite,
}

/// How a value depends on the open loads. If one field is zero, so is the other.
#[derive(Clone, Copy, Default)]
struct Dependence {
    /// A bit for each slot.
    loads: u64,
    /// The lanes of a vector, or the bits of a scalar. For a lane mask these are the same.
    lanes: u64,
}

impl Dependence {
    fn masked(self, lanes: u64) -> Dependence {
        if self.lanes & lanes == 0 { Dependence::default() } else { Dependence { lanes: self.lanes & lanes, ..self } }
    }

    fn spread(self) -> Dependence {
        Dependence { lanes: if self.lanes == 0 { 0 } else { ALL }, ..self }
    }

    fn union(self, other: Dependence) -> Dependence {
        Dependence { loads: self.loads | other.loads, lanes: self.lanes | other.lanes }
    }
}

/// One wave's loads whose fate is open.
#[derive(Default)]
pub struct Speculation {
    /// By slot.
    loads: Vec<Rc<Access>>,
    /// A bit for each slot whose load is open, and for each that a register may still name.
    open: u64,
    taken: u64,
    /// The registers, with scc, whose entry in `dependences` counts.
    holders: RegSet,
    /// By register unit. It is empty until the first load.
    dependences: Vec<Dependence>,
}

impl Speculation {
    /// Takes a load that has just brought a dword to the active lanes of a register.
    pub fn add(&mut self, load: &Rc<Access>, reg: Reg, wave: &Wave) -> Result<(), LateRace> {
        if self.taken == ALL {
            self.free_slots()?;
        }
        let slot = self.taken.trailing_ones() as usize;
        match self.loads.get_mut(slot) {
            Some(old) => *old = load.clone(),
            None => self.loads.push(load.clone()),
        }
        self.open |= 1 << slot;
        self.taken |= 1 << slot;
        self.dependences.resize(Reg::UNITS, Dependence::default());
        let loaded = Dependence { loads: 1 << slot, lanes: ALL };
        self.write(reg, wave.exec(), loaded.union(self.read(reg.into()).masked(wave.exec())));
        Ok(())
    }

    /// Frees the slots of the loads that are used or that no register holds. If there are none, then the wave is
    /// gathering values, as for a sum, and all count as used.
    fn free_slots(&mut self) -> Result<(), LateRace> {
        let held = self.holders.iter().fold(0, |loads, unit| loads | self.dependences[unit as usize].loads);
        self.drop_values(!held);
        if self.open == ALL {
            return self.use_values(ALL);
        }
        self.taken = self.open;
        for unit in self.holders.iter() {
            let dependence = &mut self.dependences[unit as usize];
            dependence.loads &= self.open;
            *dependence = dependence.masked(if dependence.loads == 0 { 0 } else { ALL });
        }
        Ok(())
    }

    fn drop_values(&mut self, slots: u64) {
        for slot in lanes_in(slots & self.open) {
            self.loads[slot].fate.replace(Fate::Unused);
        }
        self.open &= !slots;
    }

    fn use_values(&mut self, slots: u64) -> Result<(), LateRace> {
        for slot in lanes_in(slots & self.open) {
            let load = &self.loads[slot];
            if let Fate::Open(Some(overwrite)) = load.fate.replace(Fate::Used) {
                return Err(LateRace { load: load.clone(), overwrite });
            }
        }
        self.open &= !slots;
        if self.open == 0 {
            self.taken = 0;
            self.holders = RegSet::EMPTY;
        }
        Ok(())
    }

    /// Takes the wave as it is before an instruction.
    #[inline]
    pub fn follow(&mut self, wave: &Wave, step: &Step) -> Result<(), LateRace> {
        if self.open == 0 { Ok(()) } else { self.follow_open_loads(wave, step) }
    }

    #[inline(never)]
    fn follow_open_loads(&mut self, wave: &Wave, step: &Step) -> Result<(), LateRace> {
        let meets_scc = step.info.has(Flags::READS_SCC | Flags::WRITES_SCC) && self.holders.overlaps(Reg::SCC);
        if !meets_scc && !step.reads_or_writes.intersects(&self.holders) {
            return Ok(());
        }
        let exec = wave.exec();
        let used = match (step.info.format, &step.dual) {
            // Each of the two reads its sources as they were before either.
            (_, Some(pair)) => {
                let results = pair.each_ref().map(|part| self.vector_result(wave, part));
                pair.iter().zip(results).for_each(|(part, result)| self.write(part.def(0), exec, result));
                Dependence::default()
            }
            (format, _) if format.is_valu() => self.write_results(wave, step, self.vector_result(wave, step)),
            (format, _) if format.is_salu() && format != Format::Sopp => {
                self.write_results(wave, step, self.scalar_result(wave, step))
            }
            // Branches and memory instructions use all that they read.
            _ => {
                let scc = step.info.has(Flags::READS_SCC).then_some(Reg::SCC);
                let sources = step.inst.read_in(wave.processor.wave_size).chain(scc);
                let used = sources.fold(Dependence::default(), |used, reg| used.union(self.read_per_lane(reg.into())));
                self.write_results(wave, step, Dependence::default());
                used.masked(exec)
            }
        };
        self.use_values(used.loads)
    }

    /// Gives the part of the result that goes to exec or to m0, and so is used.
    fn write_results(&mut self, wave: &Wave, step: &Step, result: Dependence) -> Dependence {
        let info = step.info;
        if info.has(Flags::WRITES_SCC) {
            self.write(Reg::SCC, ALL, result.spread());
        }
        let lanes = if info.has(Flags::READS_EXEC) { wave.exec() } else { ALL };
        // `s_and_saveexec` and its kin put their result in exec, and the old exec in their register.
        let saves_exec = info.has(Flags::WRITES_EXEC) && info.format.is_salu();
        for reg in step.inst.defs().iter().filter_map(|def| def.reg()) {
            self.write(reg, lanes, if saves_exec || reg.overlaps(Reg::EXEC) { Dependence::default() } else { result });
        }
        let steers = step.writes.overlaps(Reg::EXEC) || step.writes.overlaps(Reg::M0);
        result.masked(if steers { wave.processor.wave_size.all_lanes } else { 0 })
    }

    fn vector_result(&self, wave: &Wave, step: &Step) -> Dependence {
        let Step { inst, info, .. } = step;
        let mut result = Dependence::default();
        for (index, (&source, slot)) in inst.sources().iter().zip(info.sources()).enumerate() {
            let value = if slot.ty == Type::Mask { self.read(source) } else { self.read_per_lane(source) };
            result = result.union(match (inst.opcode, index) {
                (v_cndmask_b16 | v_cndmask_b32, 0) => value.masked(!wave.scalar(inst.sources()[2])),
                (v_cndmask_b16 | v_cndmask_b32, 1) => value.masked(wave.scalar(inst.sources()[2])),
                _ => value,
            });
        }
        match &step.plan {
            _ if info.has(Flags::CROSS_LANE) || !info.has(Flags::READS_EXEC) || inst.form.is_dpp() => result.spread(),
            Plan::Matrix(_) => result.spread(),
            Plan::LaneByLane(operands) if operands.result_part.is_none() => result.masked(wave.exec()),
            // It may keep a part of its register.
            _ => result.union(self.read(inst.operands[0])).masked(wave.exec()),
        }
    }

    fn scalar_result(&self, wave: &Wave, step: &Step) -> Dependence {
        let Step { inst, info, .. } = step;
        let sources = [0, 1].map(|index| inst.sources().get(index).copied().unwrap_or(Operand::Off));
        let [a, b] = sources.map(|source| self.read(source));
        let scc = if info.has(Flags::READS_SCC) { self.read(Reg::SCC.into()) } else { Dependence::default() };

        // A bit of one source counts where flipping it flips the result.
        let [x, y] = sources.map(|source| wave.scalar(source));
        let compute = |x, y| bitwise(inst.opcode, [x, y], wave.exec());
        match (inst.opcode, [compute(x, y), compute(!x, y), compute(x, !y)]) {
            (_, [Some(_), ..]) if a.loads & b.loads != 0 => a.union(b),
            (_, [Some(value), Some(by_a), Some(by_b)]) => a.masked(value ^ by_a).union(b.masked(value ^ by_b)),
            (s_mov_b32 | s_mov_b64, _) => a,
            (s_cselect_b32 | s_cselect_b64 | s_cmov_b32 | s_cmov_b64, _) => {
                scc.spread().union(if wave.scc { a } else { b })
            }
            _ => inst.sources().iter().fold(scc, |all, &source| all.union(self.read(source))).spread(),
        }
    }

    /// The dwords of a vector are laid over each other, and those of a scalar side by side.
    fn read(&self, operand: Operand) -> Dependence {
        let Some(reg) = operand.reg() else { return Dependence::default() };
        let mut all = Dependence::default();
        for (index, unit) in reg.units().enumerate().filter(|&(_, unit)| self.holders.contains(unit as u32)) {
            let Dependence { loads, lanes } = self.dependences[unit];
            all =
                all.union(Dependence { loads, lanes: if reg.is_scalar() { lanes << (index % 2 * 32) } else { lanes } });
        }
        all
    }

    /// Reads an operand of which each lane takes the whole value.
    fn read_per_lane(&self, operand: Operand) -> Dependence {
        let value = self.read(operand);
        if operand.reg().is_some_and(Reg::is_scalar) { value.spread() } else { value }
    }

    /// Writes a scalar register, or these lanes of a vector one.
    fn write(&mut self, reg: Reg, lanes: u64, value: Dependence) {
        for index in 0..reg.width() {
            let dword = reg.part(index, 1);
            let new = if reg.is_scalar() {
                Dependence { lanes: value.lanes >> (index % 2 * 32), ..value }.masked(u32::MAX.into())
            } else {
                value.masked(lanes).union(self.read(dword.into()).masked(!lanes))
            };
            self.dependences[usize::from(dword.unit())] = new;
            if new.loads != 0 && reg != Reg::NULL {
                self.holders.insert(dword);
            }
        }
    }
}

impl Drop for Speculation {
    fn drop(&mut self) {
        self.drop_values(ALL);
    }
}
