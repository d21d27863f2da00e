//! Executes the instructions of the scalar ALU.

mod arithmetic;
mod control;
mod floating;
mod hardware_registers;
mod messages;

pub use self::arithmetic::bitwise;
use self::arithmetic::{ScalarResult, Scc};
use super::fault::Fault;
use super::program::Program;
use super::step::Step;
use super::wave::Wave;
use crate::isa::{Compare, Flags, Format, Number, Opcode, Reg};

/// Returns the address of the next instruction.
#[inline(never)]
pub fn execute(wave: &mut Wave, step: &Step, program: &Program) -> Result<u64, Fault> {
    let info = step.info;
    let mut sources = [0; 2];
    for ((value, &operand), expected) in sources.iter_mut().zip(step.inst.sources()).zip(info.sources()) {
        *value = expected.ty.truncate(wave.scalar(operand));
    }

    if let Some(compare) = info.compare {
        match compare.number {
            Number::F16 | Number::F32 => floating::execute(wave, step)?,
            _ => wave.scc = holds(compare, info.format, sources),
        }
        return Ok(step.next);
    }
    if info.format == Format::Sopp {
        return control::execute_sopp(wave, step, sources[0], program);
    }
    match arithmetic::compute(step, sources, wave) {
        Some(result) => {
            write(wave, step, result);
            Ok(step.next)
        }
        None if floating::is_float(info) => floating::execute(wave, step).map(|()| step.next),
        None => control::execute(wave, step, sources, program),
    }
}

fn holds(compare: Compare, format: Format, [a, b]: [u64; 2]) -> bool {
    let order = match compare.number {
        Number::I32 if format == Format::Sopk => (a as i32).cmp(&(b as i16).into()),
        Number::I32 => (a as i32).cmp(&(b as i32)),
        _ => a.cmp(&b),
    };
    compare.condition.holds(Some(order))
}

fn write(wave: &mut Wave, step: &Step, result: ScalarResult) {
    let info = step.info;
    let value = info.operands[0].ty.truncate(result.value);
    if info.has(Flags::WRITES_SCC) {
        wave.scc = match result.scc {
            Scc::IfNonZero => value != 0,
            Scc::Is(flag) => flag,
        };
    }
    if info.has(Flags::WRITES_EXEC) {
        // `wrexec` gives the new mask, and `saveexec` the old one.
        let gives_new_mask = matches!(
            step.inst.opcode,
            Opcode::s_andn1_wrexec_b32
                | Opcode::s_andn1_wrexec_b64
                | Opcode::s_andn2_wrexec_b32
                | Opcode::s_andn2_wrexec_b64
        );
        let exec = Reg::EXEC.part(0, info.operands[0].width);
        wave.set(step.def(0), if gives_new_mask { value } else { wave.get(exec) });
        wave.set(exec, value);
    } else if !info.defs().is_empty() {
        wave.set(step.def(0), value);
    }
}
