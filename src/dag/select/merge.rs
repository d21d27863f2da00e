//! Merges a block's dword loads and stores into the widest instructions that the hardware has.
//!
//! ```text
//! t1 = load [p + 0]
//! t2 = load [p + 12]    =>    (t1, t3, _, t2) = load_dwordx4 [p + 0]
//! t3 = load [p + 4]
//! ```
//!
//! Loads of one base and one version of memory read the same bytes wherever they stand, so they merge at the first.
//! Stores to one base form a *run* while nothing between them may touch the same memory, and a run merges at its last.

use smallvec::{SmallVec, smallvec};

use super::Selector;
use super::uses::has_effect;
use crate::analysis::Version;
use crate::dag::blocks::BlockNodes;
use crate::dag::graph::Dag;
use crate::dag::memory::{MemoryOperand, Strictness};
use crate::dag::node::{Node, Op, Unit};
use crate::ir::AddrSpace;
use crate::isa::Pair;

/// These bound the search for overlaps among stores.
const MAX_RUN_LENGTH: usize = 64;
const MAX_OPEN_RUNS: usize = 8;

/// Each offset of a DS pair is a field of 8 bits.
const DS_PAIR_STEPS: i32 = 256;

/// The accesses that one instruction makes.
pub struct Group {
    /// For each dword, its node. `None` is a gap, which a load reads and nothing uses.
    pub dwords: SmallVec<[Option<Node>; 4]>,
    pub offset: i32,
    /// For `ds_read2` or `ds_write2`, the offset of the second half of `dwords`.
    pub second_offset: Option<i32>,
}

impl Group {
    pub fn single(node: Node, offset: i32) -> Group {
        Group { dwords: smallvec![Some(node)], offset, second_offset: None }
    }

    pub fn members(&self) -> impl Iterator<Item = Node> {
        self.dwords.iter().flatten().copied()
    }

    /// The alignment of its first byte.
    pub fn align(&self, dag: &Dag) -> u64 {
        match self.dwords[0].map(|node| dag.op(node)) {
            Some(Op::Load(memory) | Op::Store(memory)) => memory.align.bytes(),
            _ => unreachable!("a group starts with a load or a store"),
        }
    }
}

/// The part that an access has in a group of several.
pub enum Merge {
    /// The group's instruction stands in this access's place.
    Leader(Group),
    Follower,
}

/// How `ds_read2` or `ds_write2` reaches its two offsets.
pub struct PairReach {
    /// What is added to the base first.
    pub added: i32,
    pub stride: Pair,
}

/// A load or a store that may merge.
#[derive(Clone, Copy)]
struct Candidate {
    node: Node,
    base: Node,
    memory: MemoryOperand,
    unit: Unit,
    is_store: bool,
}

impl Candidate {
    /// Two loads, or two stores, may merge if their keys are equal.
    fn key(&self) -> impl Ord + use<> {
        let MemoryOperand { space, strictness, version, offset, .. } = self.memory;
        // Each store has a version of its own, which keeps only volatile and atomic ones apart.
        let version = if self.is_store && strictness < Strictness::Volatile { Version::INVARIANT } else { version };
        (self.base, space, strictness, offset & 3, self.unit, version)
    }

    fn can_join(&self, run: &[Candidate]) -> bool {
        let is_disjoint = |store: &Candidate| store.memory.offset.abs_diff(self.memory.offset) >= 4;
        self.is_store && run.len() < MAX_RUN_LENGTH && run[0].key() == self.key() && run.iter().all(is_disjoint)
    }

    /// Whether the stores of a run must be made before this access.
    fn must_follow(&self, run: &[Candidate]) -> bool {
        let own = self.memory;
        let of_run = run[0].memory.strictness;
        // A load of an older version than a store reads nothing that the store writes.
        let depends_on = |store: &Candidate| own.version >= store.memory.version && store.memory.may_alias(&own);

        of_run.max(own.strictness) > Strictness::Volatile
            || of_run.min(own.strictness) >= Strictness::Volatile
            || run.iter().any(depends_on)
    }
}

impl Selector<'_> {
    /// Finds the block's groups, and records them in `merges`.
    pub(super) fn merge_accesses(&mut self, block: &BlockNodes) {
        self.merges.clear();
        let mut loads = Vec::new();
        let mut open_runs: Vec<Vec<Candidate>> = Vec::new();

        for node in block.nodes() {
            let Some(access) = self.as_candidate(node) else {
                if !open_runs.is_empty() && has_effect(&self.dag, node) {
                    for mut run in open_runs.drain(..) {
                        self.merge(&mut run);
                    }
                }
                continue;
            };

            let has_too_many = open_runs.len() >= MAX_OPEN_RUNS;
            let ends = |run: &mut Vec<Candidate>| !access.can_join(run) && (has_too_many || access.must_follow(run));
            for mut run in open_runs.extract_if(.., ends) {
                self.merge(&mut run);
            }

            if access.memory.bytes < 4 {
                continue;
            }
            match open_runs.iter_mut().find(|run| access.can_join(run)) {
                Some(run) => run.push(access),
                None if access.is_store => open_runs.push(vec![access]),
                None => loads.push(access),
            }
        }

        for run in &mut open_runs {
            self.merge(run);
        }
        loads.sort_unstable_by_key(Candidate::key);
        for alike in loads.chunk_by_mut(|a, b| a.key() == b.key()) {
            self.merge(alike);
        }
    }

    fn as_candidate(&self, node: Node) -> Option<Candidate> {
        let (memory, is_store) = match self.dag.op(node) {
            Op::Load(memory) if self.live.is_used(node) => (memory, false),
            Op::Store(memory) => (memory, true),
            _ => return None,
        };
        Some(Candidate { node, base: self.dag.arg(node, 0), memory, unit: self.dag[node].unit, is_store })
    }

    /// Divides accesses with one key into groups, greedily from the lowest offset.
    fn merge(&mut self, accesses: &mut [Candidate]) {
        if accesses.len() == 1 {
            return;
        }
        accesses.sort_unstable_by_key(|access| (access.memory.offset, access.node));
        let first = accesses[0];

        let mut groups: Vec<Group> = Vec::new();
        let mut rest = &*accesses;
        while !rest.is_empty() {
            let group = self.widest_group(rest);
            rest = &rest[group.members().count()..];
            match groups.last_mut() {
                Some(last) if self.can_form_ds_pair(first, last, &group) => {
                    last.dwords.extend(group.dwords);
                    last.second_offset = Some(group.offset);
                }
                _ => groups.push(group),
            }
        }

        for group in groups.into_iter().filter(|group| group.dwords.len() > 1) {
            let leader = if first.is_store { group.members().max() } else { group.members().min() };
            for member in group.members() {
                self.merges.insert(member, Merge::Follower);
            }
            self.merges.insert(leader.expect("a group has members"), Merge::Leader(group));
        }
    }

    /// The widest group that starts at the first of some sorted accesses.
    fn widest_group(&self, accesses: &[Candidate]) -> Group {
        let first = accesses[0];
        // A pointer must land in an even SGPR, or each of its users takes a copy.
        let is_odd_pair = |two: &[Candidate]| {
            two[0].memory.offset.wrapping_sub(first.memory.offset) % 8 == 4
                && self.dag.has_pair(two[0].node, two[1].node)
        };
        let misaligns_pairs = first.unit == Unit::Scalar && accesses.windows(2).take(16).any(is_odd_pair);
        let widths = if misaligns_pairs { &[] } else { self.widths(first) };
        let merged = widths.iter().find_map(|&width| group_of_width(accesses, width));
        merged.unwrap_or_else(|| Group::single(first.node, first.memory.offset))
    }

    /// The widths, in dwords, of the instructions that may start at this access, widest first.
    fn widths(&self, first: Candidate) -> &'static [usize] {
        let processor = self.processor;
        let MemoryOperand { space, align, strictness, .. } = first.memory;
        // Before gfx9, a flat access to private memory moves one dword.
        let flat_is_narrow = self.flat_may_reach_stack && !processor.has_global_insts;
        match space {
            _ if first.unit == Unit::Scalar => &[16, 8, 4, 2],
            AddrSpace::Private if processor.has_architected_flat_scratch => &[4, 3, 2],
            // Through a descriptor, the lanes' stacks are interleaved by the dword.
            AddrSpace::Private => &[],
            AddrSpace::Flat if flat_is_narrow && strictness <= Strictness::Volatile => &[],
            AddrSpace::Local | AddrSpace::Flat if align.bytes() >= 16 && processor.has_ds_b128 => &[4, 3, 2],
            AddrSpace::Flat if self.dag.allows_unaligned(space) => &[4, 3, 2],
            AddrSpace::Local | AddrSpace::Flat if align.bytes() >= 8 => &[2],
            AddrSpace::Local | AddrSpace::Flat => &[],
            _ if processor.has_dwordx3 => &[4, 3, 2],
            _ => &[4, 2],
        }
    }

    /// Whether two groups make one `ds_read2` or `ds_write2`. `access` is any member.
    fn can_form_ds_pair(&self, access: Candidate, first: &Group, second: &Group) -> bool {
        let bytes = 4 * first.dwords.len() as i32;
        access.memory.space == AddrSpace::Local
            && first.second_offset.is_none()
            && bytes <= 8
            && first.dwords.len() == second.dwords.len()
            && first.align(&self.dag).min(second.align(&self.dag)) >= bytes as u64
            && self.ds_pair_reach(access.base, bytes, [first.offset, second.offset]).is_some()
    }

    /// How a DS pair of elements of `bytes` bytes reaches two offsets from a base, if it can.
    pub(super) fn ds_pair_reach(&self, base: Node, bytes: i32, offsets: [i32; 2]) -> Option<PairReach> {
        // It is best to add nothing to the base, and next best a round amount that other pairs may share. Adding the
        // first offset is always allowed, since the address of an element is not negative.
        let first = offsets[0];
        let round = first & -(DS_PAIR_STEPS * bytes);
        let amounts: &[i32] = if self.takes_ds_offset(base, first) { &[0, round, first] } else { &[first] };

        for &added in amounts {
            for (stride, step) in [(Pair::Two, bytes), (Pair::Stride64, 64 * bytes)] {
                let is_encodable = |offset: i32| offset % step == 0 && (0..DS_PAIR_STEPS * step).contains(&offset);
                if offsets.iter().all(|&offset| is_encodable(offset - added)) {
                    return Some(PairReach { added, stride });
                }
            }
        }
        None
    }
}

/// The group of `width` dwords that starts at the first of some sorted accesses, if enough of them lie in it.
fn group_of_width(accesses: &[Candidate], width: usize) -> Option<Group> {
    let first = accesses[0];
    let mut dwords: SmallVec<[Option<Node>; 4]> = smallvec![None; width];
    // The dword after the last that is filled, and the number that are filled.
    let mut end = 0;
    let mut filled = 0;
    for access in accesses {
        let distance = access.memory.offset.abs_diff(first.memory.offset) as usize;
        if !distance.is_multiple_of(4) || !(end..width).contains(&(distance / 4)) {
            break;
        }
        dwords[distance / 4] = Some(access.node);
        end = distance / 4 + 1;
        filled += 1;
    }

    // A scalar load may run on to the end of its aligned 16 bytes, which lie in the same page.
    let may_overrun = first.unit == Unit::Scalar && first.memory.align.bytes() >= 16;
    let ends_safely = end == width || may_overrun && end.next_multiple_of(4) == width;
    // A plain load may have gaps, in less than half of its dwords.
    let may_have_gaps = !first.is_store && first.memory.strictness < Strictness::Volatile;
    let is_dense = filled == width || may_have_gaps && 2 * filled > width;

    if ends_safely && is_dense {
        Some(Group { dwords, offset: first.memory.offset, second_offset: None })
    } else {
        None
    }
}
