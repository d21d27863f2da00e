//! The memory operations that a wave has outstanding. One ends only when an `s_waitcnt` proves that it has.

use std::collections::VecDeque;
use std::ops::Range;

use super::cycles::{LDS_LATENCY, SCALAR_LATENCY, Time, VECTOR_LATENCY};
use super::object::Program;
use super::step::{RegSet, Step};
use super::{Fault, fault, trace};
use crate::isa::{Flags, Format, Processor, Waitcnt};

/// How an operation is counted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// In vmcnt, in order.
    Vector,
    /// In lgkmcnt, in order.
    Lds,
    /// In lgkmcnt, in any order.
    Scalar,
    /// A flat access in which a lane reached LDS: in both counters, in any order.
    FlatLds,
}

#[derive(Clone)]
struct Pending {
    kind: Kind,
    /// The address of the instruction.
    origin: u64,
    regs: RegSet,
    is_store: bool,
    done_at: u64,
}

/// The operations of one counter, oldest first, and all their registers.
#[derive(Default)]
struct Queue {
    pending: VecDeque<Pending>,
    regs: RegSet,
}

impl Queue {
    /// The hardware holds an operation back while the counter is full, so the oldest has ended by then.
    fn push(&mut self, operation: Pending, maximum: u8, time: &mut Time) {
        self.retire(usize::from(maximum) - 1, time);
        self.regs = self.regs | operation.regs;
        self.pending.push_back(operation);
    }

    fn retire(&mut self, remaining: usize, time: &mut Time) {
        if self.pending.len() > remaining {
            self.pending.drain(..self.pending.len() - remaining).for_each(|ended| time.wait_until(ended.done_at));
            self.regs = self.pending.iter().fold(RegSet::default(), |regs, pending| regs | pending.regs);
        }
    }

    fn holds(&self, kind: Kind) -> bool {
        self.pending.iter().any(|pending| pending.kind == kind)
    }
}

#[derive(Default)]
pub struct Waits {
    vector: Queue,
    lds: Queue,
    /// What counts in lgkmcnt out of order.
    unordered: Queue,
    /// Stores that have yet to read their data, in expcnt.
    store_data: Queue,
    /// The registers in all four queues.
    regs: RegSet,
    /// The addresses that outstanding scalar loads read.
    pub scalar_reads: Vec<Range<u64>>,
    /// A scalar load is outstanding, on a processor where its return may corrupt vccz.
    pub may_corrupt_vccz: bool,
}

impl Waits {
    pub fn start(&mut self, kind: Kind, step: &Step, processor: &Processor, time: &mut Time) {
        /// Bounds the queue. Leaving out an operation can only let a fault go unseen.
        const MAX_UNORDERED: u8 = u8::MAX;
        let maximum = Waitcnt::none(processor);
        let latency = match kind {
            Kind::Vector => VECTOR_LATENCY,
            Kind::Lds | Kind::FlatLds => LDS_LATENCY,
            Kind::Scalar => SCALAR_LATENCY,
        };
        let is_store = step.info.has(Flags::STORE);
        let operation =
            Pending { kind, origin: step.address, regs: step.writes, is_store, done_at: time.now + latency };
        if kind == Kind::Vector && is_store && processor.late_store_data {
            let data = Pending { regs: RegSet::of(step.stored()), done_at: time.now + LDS_LATENCY, ..operation };
            self.store_data.push(data, maximum.exp, time);
        }
        match kind {
            Kind::Vector => self.vector.push(operation, maximum.vm, time),
            Kind::Lds => self.lds.push(operation, maximum.lgkm, time),
            Kind::Scalar => self.unordered.push(operation, MAX_UNORDERED, time),
            Kind::FlatLds => {
                self.vector.push(operation.clone(), maximum.vm, time);
                self.unordered.push(operation, MAX_UNORDERED, time);
            }
        }
        self.gather();
    }

    pub fn wait(&mut self, count: Waitcnt, time: &mut Time) {
        if count.vm == 0 || !self.vector.holds(Kind::FlatLds) {
            self.vector.retire(count.vm.into(), time);
        }
        if count.lgkm == 0 || !self.unordered.holds(Kind::FlatLds) {
            self.lds.retire(count.lgkm.into(), time);
        }
        if count.lgkm == 0 {
            self.unordered.retire(0, time);
            self.scalar_reads.clear();
            self.may_corrupt_vccz = false;
        }
        // A store that has ended has read its data.
        let stores = self.vector.pending.iter().filter(|pending| pending.is_store).count();
        self.store_data.retire(stores.min(count.exp.into()), time);
        self.gather();
    }

    fn gather(&mut self) {
        self.regs = self.vector.regs | self.lds.regs | self.unordered.regs | self.store_data.regs;
    }

    /// The address of a store to LDS that other waves may not see yet.
    pub fn lds_store(&self) -> Option<u64> {
        let stores = self.lds.pending.iter().chain(&self.unordered.pending);
        stores.filter(|pending| pending.is_store && pending.kind != Kind::Scalar).map(|pending| pending.origin).next()
    }

    #[inline]
    pub fn check(&self, step: &Step, program: &Program) -> Result<(), Fault> {
        if ((step.reads | step.writes) & self.regs).is_empty() { Ok(()) } else { self.find_conflict(step, program) }
    }

    #[inline(never)]
    fn find_conflict(&self, step: &Step, program: &Program) -> Result<(), Fault> {
        let conflict = |regs: RegSet, pending: &Pending, verb: &str, counter: &str| match (regs & pending.regs).first()
        {
            None => Ok(()),
            Some(reg) => {
                let origin = trace::locate(program, pending.origin);
                Err(fault!("{reg} is {verb} without a wait on {counter}\n  after {origin}"))
            }
        };
        for (queue, counter) in [(&self.vector, "vmcnt"), (&self.lds, "lgkmcnt"), (&self.unordered, "lgkmcnt")] {
            for pending in &queue.pending {
                conflict(step.reads, pending, "read", counter)?;
                let arrives_later = match pending.kind {
                    Kind::Vector => step.info.format.is_vmem(),
                    Kind::Lds => step.info.format == Format::Ds,
                    Kind::Scalar | Kind::FlatLds => false,
                };
                if !arrives_later {
                    conflict(step.writes, pending, "overwritten", counter)?;
                }
            }
        }
        self.store_data.pending.iter().try_for_each(|store| conflict(step.writes, store, "overwritten", "expcnt"))
    }
}
