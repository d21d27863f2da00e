//! Checks that all waves of a group meet at the same barrier, and orders them by it.

use super::WaveShadow;
use super::order::Knowledge;
use crate::run::emulator::fault::{Fault, fault};
use crate::run::emulator::program::Program;
use crate::run::emulator::trace;
use crate::run::emulator::wave::Wave;

/// Calls beyond this depth are not told apart.
const MAX_CALLS: usize = 1024;
const CALL_BYTES: u64 = 4;

/// One wave's part in its group's barrier.
#[derive(Default)]
pub struct Attendance {
    /// Its signal, until the barrier is complete.
    arrival: Option<Arrival>,
    /// What the complete barrier has for it, until it has waited.
    granted: Option<Knowledge>,
    is_waiting: bool,
    /// The addresses of the calls that it has yet to return from.
    calls: Vec<u64>,
}

impl Attendance {
    pub fn call(&mut self, address: u64) {
        if self.calls.len() < MAX_CALLS {
            self.calls.push(address);
        }
    }

    /// Takes a jump to an address in a register, which may also be a long branch or a tail call.
    pub fn jump(&mut self, target: u64) {
        self.calls.pop_if(|call| *call + CALL_BYTES == target);
    }

    pub fn has_signalled(&self) -> bool {
        self.arrival.is_some()
    }

    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }
}

#[derive(PartialEq)]
struct Arrival {
    address: u64,
    calls: Vec<u64>,
    /// A wave may run through code with no active lane. Then none of its work-items has reached the barrier.
    has_lanes: bool,
}

impl WaveShadow {
    pub(super) fn signal_barrier(&mut self, wave: &Wave, gathered: &mut Knowledge) {
        let calls = self.attendance.calls.clone();
        self.attendance.arrival = Some(Arrival { address: wave.pc, calls, has_lanes: wave.exec() != 0 });
        self.timeline.arrive(gathered);
    }

    pub(super) fn wait_for_barrier(&mut self) {
        self.attendance.is_waiting = true;
        self.pass_if_due();
    }

    fn pass_if_due(&mut self) {
        if self.attendance.is_waiting
            && let Some(granted) = self.attendance.granted.take()
        {
            self.attendance.is_waiting = false;
            self.timeline.pass(&granted);
        }
    }
}

/// Takes a group in which each wave has signalled or ended. The error has the index of a wave that has reached the
/// barrier, and that wave is put back there.
pub fn complete(waves: &mut [Wave], gathered: Knowledge, program: &Program) -> Result<(), (usize, Fault)> {
    let mut arrivals = Vec::new();
    for shadow in waves.iter_mut().filter_map(|wave| wave.shadow.as_mut()) {
        arrivals.push(shadow.attendance.arrival.take().filter(|arrival| arrival.has_lanes));
        shadow.attendance.granted = Some(gathered.clone());
        shadow.pass_if_due();
    }
    let Some(present) = arrivals.iter().position(Option::is_some) else { return Ok(()) };
    let Some(absent) = arrivals.iter().position(|arrival| *arrival != arrivals[present]) else { return Ok(()) };

    let count = arrivals.iter().filter(|&arrival| *arrival == arrivals[present]).count();
    let own = arrivals[present].as_ref().expect("the wave has arrived");
    let instead = match &arrivals[absent] {
        Some(other) if other.address != own.address => {
            format!("waits at another barrier, at {}", trace::locate(program, other.address))
        }
        Some(other) => {
            let depth = own.calls.iter().zip(&other.calls).take_while(|(own, other)| own == other).count();
            let [own, other] = [own, other]
                .map(|arrival| trace::locate(program, *arrival.calls.get(depth).unwrap_or(&arrival.address)));
            format!("comes to it by another call, at {other}\n  wave {present} has come from {own}")
        }
        None => "has gone past it, or has ended before it".into(),
    };
    waves[present].pc = own.address;
    Err((
        present,
        fault!("only {count} of the group's {} waves reach a barrier\n  wave {absent} {instead}", waves.len()),
    ))
}
