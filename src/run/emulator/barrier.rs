//! The barrier of a work-group. A wave first signals that it has arrived, and then waits for all the others to signal.
//! `s_barrier` does both at once.

use super::fault::{Fault, fault};
use super::program::Program;
use super::trace;
use super::waits::counter_name;
use super::wave::{Wave, WaveState};
use crate::isa::Counter;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Idle,
    /// The wave has signalled, at this time on its clock.
    Signalled(u64),
    /// The last wave has signalled at this time, and this wave has yet to wait.
    Completed(u64),
}

/// One wave's view of the barrier.
#[derive(Default)]
pub struct Barrier {
    phase: Phase,
    /// As of the start of the wave's turn.
    pub census: Census,
}

/// How many waves of a group take part in its barrier, and how many of those have signalled.
#[derive(Clone, Copy, Default)]
pub struct Census {
    pub members: u32,
    pub signals: u32,
}

impl Census {
    pub fn of(waves: &[Wave]) -> Census {
        let mut census = Census::default();
        for wave in waves.iter().filter(|wave| wave.state != WaveState::Ended) {
            census.members += 1;
            census.signals += u32::from(matches!(wave.barrier.phase, Phase::Signalled(_)));
        }
        census
    }
}

pub fn signal(wave: &mut Wave, program: &Program) -> Result<(), Fault> {
    if let Some(address) = wave.waits.outstanding_lds_store() {
        let store = trace::locate(program, address);
        let counter = counter_name(Counter::Lgkm, program.processor);
        return Err(fault!("a barrier is reached without a wait on {counter} for a store to LDS\n  after {store}"));
    }
    if wave.barrier.phase != Phase::Idle {
        return Err(fault!("the barrier is signalled twice with no wait for it in between"));
    }
    wave.barrier.phase = Phase::Signalled(wave.clock.now);
    wave.barrier.census.signals += 1;
    Ok(())
}

pub fn wait(wave: &mut Wave) -> Result<(), Fault> {
    match wave.barrier.phase {
        Phase::Idle => return Err(fault!("deadlock: the wave waits at a barrier that it has not signalled")),
        Phase::Signalled(_) => wave.state = WaveState::AtBarrier,
        Phase::Completed(time) => pass(wave, time),
    }
    Ok(())
}

/// Completes the barrier if every wave has signalled it. A wave that has ended counts as having done so. Returns
/// whether that was so.
pub fn complete_if_due(waves: &mut [Wave]) -> bool {
    let mut last_arrival = 0;
    for wave in waves.iter() {
        let arrival = match wave.barrier.phase {
            Phase::Signalled(time) => time,
            _ if wave.state == WaveState::Ended => wave.clock.now,
            _ => return false,
        };
        last_arrival = last_arrival.max(arrival);
    }
    for wave in waves {
        wave.barrier.phase = Phase::Completed(last_arrival);
        if wave.state == WaveState::AtBarrier {
            wave.state = WaveState::Running;
            pass(wave, last_arrival);
        }
    }
    true
}

fn pass(wave: &mut Wave, completed_at: u64) {
    wave.barrier.phase = Phase::Idle;
    wave.clock.wait_until(completed_at);
}
