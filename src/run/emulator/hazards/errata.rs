//! The instructions that go wrong on some processors, whatever runs before them. Each is checked when it is decoded.

use crate::isa::Opcode::*;
use crate::isa::{Flags, Format, Role};
use crate::object::read::LoadedDescriptor;
use crate::run::emulator::fault::{Fault, fault};
use crate::run::emulator::program::Program;
use crate::run::emulator::step::Step;

const BAD_BRANCH_DISTANCE: u64 = 0x3f;

pub fn check(step: &Step, program: &Program, descriptor: &LoadedDescriptor) -> Result<(), Fault> {
    let processor = program.processor;
    let inst = &step.inst;
    match inst.opcode {
        s_clause => check_clause(step, program),
        v_lshlrev_b64 | v_lshrrev_b64 | v_ashrrev_i64 if processor.wide_shift_bug && descriptor.agprs == 0 => {
            match inst.operand(Role::Src0).reg() {
                Some(amount) if amount.is_vgpr() && u32::from(amount.index()) + 1 == descriptor.vgprs => {
                    Err(fault!("a 64-bit shift by the wave's last VGPR goes wrong on {}", processor.name))
                }
                _ => Ok(()),
            }
        }
        v_mad_u64_u32 | v_mad_i64_i32 if processor.mad64_forwarding_bug && overwrites_source(step) => {
            Err(fault!("the result overlaps a source, which goes wrong on {}", processor.name))
        }
        _ if processor.branch_offset_bug
            && step.info.has(Flags::BRANCH)
            && inst.operands[0].constant() == Some(BAD_BRANCH_DISTANCE) =>
        {
            Err(fault!("a branch by {BAD_BRANCH_DISTANCE} dwords goes wrong on {}", processor.name))
        }
        _ => Ok(()),
    }
}

/// The addend's high dword does not count: llc lets the result overlap it where its value is undefined.
fn overwrites_source(step: &Step) -> bool {
    step.inst.sources().iter().filter_map(|source| source.reg()).any(|source| source.lo().overlaps(step.def(0)))
}

/// The instructions that an `s_clause` covers must all go to one unit, with no scalar work between them.
fn check_clause(step: &Step, program: &Program) -> Result<(), Fault> {
    let length = (step.immediate() & 63) + 1;
    let limit = program.processor.max_clause_length;
    if length > limit.into() {
        return Err(fault!("a clause of {length} instructions is longer than the {limit} that are safe"));
    }
    let unit_of = |format: Format| match format {
        _ if format.is_vmem() => Format::Flat,
        _ if format.is_valu() => Format::Vop3,
        _ => format,
    };
    let mut unit = None;
    let mut address = step.next;
    for _ in 0..length {
        let (inst, next) = program.decode(address)?;
        let format = inst.opcode.info().format;
        // llc resolves RDNA 1's hazards with these even inside a clause.
        let is_remedy = matches!(inst.opcode, s_waitcnt_vscnt | s_waitcnt_depctr);
        let is_filler = is_remedy || matches!(inst.opcode, s_nop | s_delay_alu) && unit.is_some();
        if !is_filler && (format.is_salu() || *unit.get_or_insert(unit_of(format)) != unit_of(format)) {
            return Err(fault!("this clause cannot hold {}", inst.text(program.processor)));
        }
        address = next;
    }
    Ok(())
}
