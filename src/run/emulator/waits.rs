//! The memory operations that a wave has outstanding, and the check that it waits for them.
//!
//! An operation counts as outstanding until an `s_waitcnt` proves that it has ended, however much time has passed.
//! `vmcnt(1)` proves that all but the newest of a queue have ended, if the queue's operations end in order. Otherwise
//! only a count of 0 proves anything.

use std::collections::VecDeque;
use std::ops::Range;

use super::cycles::{Clock, LDS_LATENCY, SCALAR_LATENCY, VECTOR_LATENCY};
use super::fault::{Fault, fault};
use super::program::Program;
use super::step::Step;
use super::trace;
use crate::isa::{Counter, Flags, Format, Opcode, Processor, RegSet, Waitcnt};

/// Bounds the queue of unordered operations. To drop one from it can only let a fault go unseen.
const MAX_UNORDERED: u8 = u8::MAX;

/// The way that an operation takes, which decides its counter and its order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MemoryPath {
    /// Counts in vmcnt, or if it returns nothing in the counter of stores where there is one. Ends in order.
    Vector,
    /// Counts in lgkmcnt, and ends in order.
    Lds,
    /// Counts in lgkmcnt, or in kmcnt where there is one. Ends in any order.
    Scalar,
    /// A flat access in which a lane reached LDS counts as `Vector` and in lgkmcnt. It ends in any order, unless
    /// [`Processor::flat_counts_in_order`].
    FlatLds,
}

/// A counter as the processor's assembly calls it.
pub fn counter_name(counter: Counter, processor: &Processor) -> &'static str {
    match counter {
        Counter::Vm if processor.has_split_waits => "loadcnt",
        Counter::Lgkm if processor.has_split_waits => "dscnt",
        Counter::Store if processor.has_split_waits => "storecnt",
        _ => counter.name(),
    }
}

/// The counter of [`MemoryPath::Scalar`].
pub fn scalar_counter(processor: &Processor) -> Counter {
    if processor.max_kmcnt > 0 { Counter::Km } else { Counter::Lgkm }
}

impl MemoryPath {
    fn latency(self) -> u64 {
        match self {
            MemoryPath::Vector => VECTOR_LATENCY,
            MemoryPath::Lds | MemoryPath::FlatLds => LDS_LATENCY,
            MemoryPath::Scalar => SCALAR_LATENCY,
        }
    }

    /// Whether the result of an instruction in this format arrives after those of the operations on the path.
    fn is_followed_by(self, format: Format, processor: &Processor) -> bool {
        match self {
            MemoryPath::Vector => format.is_vmem() && !processor.loads_write_in_any_order,
            MemoryPath::Lds => format == Format::Ds,
            MemoryPath::Scalar | MemoryPath::FlatLds => false,
        }
    }
}

#[derive(Clone, Copy)]
struct Operation {
    path: MemoryPath,
    /// The address of its instruction.
    origin: u64,
    /// The registers that it has yet to write, or in the queue of store data, to read.
    regs: RegSet,
    is_store: bool,
    ends_at: u64,
}

#[derive(Default)]
struct Queue {
    /// The oldest comes first.
    operations: VecDeque<Operation>,
    /// The registers of all the operations.
    regs: RegSet,
}

impl Queue {
    /// The hardware holds an operation back while its counter is at the limit, so the oldest has ended by then.
    fn push(&mut self, operation: Operation, limit: u8, clock: &mut Clock) {
        self.end_all_but(usize::from(limit) - 1, clock);
        self.regs |= operation.regs;
        self.operations.push_back(operation);
    }

    /// Waits until only the newest `remaining` operations are left.
    fn end_all_but(&mut self, remaining: usize, clock: &mut Clock) {
        if self.operations.len() <= remaining {
            return;
        }
        for ended in self.operations.drain(..self.operations.len() - remaining) {
            clock.wait_until(ended.ends_at);
        }
        self.regs = self.operations.iter().fold(RegSet::EMPTY, |regs, operation| regs | operation.regs);
    }

    fn holds(&self, path: MemoryPath) -> bool {
        self.operations.iter().any(|operation| operation.path == path)
    }
}

#[derive(Default)]
pub struct Waits {
    vector: Queue,
    /// Where they have a counter of their own.
    stores: Queue,
    lds: Queue,
    /// What counts in lgkmcnt or kmcnt, and ends in any order.
    unordered: Queue,
    /// The stores that have yet to read their data. They count in expcnt.
    store_data: Queue,
    /// The registers of all the queues.
    regs: RegSet,
    /// Whether there are any. Most instructions then need no test of a whole set.
    has_regs: bool,
    /// The addresses that outstanding scalar loads read.
    pub scalar_reads: Vec<Range<u64>>,
    /// A scalar load is outstanding, on a processor where its return may corrupt vccz.
    pub may_corrupt_vccz: bool,
}

impl Waits {
    /// Notes the operation that `step` has started.
    pub fn start(&mut self, path: MemoryPath, step: &Step, processor: &Processor, clock: &mut Clock) {
        let is_store = step.info.has(Flags::STORE);
        let ends_at = clock.now + path.latency();
        let operation = Operation { path, origin: step.address, regs: step.writes, is_store, ends_at };
        if path == MemoryPath::Vector && is_store && processor.late_store_data {
            let data = Operation { regs: RegSet::of(step.stored()), ends_at: clock.now + LDS_LATENCY, ..operation };
            self.store_data.push(data, Counter::Exp.limit(processor), clock);
        }
        let is_flat_in_order = step.info.format == Format::Flat && processor.flat_counts_in_order;
        let lds_limit = Counter::Lgkm.limit(processor);
        match path {
            // The access counts in lgkmcnt although it has nothing to wait for there.
            MemoryPath::Vector if is_flat_in_order => {
                let count = Operation { regs: RegSet::EMPTY, is_store: false, ends_at: clock.now, ..operation };
                self.lds.push(count, lds_limit, clock);
            }
            MemoryPath::Vector => {}
            MemoryPath::Lds => self.lds.push(operation, lds_limit, clock),
            MemoryPath::FlatLds if is_flat_in_order => self.lds.push(operation, lds_limit, clock),
            MemoryPath::FlatLds | MemoryPath::Scalar => self.unordered.push(operation, MAX_UNORDERED, clock),
        }
        if matches!(path, MemoryPath::Vector | MemoryPath::FlatLds) {
            let writes_back = matches!(step.inst.opcode, Opcode::global_wb | Opcode::global_wbinv);
            if processor.max_storecnt > 0 && (is_store && step.info.defs().is_empty() || writes_back) {
                self.stores.push(operation, Counter::Store.limit(processor), clock);
            } else {
                self.vector.push(operation, Counter::Vm.limit(processor), clock);
            }
        }
        self.update_regs();
    }

    /// Ends the operations that a wait proves to have ended.
    pub fn wait(&mut self, counts: Waitcnt, processor: &Processor, clock: &mut Clock) {
        let vmcnt = usize::from(counts[Counter::Vm]);
        if vmcnt == 0 || processor.flat_counts_in_order || !self.vector.holds(MemoryPath::FlatLds) {
            self.vector.end_all_but(vmcnt, clock);
        }
        self.stores.end_all_but(counts[Counter::Store].into(), clock);

        let lgkmcnt = usize::from(counts[Counter::Lgkm]);
        if lgkmcnt == 0 || !self.unordered.holds(MemoryPath::FlatLds) {
            self.lds.end_all_but(lgkmcnt, clock);
        }
        if counts[scalar_counter(processor)] == 0 {
            self.unordered.end_all_but(0, clock);
            self.scalar_reads.clear();
            self.may_corrupt_vccz = false;
        }

        // A store that has ended has read its data.
        let stores = self.vector.operations.iter().filter(|operation| operation.is_store).count();
        self.store_data.end_all_but(stores.min(counts[Counter::Exp].into()), clock);
        self.update_regs();
    }

    fn update_regs(&mut self) {
        self.regs = self.vector.regs | self.lds.regs | self.unordered.regs | self.store_data.regs;
        self.has_regs = !self.regs.is_empty();
    }

    /// The address of an instruction whose store to LDS other waves may not see yet.
    pub fn outstanding_lds_store(&self) -> Option<u64> {
        let mut operations = self.lds.operations.iter().chain(&self.unordered.operations);
        let store = operations.find(|operation| operation.is_store && operation.path != MemoryPath::Scalar)?;
        Some(store.origin)
    }

    pub fn has_outstanding_vector_store(&self) -> bool {
        self.vector.operations.iter().chain(&self.stores.operations).any(|operation| operation.is_store)
    }

    /// The addresses of the instructions that still count in the counter of stores.
    pub fn outstanding_stores(&self) -> impl Iterator<Item = u64> {
        self.stores.operations.iter().map(|store| store.origin)
    }

    /// Fails if `step` uses a register that an outstanding operation still needs.
    #[inline]
    pub fn check(&self, step: &Step, program: &Program) -> Result<(), Fault> {
        if self.has_regs && step.reads_or_writes.intersects(&self.regs) {
            self.find_conflict(step, program)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn find_conflict(&self, step: &Step, program: &Program) -> Result<(), Fault> {
        let forbid = |regs: RegSet, verb: &str, operation: &Operation, counter: Counter| {
            let Some(reg) = (regs & operation.regs).first_reg() else { return Ok(()) };
            let origin = trace::locate(program, operation.origin);
            Err(fault!(
                "{reg} is {verb} without a wait on {}\n  after {origin}",
                counter_name(counter, program.processor)
            ))
        };
        let queues = [
            (&self.vector, Counter::Vm),
            (&self.lds, Counter::Lgkm),
            (&self.unordered, scalar_counter(program.processor)),
        ];
        for (queue, counter) in queues {
            for operation in &queue.operations {
                forbid(step.reads, "read", operation, counter)?;
                if !operation.path.is_followed_by(step.info.format, program.processor) {
                    forbid(step.writes, "overwritten", operation, counter)?;
                }
            }
        }
        for store in &self.store_data.operations {
            forbid(step.writes, "overwritten", store, Counter::Exp)?;
        }
        Ok(())
    }
}
