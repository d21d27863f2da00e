//! The messages that a wave sends to the rest of the chip. Most change nothing that a kernel can see.

use crate::isa::{Counter, Format, Opcode};
use crate::run::emulator::fault::{Fault, fault};
use crate::run::emulator::program::Program;
use crate::run::emulator::step::Step;
use crate::run::emulator::trace;
use crate::run::emulator::waits::{MemoryPath, counter_name};
use crate::run::emulator::wave::{Wave, WaveState};

const INTERRUPT: u64 = 1;
const DEALLOC_VGPRS: u64 = 3;
const GET_REALTIME: u64 = 131;

pub fn send(wave: &mut Wave, step: &Step, message: u64, program: &Program) -> Result<(), Fault> {
    if message == DEALLOC_VGPRS && program.processor.can_release_vgprs {
        check_release(wave, step, program)?;
    }
    if message == INTERRUPT {
        wave.state = WaveState::CallsHost;
    }
    wave.waits.start(MemoryPath::Scalar, step, program.processor, &mut wave.clock);
    Ok(())
}

/// Runs `s_sendmsg_rtn_*`.
pub fn ask(wave: &mut Wave, step: &Step, message: u64) -> Result<(), Fault> {
    if message != GET_REALTIME {
        return Err(step.refused("of its messages, only that for the time is not a trap handler's"));
    }
    wave.set(step.def(0), wave.clock.now);
    wave.waits.start(MemoryPath::Scalar, step, wave.processor, &mut wave.clock);
    Ok(())
}

/// A wave may give up its VGPRs early, so that another starts while its stores drain. Its scratch goes with them.
fn check_release(wave: &Wave, step: &Step, program: &Program) -> Result<(), Fault> {
    if program.decode(step.next)?.0.opcode != Opcode::s_endpgm {
        return Err(fault!("a wave that releases its VGPRs must end at once"));
    }
    if !matches!(program.decode(step.address - 4), Ok((before, _)) if before.opcode == Opcode::s_nop) {
        return Err(fault!("missing wait state: an s_nop must come before the release of VGPRs"));
    }
    for address in wave.waits.outstanding_stores() {
        if program.decode(address)?.0.opcode.info().format == Format::Scratch {
            let counter = counter_name(Counter::Store, program.processor);
            let store = trace::locate(program, address);
            return Err(fault!(
                "VGPRs are released without a wait on {counter} for a store to scratch\n  after {store}"
            ));
        }
    }
    Ok(())
}
