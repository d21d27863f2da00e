//! Runs the work-items of a group, wave by wave, from one barrier to the next.

use super::item::{ItemState, WorkItem};
use super::value::Datum;
use super::{Invocation, SharedState, wave};
use crate::ir::FuncId;
use crate::run::RunError;
use crate::run::launch::WorkGroup;
use crate::run::residency::{GroupRunner, Turn};

pub struct Interpreter<'a> {
    pub invocation: &'a Invocation<'a>,
    pub shared: &'a mut SharedState,
    pub kernel: FuncId,
    pub arguments: &'a [Datum],
}

pub struct Group {
    items: Vec<WorkItem>,
    lds: Vec<u8>,
}

fn waits_for_wave_sync(item: &WorkItem) -> bool {
    matches!(item.state, ItemState::AtWaveSync(_))
}

impl GroupRunner for Interpreter<'_> {
    type Group = Group;
    type Error = RunError;

    fn start(&mut self, group: WorkGroup) -> Group {
        let new_item = |index| WorkItem::new(self.invocation, self.kernel, self.arguments, group, index);
        Group { items: (0..group.work_items()).map(new_item).collect(), lds: self.shared.memory.fresh_lds() }
    }

    fn take_turn(&mut self, group: &mut Group) -> Result<Turn, RunError> {
        for item in &mut group.items {
            if matches!(item.state, ItemState::AtWaveSync(ticket) if self.shared.wave_sync.has_served(ticket)) {
                item.resume(self.invocation, None);
            }
        }
        if group.items.iter().all(|item| item.state != ItemState::Running) {
            return Ok(Turn::Blocked);
        }
        self.shared.memory.swap_lds(&mut group.lds);
        let turn = self.run_items(&mut group.items)?;
        self.shared.memory.swap_lds(&mut group.lds);
        Ok(turn)
    }

    fn deadlock(&self, group: &Group) -> RunError {
        let item =
            group.items.iter().find(|item| waits_for_wave_sync(item)).expect("a blocked group has one that waits");
        item.describe(self.invocation, "deadlock: no resident wave is left to end a wait at the global wave sync")
    }
}

impl Interpreter<'_> {
    /// Runs each wave up to its next barrier and then releases them all, until all have ended or one must wait for
    /// another group.
    fn run_items(&mut self, items: &mut [WorkItem]) -> Result<Turn, RunError> {
        while items.iter().any(|item| item.state != ItemState::Ended) {
            for wave in items.chunks_mut(self.invocation.wave_size) {
                self.run_wave(wave)?;
            }
            if items.iter().any(waits_for_wave_sync) {
                return Ok(Turn::Paused);
            }
            for item in items.iter_mut().filter(|item| item.state == ItemState::AtBarrier) {
                item.resume(self.invocation, None);
            }
        }
        Ok(Turn::Ended)
    }

    /// Runs a wave until each of its work-items has ended or waits at a barrier, or any waits at the global wave sync.
    fn run_wave(&mut self, wave: &mut [WorkItem]) -> Result<(), RunError> {
        let invocation = self.invocation;
        while !wave.iter().any(waits_for_wave_sync) {
            for item in wave.iter_mut() {
                item.run(invocation, self.shared).map_err(|reason| item.describe(invocation, &reason))?;
            }
            if wave.iter().all(|item| item.state != ItemState::AtWaveOperation) {
                break;
            }
            wave::resume_earliest(invocation, self.shared, wave)?;
        }
        Ok(())
    }
}
