//! The errata in which the VALU keeps a copy of an SGPR that it has read, and a later write does not reach that in time.
//!
//! Such a copy stays for any length of time. So after another function has run, every SGPR is taken to have one.

use super::{Erratum, drain, drains, is_valu};
use crate::abi::calls::RETURN_ADDRESS;
use crate::codegen::CodeContext;
use crate::codegen::hazards::leaves_function;
use crate::isa::{DependencyCounter, Flags, Format, Inst, Reg, Type, WaveSize};

/// A set of SGPRs, vcc and the trap handler's registers, with a bit for each unit. m0 and exec have neither erratum.
type Sgprs = u128;

const ALL: Sgprs = (1 << Reg::M0.unit()) - 1;
const VCC: Sgprs = 0b11 << Reg::VCC.unit();

fn set_of(regs: impl Iterator<Item = Reg>) -> Sgprs {
    let bits = |reg: Reg| ((1 << reg.width()) - 1) << reg.unit();
    regs.filter(|reg| reg.unit() < Reg::M0.unit()).map(bits).fold(0, |set, bits: Sgprs| set | bits)
}

fn join_sgprs(own: &mut Sgprs, other: Sgprs) -> bool {
    let changed = other & !*own != 0;
    *own |= other;
    changed
}

/// The writes that may not have arrived yet.
#[derive(Clone, Default)]
struct Writes {
    by_salu: Sgprs,
    by_valu: Sgprs,
}

impl Writes {
    /// A caller waits for all its writes but that of the return address, which the call itself makes.
    fn at_entry(context: &CodeContext) -> Writes {
        Writes { by_salu: set_of((!context.is_kernel).then_some(RETURN_ADDRESS).into_iter()), by_valu: 0 }
    }

    fn record(&mut self, inst: &Inst, written: Sgprs) {
        if is_valu(inst) {
            self.by_valu |= written;
        } else {
            self.by_salu |= written;
        }
    }

    /// Each counter, with those of the registers whose writes it counts.
    fn by_counter(&self) -> [(DependencyCounter, Sgprs); 3] {
        [
            (DependencyCounter::SA_SDST, self.by_salu),
            (DependencyCounter::VA_VCC, self.by_valu & VCC),
            (DependencyCounter::VA_SDST, self.by_valu & !VCC),
        ]
    }

    /// The wait after which the writes of these registers have arrived.
    fn wait_for(&self, regs: Sgprs) -> Option<Inst> {
        drain(self.by_counter().into_iter().filter(|(_, written)| written & regs != 0).map(|(counter, _)| counter))
    }

    fn forget_awaited(&mut self, inst: &Inst) {
        if drains(inst, DependencyCounter::SA_SDST) {
            self.by_salu = 0;
        }
        if drains(inst, DependencyCounter::VA_VCC) {
            self.by_valu &= !VCC;
        }
        if drains(inst, DependencyCounter::VA_SDST) {
            self.by_valu &= VCC;
        }
    }

    fn join(&mut self, other: &Writes) -> bool {
        join_sgprs(&mut self.by_salu, other.by_salu) | join_sgprs(&mut self.by_valu, other.by_valu)
    }
}

/// On RDNA 3 in a wave of 64 lanes, each ALU's first write of an SGPR after the VALU has read it as a lane mask. The
/// wait follows the write at once.
#[derive(Clone)]
pub struct MaskWrite {
    /// The masks that the SALU has not written since.
    read_as_mask: Sgprs,
    /// Those of them that nothing has written since.
    still_mask: Sgprs,
    writes: Writes,
}

impl MaskWrite {
    pub fn new(context: &CodeContext) -> MaskWrite {
        let masks = if context.is_kernel { 0 } else { ALL };
        MaskWrite { read_as_mask: masks, still_mask: masks, writes: Writes::at_entry(context) }
    }
}

impl Erratum for MaskWrite {
    fn repair(&self, _: &Inst) -> Option<Inst> {
        self.writes.wait_for(ALL)
    }

    fn advance(&mut self, inst: &Inst) {
        let info = inst.opcode.info();
        self.writes.forget_awaited(inst);
        let written = set_of(inst.written());
        if info.format.is_salu() {
            self.writes.by_salu |= written & self.read_as_mask;
            self.read_as_mask &= !written;
        } else if info.format.is_valu() {
            self.writes.by_valu |= written & self.still_mask;
        }
        self.still_mask &= !written;

        let masks = if info.has(Flags::CALL) { ALL } else { masks_read(inst) };
        self.read_as_mask |= masks;
        self.still_mask |= masks;
    }

    fn join(&mut self, other: &Self) -> bool {
        join_sgprs(&mut self.read_as_mask, other.read_as_mask)
            | join_sgprs(&mut self.still_mask, other.still_mask)
            | self.writes.join(&other.writes)
    }
}

/// The SGPRs that `inst` has the VALU read as a lane mask.
fn masks_read(inst: &Inst) -> Sgprs {
    let info = inst.opcode.info();
    let masks = inst.sources().iter().zip(info.sources()).filter(|(_, slot)| slot.ty == Type::Mask);
    let implicit = info.has(Flags::READS_VCC).then_some(Reg::VCC);
    if is_valu(inst) { set_of(masks.filter_map(|(source, _)| source.reg()).chain(implicit)) } else { 0 }
}

/// On RDNA 4, every write of a pair of SGPRs after the VALU has read from it. The wait comes before the next read.
#[derive(Clone)]
pub struct StaleSgprs {
    wave: &'static WaveSize,
    read_by_valu: Sgprs,
    writes: Writes,
}

impl StaleSgprs {
    pub fn new(context: &CodeContext) -> StaleSgprs {
        let read_by_valu = if context.is_kernel { 0 } else { ALL };
        StaleSgprs { wave: context.target.processor.wave_size, read_by_valu, writes: Writes::at_entry(context) }
    }
}

/// The set with both halves of each pair of which it has one.
fn whole_pairs(set: Sgprs) -> Sgprs {
    const EVEN: Sgprs = Sgprs::MAX / 3;
    set | (set & EVEN) << 1 | (set >> 1) & EVEN
}

/// Either half of vcc stands for all of it.
fn whole_vcc(set: Sgprs) -> Sgprs {
    set | whole_pairs(set & VCC)
}

impl Erratum for StaleSgprs {
    fn repair(&self, inst: &Inst) -> Option<Inst> {
        let format = inst.opcode.info().format;
        if self.writes.by_salu | self.writes.by_valu == 0 {
            None
        } else if leaves_function(inst) {
            self.writes.wait_for(ALL)
        } else if format.is_valu() {
            self.writes.wait_for(set_of(inst.read_in(self.wave)))
        } else if format.is_salu() {
            // The SALU does wait for the VALU's writes.
            Writes { by_valu: 0, ..self.writes }.wait_for(set_of(inst.read_in(self.wave)))
        } else {
            None
        }
    }

    fn advance(&mut self, inst: &Inst) {
        let info = inst.opcode.info();
        if info.format == Format::Smem || info.format.is_buffer() {
            // These wait for all writes of SGPRs.
            self.writes = Writes::default();
        } else if info.format.is_valu() {
            self.read_by_valu |= whole_pairs(set_of(inst.read_in(self.wave)));
        } else if info.has(Flags::CALL) {
            self.read_by_valu = ALL;
        } else if info.format.is_salu() {
            self.writes.forget_awaited(inst);
            self.writes.by_valu &= !whole_vcc(set_of(inst.read_in(self.wave)));
        }
        if info.format.is_valu() || info.format.is_salu() {
            self.writes.record(inst, whole_vcc(set_of(inst.written())) & self.read_by_valu);
        }
    }

    fn join(&mut self, other: &Self) -> bool {
        join_sgprs(&mut self.read_by_valu, other.read_by_valu) | self.writes.join(&other.writes)
    }
}
