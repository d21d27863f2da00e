//! Orders a block as `sched.group.barrier` and `iglp.opt` ask.
//!
//! The hints between two `sched.barrier`s give a sequence of groups, each of so many instructions of some kinds. The
//! new order is built from the top. Each group takes the first *available* instructions of its kinds, which bring
//! along what they depend on. An instruction is available unless it depends on a matrix product or a memory access
//! that some group could take, and that is not placed yet. A group that finds too few stays short, so it never takes
//! what a later one needs. Instructions of the kinds that no group names stay as near their old positions as they can.
//!
//! ```text
//! a = ds_read p                                         a = ds_read p
//! b = ds_read p + 8         2 LDS reads                 b = ds_read p + 8
//! q = v_add p, s            1 matrix product            x = v_mfma a, w
//! c = ds_read q             1 LDS read          =>      q = v_add p, s
//! x = v_mfma a, w           2 matrix products           c = ds_read q
//! y = v_mfma b, x                                       y = v_mfma b, x
//! z = v_mfma c, y                                       z = v_mfma c, y
//! ```
//!
//! The invariant is that all of a placed instruction's predecessors are placed, so any hints give a correct order.
//! Each instruction is queued and placed once, and a group ends at its first miss, so sizes do not add to the time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::dependences::{Definitions, Dependences};
use super::region::{InstId, InstOrder, Region, original_inst};
use crate::codegen::units::is_transcendental;
use crate::isa::{Flags, Format};
use crate::mir::{InstGroup, InstKinds, Op, OrderHint};

pub struct Grouped {
    pub order: InstOrder,
    /// How many instructions the groups have taken.
    pub taken: usize,
}

/// Rearranges `old`, which is a correct order of the region.
pub fn follow_hints(region: &Region, old: &[InstId], hints: &[OrderHint], definitions: &mut Definitions) -> Grouped {
    let dependences = Dependences::new(region, old.iter().copied(), definitions);
    let mut placer = Placer {
        region,
        dependences: &dependences,
        insts: SecondaryMap::new(),
        named: InstKinds::empty(),
        available: Default::default(),
        unnamed: Queue::new(),
        grouped: Grouped { order: Vec::with_capacity(old.len()), taken: 0 },
    };
    for (position, &inst) in old.iter().enumerate() {
        placer.insts[inst].position = position;
    }

    let mut rest = old;
    for hints in hints.split_inclusive(|hint| !hint.is_request()) {
        let barrier = match hints.last() {
            Some(&OrderHint::Barrier(statement)) => {
                rest.iter().position(|&inst| op_of(region, inst) == Some(Op::Asm(statement)))
            }
            _ => None,
        };
        let stretch;
        (stretch, rest) = rest.split_at(barrier.unwrap_or(rest.len()));
        placer.place_stretch(stretch, &sequence(region, stretch, hints));
    }
    placer.place_stretch(rest, &[]);
    placer.grouped
}

fn op_of(region: &Region, inst: InstId) -> Option<Op> {
    original_inst(region.step(inst)).map(|inst| inst.op)
}

fn kinds_of(region: &Region, inst: InstId) -> InstKinds {
    let Some(Op::Machine(opcode)) = op_of(region, inst) else { return InstKinds::empty() };
    let info = opcode.info();
    let access = |read, write| match (info.has(Flags::LOAD), info.has(Flags::STORE)) {
        (true, true) => read | write,
        (false, true) => write,
        (_, false) => read,
    };
    match info.format {
        Format::Ds => access(InstKinds::LDS_READ, InstKinds::LDS_WRITE),
        format if format.is_vmem() => access(InstKinds::VMEM_READ, InstKinds::VMEM_WRITE),
        format if format == Format::Mfma || info.has(Flags::WMMA) => InstKinds::MATRIX,
        _ if is_transcendental(opcode) => InstKinds::TRANSCENDENTAL,
        format if format.is_valu() => InstKinds::VALU,
        format if format.is_salu() => InstKinds::SALU,
        _ => InstKinds::empty(),
    }
}

/// The groups that the hints state. If they state none, an alternation is made from the stretch's own counts.
fn sequence(region: &Region, stretch: &[InstId], hints: &[OrderHint]) -> Vec<InstGroup> {
    let mut groups = Vec::new();
    let mut alternating = InstKinds::empty();
    for &hint in hints {
        match hint {
            OrderHint::Group(group) => groups.push(group),
            OrderHint::Alternate(kinds) => alternating |= kinds,
            OrderHint::Barrier(_) => {}
        }
    }
    let count = |kinds| stretch.iter().filter(|&&inst| kinds_of(region, inst).intersects(kinds)).count();
    let (products, others) = (count(InstKinds::MATRIX), count(alternating));
    if groups.is_empty() && products > 0 && others > 0 {
        let share = InstGroup { kinds: alternating, size: others.div_ceil(products) as u32 };
        let product = InstGroup { kinds: InstKinds::MATRIX, size: 1 };
        // The others start a turn ahead, so that a product need not wait for the one just before it.
        groups.push(share);
        groups.extend([share, product].repeat(products + others));
    }
    groups
}

#[derive(Clone, Default)]
struct InstState {
    /// In the old order.
    position: usize,
    /// How many of its predecessors keep it from being available.
    obstacles: u32,
    /// The instructions for which it is an obstacle.
    held_back: SmallVec<[InstId; 4]>,
    is_placed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    position: usize,
    inst: InstId,
}

/// The first in the old order is on top. An instruction stays queued when it is placed, and is skipped later.
type Queue = BinaryHeap<Reverse<Queued>>;

struct Placer<'a> {
    region: &'a Region<'a, 'a>,
    dependences: &'a Dependences,
    insts: SecondaryMap<InstId, InstState>,
    /// The kinds that the present stretch's groups name.
    named: InstKinds,
    /// The available instructions of each named kind, by the number of its bit.
    available: [Queue; InstKinds::all().bits().count_ones() as usize],
    /// The other available instructions.
    unnamed: Queue,
    grouped: Grouped,
}

fn queue_indices(kinds: InstKinds) -> impl Iterator<Item = usize> {
    kinds.iter().map(|kind| kind.bits().trailing_zeros() as usize)
}

impl Placer<'_> {
    /// All that comes before the stretch is placed.
    fn place_stretch(&mut self, stretch: &[InstId], groups: &[InstGroup]) {
        self.named = groups.iter().map(|group| group.kinds).collect();
        for &inst in stretch {
            for &predecessor in self.dependences.predecessors(inst) {
                let state = &self.insts[predecessor];
                if !state.is_placed && (state.obstacles > 0 || self.waits_for_group(predecessor)) {
                    self.insts[predecessor].held_back.push(inst);
                    self.insts[inst].obstacles += 1;
                }
            }
            if self.insts[inst].obstacles == 0 {
                self.enqueue(inst);
            }
        }

        for group in groups {
            for _ in 0..group.size {
                self.place_unnamed_that_are_due();
                let Some(inst) = self.first_available(group.kinds) else { break };
                self.place(inst);
                self.grouped.taken += 1;
            }
        }
        for &inst in stretch {
            self.place(inst);
        }
    }

    /// Other arithmetic may be brought along even if a group names it, or no access could get its address.
    fn waits_for_group(&self, inst: InstId) -> bool {
        kinds_of(self.region, inst).intersects(self.named & (InstKinds::MEMORY | InstKinds::MATRIX))
    }

    fn enqueue(&mut self, inst: InstId) {
        let entry = Reverse(Queued { position: self.insts[inst].position, inst });
        let kinds = kinds_of(self.region, inst) & self.named;
        if kinds.is_empty() {
            self.unnamed.push(entry);
        }
        for index in queue_indices(kinds) {
            self.available[index].push(entry);
        }
    }

    fn first_available(&mut self, kinds: InstKinds) -> Option<InstId> {
        let first_in = |index: usize| {
            let queue = &mut self.available[index];
            while self.insts[queue.peek()?.0.inst].is_placed {
                queue.pop();
            }
            Some(queue.peek()?.0)
        };
        queue_indices(kinds).filter_map(first_in).min().map(|first| first.inst)
    }

    fn place_unnamed_that_are_due(&mut self) {
        while let Some(&Reverse(first)) = self.unnamed.peek()
            && first.position <= self.grouped.order.len()
        {
            self.unnamed.pop();
            self.place(first.inst);
        }
    }

    /// Places an available instruction, after those that it depends on, unless it is placed already.
    fn place(&mut self, inst: InstId) {
        let start = self.grouped.order.len();
        let mut pending = vec![inst];
        while let Some(next) = pending.pop() {
            if !std::mem::replace(&mut self.insts[next].is_placed, true) {
                self.grouped.order.push(next);
                pending.extend(self.dependences.predecessors(next));
            }
        }
        self.grouped.order[start..].sort_by_key(|&placed| self.insts[placed].position);
        self.release(inst);
    }

    /// Makes available what only this instruction has held back.
    fn release(&mut self, inst: InstId) {
        let mut pending = std::mem::take(&mut self.insts[inst].held_back);
        while let Some(next) = pending.pop() {
            self.insts[next].obstacles -= 1;
            if self.insts[next].obstacles == 0 {
                self.enqueue(next);
                if !self.waits_for_group(next) {
                    pending.append(&mut self.insts[next].held_back);
                }
            }
        }
    }
}
