//! Inserts the `s_nop`s that stand in for interlocks which the hardware lacks. Each instruction is one wait state.

use super::dataflow::{self, Edit, State};
use crate::isa::{Code, Flags, Form, Format, Hwreg, Inst, Opcode, Operand, Processor, Reg, RegSet, Role};
use smallvec::SmallVec;

pub fn insert_hazard_nops(code: &mut Code, context: &super::CodeContext) -> crate::diag::Result<()> {
    let target = context.target;
    let has_dpp = code.insts().any(|inst| inst.form == Form::Dpp);
    let entry =
        Recent { processor: target.processor, xnack: target.xnack, has_dpp, events: SmallVec::new(), clause: None };
    dataflow::rewrite(code, entry);
    Ok(())
}

/// Something that a later instruction must keep its distance from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Event {
    ValuWroteSgpr(Reg),
    SaluWrote(Reg),
    WroteVgpr(Reg),
    /// A callee has returned. It may have written any VGPR just before its jump back.
    Returned,
    /// A store of more than 64 bits reads its data.
    StoreReads(Reg),
    SetHwreg(u8),
}

impl Event {
    /// The most wait states that any instruction needs after it.
    fn reach(self) -> u8 {
        match self {
            Event::ValuWroteSgpr(_) => 5,
            Event::SaluWrote(Reg::M0) | Event::StoreReads(_) | Event::Returned => 1,
            Event::SaluWrote(_) => 4,
            Event::WroteVgpr(_) | Event::SetHwreg(_) => 2,
        }
    }

    /// The wait states that `inst` needs after it.
    fn wait_states(self, inst: &Inst, processor: &Processor) -> u8 {
        use Opcode::*;
        let info = inst.opcode.info();
        let reads = |reg: Reg| inst.read().any(|read| read.overlaps(reg));
        if matches!(inst.opcode, s_swappc_b64 | s_setpc_b64) {
            // Anything may follow the jump, which is a wait state itself, but a use of vcc or of its own target.
            let is_dead =
                matches!(self, Event::ValuWroteSgpr(reg) | Event::SaluWrote(reg) if reg == Reg::VCC || reads(reg));
            return if is_dead { 0 } else { self.reach() - 1 };
        }
        match self {
            Event::ValuWroteSgpr(reg) => {
                let is_exec = reg.overlaps(Reg::EXEC);
                let selects_lane = || inst.operand(Role::Src1).reg().is_some_and(|lane| lane.overlaps(reg));
                match inst.opcode {
                    _ if info.format.is_vmem() && (is_exec || reads(reg)) => 5,
                    _ if info.format == Format::Smem && processor.smem_read_hazard && reads(reg) => 4,
                    _ if !info.format.is_valu() => 0,
                    _ if is_exec && (inst.form == Form::Dpp || reads(Reg::EXECZ)) => 5,
                    _ if reg.overlaps(Reg::VCC) && reads(Reg::VCCZ) => 5,
                    v_readlane_b32 | v_writelane_b32 if selects_lane() => 4,
                    v_div_fmas_f32 | v_div_fmas_f64 if reg.overlaps(Reg::VCC) => 4,
                    _ => 0,
                }
            }
            Event::SaluWrote(Reg::M0) => match inst.opcode {
                s_movrels_b32 | s_movrels_b64 | s_movreld_b32 | s_movreld_b64 => processor.movrel_hazard.into(),
                s_sendmsg | s_sendmsghalt | s_ttracedata | ds_append | ds_consume => 1,
                _ => inst.modifiers.gds.into(),
            },
            Event::SaluWrote(reg) => {
                let descriptor = || inst.operand(Role::Base).reg().filter(|base| base.width() == 4);
                4 * u8::from(info.format == Format::Smem && descriptor().is_some() && reads(reg))
            }
            Event::WroteVgpr(reg) => 2 * u8::from(inst.form == Form::Dpp && reads(reg)),
            Event::Returned => u8::from(inst.form == Form::Dpp),
            Event::StoreReads(reg) => u8::from(info.format.is_valu() && inst.written().any(|def| def.overlaps(reg))),
            Event::SetHwreg(id) if hwreg(inst) != Some(id) => 0,
            Event::SetHwreg(_) if inst.opcode == s_getreg_b32 => 2,
            Event::SetHwreg(_) => processor.setreg_wait_states,
        }
    }
}

/// The hardware register that `inst` reads or writes.
fn hwreg(inst: &Inst) -> Option<u8> {
    let accesses = matches!(inst.opcode, Opcode::s_getreg_b32 | Opcode::s_setreg_b32 | Opcode::s_setreg_imm32_b32);
    accesses.then(|| inst.operand(Role::Imm).constant()).flatten().map(|bits| Hwreg::from_bits(bits).id)
}

/// A run of scalar, or of vector, memory instructions. After a page fault all of it may run again.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Clause {
    is_scalar: bool,
    written: RegSet,
    read: RegSet,
}

#[derive(Clone)]
struct Recent {
    processor: &'static Processor,
    xnack: bool,
    has_dpp: bool,
    /// Each with the fewest wait states since.
    events: SmallVec<[(Event, u8); 8]>,
    /// The one that the last instruction belongs to.
    clause: Option<Clause>,
}

impl State for Recent {
    fn merge(&mut self, other: &Self) -> bool {
        // A branch ends a clause, so only the path that falls through can bring one.
        let clause = match (self.clause, other.clause) {
            (Some(own), Some(other)) => {
                Some(Clause { written: own.written.union(&other.written), read: own.read.union(&other.read), ..own })
            }
            (own, other) => own.or(other),
        };
        let mut changed = std::mem::replace(&mut self.clause, clause) != clause;
        for &(event, since) in &other.events {
            if !self.events.iter().any(|known| known.0 == event && known.1 <= since) {
                self.events.push((event, since));
                changed = true;
            }
        }
        changed
    }

    fn step(&mut self, inst: &Inst, index: usize, edits: &mut Vec<Edit>) {
        let missing =
            self.events.iter().map(|(event, since)| event.wait_states(inst, self.processor).saturating_sub(*since));
        let mut nops = missing.max().unwrap_or(0);
        if self.xnack {
            nops = nops.max(self.extend_clause(inst, nops > 0).into());
        }
        if nops > 0 {
            edits.push(Edit { index, insert: Some(Inst::new(Opcode::s_nop, &[Operand::Const(u64::from(nops) - 1)])) });
        }
        let own = match (inst.opcode, inst.operands[0]) {
            (Opcode::s_nop, Operand::Const(count)) => (count & 7) as u8 + 1,
            _ => 1,
        };
        self.events.retain(|(event, since)| {
            *since += nops + own;
            *since < event.reach()
        });
        self.record(inst);
    }
}

impl Recent {
    /// Adds `inst` to the clause, or starts another, and says whether the two must be kept apart.
    fn extend_clause(&mut self, inst: &Inst, is_apart: bool) -> bool {
        let info = inst.opcode.info();
        let is_scalar = info.format == Format::Smem;
        if !is_scalar && !info.format.is_vmem() {
            self.clause = None;
            return false;
        }
        let mut own = Clause { is_scalar, written: RegSet::default(), read: RegSet::default() };
        own.written.extend(inst.written());
        own.read.extend(inst.read());
        let Some(before) = self.clause.replace(own).filter(|clause| clause.is_scalar == is_scalar && !is_apart) else {
            return false;
        };
        let both =
            Clause { is_scalar, written: before.written.union(&own.written), read: before.read.union(&own.read) };
        // Run again, a load would see what a later store wrote.
        let must_split = both.written.intersects(&both.read) || info.has(Flags::STORE) && !before.written.is_empty();
        if !must_split {
            self.clause = Some(both);
        }
        must_split
    }

    fn record(&mut self, inst: &Inst) {
        let info = inst.opcode.info();
        let mut note = |event| self.events.push((event, 0));
        for reg in inst.written() {
            if reg.is_vgpr() {
                if self.has_dpp {
                    note(Event::WroteVgpr(reg));
                }
            } else if info.format.is_valu() {
                note(Event::ValuWroteSgpr(reg));
            } else if info.format.is_salu() && (reg == Reg::M0 || self.processor.smem_read_hazard && reg.is_sgpr()) {
                note(Event::SaluWrote(reg));
            }
        }
        if info.format.is_vmem() && info.has(Flags::STORE) && self.processor.store_data_hazard {
            let data = inst.operand(Role::Data0).reg().or(inst.operand(Role::Tied).reg());
            // An SGPR offset takes the cycle that the data needs.
            if let Some(data) = data.filter(|data| data.width() > 2 && inst.operand(Role::Offset).reg().is_none()) {
                note(Event::StoreReads(data));
            }
        }
        if info.has(Flags::CALL) {
            note(Event::Returned);
        }
        if let Some(id) = hwreg(inst).filter(|_| info.has(Flags::WRITES_MODE)) {
            note(Event::SetHwreg(id));
        }
    }
}
