//! Puts off entering the accesses to a buffer in its histories, for as long as they cannot race with each other.
//!
//! Most buffers are only loaded from, and a histogram is only added to. A list of such accesses costs far less than
//! histories do.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::idioms::{Kind, Traits};
use super::order::Access;
use super::races::{Histories, Visit};

/// The backlog is entered anyway once it has so many runs, which bounds its memory.
const MAX_RUNS: usize = 1 << 22;
/// The most bytes that a [`Visit`] takes at once.
const TOUCH_BYTES: u64 = 64;

/// What has been done to a buffer so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Usage {
    Loads,
    /// Atomics at agent scope or wider, which return nothing.
    Updates,
    Other,
}

impl Usage {
    fn of(Visit { access, acquired, .. }: &Visit) -> Usage {
        match access.kind {
            Kind::Update if acquired.is_none() && !access.traits.contains(Traits::GROUP_SCOPE) => Usage::Updates,
            kind if kind.writes() => Usage::Other,
            _ => Usage::Loads,
        }
    }
}

pub struct Run {
    pub bytes: Range<u64>,
    pub is_changed: bool,
}

/// The accesses to one buffer, in their order.
#[derive(Default)]
struct Deferred {
    /// Each access, with the index of its first run.
    accesses: Vec<(Rc<Access>, usize)>,
    runs: Vec<Run>,
}

/// A buffer goes by the address of its first byte.
#[derive(Default)]
pub struct Backlog {
    buffers: FxHashMap<u64, (Usage, Deferred)>,
    runs: usize,
}

impl Backlog {
    /// Takes an access if it can be put off. Otherwise it brings the buffer's histories up to date.
    #[inline]
    pub fn defers(&mut self, buffer: u64, visit: &Visit, run: Run, histories: &mut Histories) -> bool {
        let (usage, deferred) = self.buffers.entry(buffer).or_insert_with(|| (Usage::of(visit), Deferred::default()));
        if *usage == Usage::Other {
            return false;
        }
        if *usage != Usage::of(visit) {
            *usage = Usage::Other;
            deferred.enter(histories);
            return false;
        }

        let Deferred { accesses, runs } = deferred;
        let is_same_access = accesses.last().is_some_and(|(last, _)| Rc::ptr_eq(last, &visit.access));
        if !is_same_access {
            accesses.push((visit.access.clone(), runs.len()));
        }
        let continues = |last: &Run| {
            last.is_changed == run.is_changed && (last.bytes.start..=last.bytes.end).contains(&run.bytes.start)
        };
        match runs.last_mut() {
            Some(last) if is_same_access && continues(last) => last.bytes.end = last.bytes.end.max(run.bytes.end),
            _ => {
                runs.push(run);
                self.runs += 1;
            }
        }
        if self.runs == MAX_RUNS {
            self.buffers.values_mut().for_each(|(_, deferred)| deferred.enter(histories));
            self.runs = 0;
        }
        true
    }
}

impl Deferred {
    #[cold]
    fn enter(&mut self, histories: &mut Histories) {
        let Deferred { accesses, runs } = std::mem::take(self);
        let ends = accesses.iter().skip(1).map(|&(_, first)| first).chain([runs.len()]);
        for ((access, first), end) in accesses.iter().zip(ends) {
            let mut visit = Visit::new(access.clone());
            for Run { bytes, is_changed } in &runs[*first..end] {
                let changed = if *is_changed { u64::MAX } else { 0 };
                for start in bytes.clone().step_by(TOUCH_BYTES as usize) {
                    visit.touch(histories, start, TOUCH_BYTES.min(bytes.end - start), changed);
                }
            }
        }
    }
}
