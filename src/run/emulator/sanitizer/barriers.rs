//! Checks that all waves of a group meet at the same barrier, and orders them by it.

use super::WaveShadow;
use super::order::Knowledge;
use crate::run::emulator::fault::{Fault, fault};
use crate::run::emulator::program::Program;
use crate::run::emulator::trace;
use crate::run::emulator::wave::Wave;

/// One wave's part in its group's barrier.
#[derive(Default)]
pub struct Attendance {
    /// Its signal, until the barrier is complete.
    arrival: Option<Arrival>,
    /// What the complete barrier has for it, until it has waited.
    granted: Option<Knowledge>,
    is_waiting: bool,
}

impl Attendance {
    pub fn has_signalled(&self) -> bool {
        self.arrival.is_some()
    }

    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }
}

#[derive(Clone, Copy)]
struct Arrival {
    address: u64,
    /// A wave may run through code with no active lane. Then none of its work-items has reached the barrier.
    has_lanes: bool,
}

impl WaveShadow {
    pub(super) fn signal_barrier(&mut self, wave: &Wave, gathered: &mut Knowledge) {
        self.attendance.arrival = Some(Arrival { address: wave.pc, has_lanes: wave.exec() != 0 });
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
        arrivals
            .push(shadow.attendance.arrival.take().filter(|arrival| arrival.has_lanes).map(|arrival| arrival.address));
        shadow.attendance.granted = Some(gathered.clone());
        shadow.pass_if_due();
    }
    let Some(present) = arrivals.iter().position(Option::is_some) else { return Ok(()) };
    let Some(absent) = arrivals.iter().position(|&arrival| arrival != arrivals[present]) else { return Ok(()) };

    let count = arrivals.iter().filter(|&&arrival| arrival == arrivals[present]).count();
    let instead = match arrivals[absent] {
        Some(other) => format!("waits at another barrier, at {}", trace::locate(program, other)),
        None => "has gone past it, or has ended before it".into(),
    };
    waves[present].pc = arrivals[present].expect("the wave has arrived");
    Err((
        present,
        fault!("only {count} of the group's {} waves reach a barrier\n  wave {absent} {instead}", waves.len()),
    ))
}
