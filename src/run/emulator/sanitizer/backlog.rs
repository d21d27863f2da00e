//! Puts off entering the loads from a buffer in its histories, until something writes to that buffer.
//!
//! Most of what a kernel loads from global memory is input that it never writes. Such loads cannot race, and a list of
//! them costs far less than histories do.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::order::Access;
use super::races::{Histories, Visit};

/// The backlog is entered anyway once it has so many runs, which bounds its memory.
const MAX_RUNS: usize = 1 << 22;
/// The most bytes that a [`Visit`] takes at once.
const TOUCH_BYTES: u64 = 64;

/// The loads from one buffer, in their order.
#[derive(Default)]
struct Loads {
    /// Each access, with the index of its first run.
    accesses: Vec<(Rc<Access>, usize)>,
    runs: Vec<Range<u64>>,
}

/// A buffer goes by the address of its first byte.
#[derive(Default)]
pub struct Backlog {
    loads: FxHashMap<u64, Loads>,
    written: FxHashSet<u64>,
    runs: usize,
}

impl Backlog {
    /// Takes an access if it can be put off. Otherwise it brings the buffer's histories up to date.
    #[inline]
    pub fn defers(&mut self, buffer: u64, access: &Rc<Access>, bytes: Range<u64>, histories: &mut Histories) -> bool {
        if self.written.contains(&buffer) {
            return false;
        }
        if access.kind.writes() {
            self.written.insert(buffer);
            self.loads.remove(&buffer).unwrap_or_default().enter(histories);
            return false;
        }

        let Loads { accesses, runs } = self.loads.entry(buffer).or_default();
        let is_same_access = accesses.last().is_some_and(|(last, _)| Rc::ptr_eq(last, access));
        if !is_same_access {
            accesses.push((access.clone(), runs.len()));
        }
        match runs.last_mut() {
            Some(last) if is_same_access && (last.start..=last.end).contains(&bytes.start) => {
                last.end = last.end.max(bytes.end)
            }
            _ => {
                runs.push(bytes);
                self.runs += 1;
            }
        }
        if self.runs == MAX_RUNS {
            self.loads.drain().for_each(|(_, loads)| loads.enter(histories));
            self.runs = 0;
        }
        true
    }
}

impl Loads {
    #[cold]
    fn enter(self, histories: &mut Histories) {
        let ends = self.accesses.iter().skip(1).map(|&(_, first)| first).chain([self.runs.len()]);
        for ((access, first), end) in self.accesses.iter().zip(ends) {
            let mut visit = Visit::new(access.clone());
            for run in &self.runs[*first..end] {
                for start in run.clone().step_by(TOUCH_BYTES as usize) {
                    visit.touch(histories, start, TOUCH_BYTES.min(run.end - start), 0);
                }
            }
        }
    }
}
