//! Works on a module's functions in parallel. Results and errors are in order, whatever the number of threads.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::thread;

use crate::diag::Result;
use crate::ir::{Body, Module};

/// The instructions that make a thread worth its start and its cold memory.
const INSTRUCTIONS_FOR_A_THREAD: usize = 8192;

/// How many threads a module's functions keep busy, up to `limit` or the number of processors.
pub fn threads_for(module: &Module, limit: Option<NonZeroUsize>) -> usize {
    let sizes = module.bodies.values().map(Body::instruction_count);
    let (total, largest) = sizes.fold((0, 0), |(total, largest), size| (total + size, largest.max(size)));
    match 1 + (total - largest) / INSTRUCTIONS_FOR_A_THREAD {
        1 => 1,
        useful => limit.or_else(|| thread::available_parallelism().ok()).map_or(1, |limit| useful.min(limit.get())),
    }
}

pub fn map<T, R: Send>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    if threads <= 1 {
        return items.map(work).collect();
    }
    let (queue, results) = (Mutex::new(items.enumerate()), Mutex::new(Vec::new()));
    let take = || queue.lock().expect("no worker panics").next();
    let worker = || {
        while let Some((index, item)) = take() {
            let result = work(item);
            results.lock().expect("no worker panics").push((index, result));
        }
    };
    thread::scope(|scope| {
        // A thread that cannot start leaves its share to the others.
        (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, worker)));
        worker();
    });
    let mut results = results.into_inner().expect("no worker panics");
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
