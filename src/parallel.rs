//! Works on a module's functions in parallel. Results are in order, whatever the number of threads.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::thread;

/// A thread must have this many instructions to compile, to make up for its start and its cold memory.
const INSTRUCTIONS_FOR_A_THREAD: usize = 8192;

/// How many threads functions of so many instructions keep busy, up to `limit` or the number of processors.
pub fn threads_for(sizes: impl Iterator<Item = usize>, limit: Option<NonZeroUsize>) -> usize {
    let mut total = 0;
    let mut largest = 0;
    for size in sizes {
        total += size;
        largest = largest.max(size);
    }

    // One thread takes the largest function, so only the others can give work to more.
    let useful = 1 + (total - largest) / INSTRUCTIONS_FOR_A_THREAD;
    if useful == 1 {
        // Counting the processors takes system calls, which a small module is spared.
        return 1;
    }
    let limit = limit.or_else(|| thread::available_parallelism().ok());
    useful.min(limit.map_or(1, NonZeroUsize::get))
}

/// Applies `work` to each item, on so many threads. Returns the results in the items' order.
pub fn map<T, R: Send>(items: impl Iterator<Item = T> + Send, threads: usize, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    if threads <= 1 {
        return items.map(work).collect();
    }

    let queue = Mutex::new(items.enumerate());
    let results = Mutex::new(Vec::new());
    let next_item = || queue.lock().expect("no worker panics").next();
    let worker = || {
        while let Some((index, item)) = next_item() {
            let result = work(item);
            results.lock().expect("no worker panics").push((index, result));
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // A thread that cannot start leaves its share to the others.
            thread::Builder::new().spawn_scoped(scope, worker).ok();
        }
        worker();
    });

    let mut results = results.into_inner().expect("no worker panics");
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
