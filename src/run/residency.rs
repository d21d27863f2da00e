//! The order in which the groups of a launch run, for the emulator and the interpreter alike.
//!
//! A group usually runs to its end before the next starts. One that pauses stays resident: the remaining groups start,
//! as far as the largest processor could hold them, and then all resident groups take turns.

use super::launch::WorkGroup;
use std::collections::VecDeque;

/// The most work-items that are resident together: 40 waves on each of the 64 compute units of the largest GCN processor.
pub const MAX_RESIDENT_ITEMS: u32 = 64 * 40 * 64;

/// How a group's turn ends.
pub enum Turn {
    Ended,
    /// It has run, and lets the other groups run before it goes on.
    Paused,
    /// It could do nothing, since it waits for another group.
    Blocked,
}

pub trait GroupRunner {
    type Group;
    type Error;

    fn start(&mut self, group: WorkGroup) -> Self::Group;

    fn take_turn(&mut self, group: &mut Self::Group) -> Result<Turn, Self::Error>;

    /// Is called while no group is resident. It may run any number of the next groups to their ends, and says how many.
    fn run_ahead(&mut self) -> Result<u64, Self::Error> {
        Ok(0)
    }

    /// The error for a group that is blocked, as all other resident ones are.
    fn deadlock(&self, group: &Self::Group) -> Self::Error;
}

pub fn run_groups<R: GroupRunner>(runner: &mut R, groups: impl Iterator<Item = WorkGroup>) -> Result<(), R::Error> {
    let mut unstarted = groups.peekable();
    let mut resident = VecDeque::new();
    let mut resident_items = 0;
    let mut blocked_turns = 0;
    loop {
        if resident.is_empty() {
            while let done @ 1.. = runner.run_ahead()? {
                unstarted.nth(done as usize - 1);
            }
        }
        if let Some(next) = unstarted.next_if(|next| resident_items + next.work_items() <= MAX_RESIDENT_ITEMS) {
            resident_items += next.work_items();
            resident.push_front((runner.start(next), next.work_items()));
        }
        let Some((mut group, items)) = resident.pop_front() else { return Ok(()) };
        let turn = runner.take_turn(&mut group)?;
        blocked_turns = if let Turn::Blocked = turn { blocked_turns + 1 } else { 0 };
        match turn {
            Turn::Ended => resident_items -= items,
            Turn::Blocked if blocked_turns > resident.len() => return Err(runner.deadlock(&group)),
            Turn::Blocked | Turn::Paused => resident.push_back((group, items)),
        }
    }
}
