//! Merges a block's dword loads and stores into the widest instructions that the hardware has.
//!
//! Loads of one base and version run at the place of the first. A run of stores to one base, with nothing between them
//! that may touch the same memory, is made at the place of the last.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Selector;
use crate::dag::node::{Access, Node, Op, Order, Unit};
use crate::dag::uses::has_effect;
use crate::ir::AddrSpace;

/// Bounds the search for overlaps in a run of stores, and the number of open runs.
const MAX_RUN: usize = 64;
const MAX_OPEN_RUNS: usize = 8;

/// Accesses that one instruction makes.
#[derive(Clone)]
pub struct Group {
    /// For each dword, its node; `None` for one that a load reads only on its way.
    pub dwords: SmallVec<[Option<Node>; 4]>,
    pub offset: i32,
    /// For a DS pair, the offset of the second half of `dwords`.
    pub second: Option<i32>,
}

/// For each node in a group of several, that group if the instruction stands at its place.
pub type Merges = FxHashMap<Node, Option<Group>>;

#[derive(Clone, Copy)]
struct Member {
    node: Node,
    base: Node,
    access: Access,
    unit: Unit,
}

impl Member {
    /// Members with one key may merge.
    fn key(&self) -> impl Ord + use<> {
        let Access { space, order, version, offset, .. } = self.access;
        (
            self.base,
            space,
            order,
            offset & 3,
            self.unit,
            if order >= Order::Volatile || self.unit != Unit::Const { version } else { 0 },
        )
    }
}

impl Selector<'_> {
    pub(super) fn merge_accesses(&mut self, nodes: Range<u32>) {
        self.merges.clear();
        let mut loads = Vec::new();
        let mut runs: Vec<Vec<Member>> = Vec::new();
        for node in nodes.map(Node::from_u32) {
            let (access, is_store) = match self.dag.op(node) {
                Op::Load(access) if self.live.is_used(node) => (access, false),
                Op::Store(access) => (access, true),
                _ => {
                    if !runs.is_empty() && has_effect(&self.dag, node) {
                        runs.drain(..).for_each(|mut run| self.merge(&mut run, true));
                    }
                    continue;
                }
            };
            // Plain stores have no unit and no version to tell them apart.
            let member = Member {
                node,
                base: self.dag.arg(node, 0),
                access,
                unit: if is_store { Unit::Const } else { self.dag[node].unit },
            };
            let joins = |run: &Vec<Member>| {
                let is_apart = |other: &Member| other.access.offset.abs_diff(access.offset) >= 4;
                is_store && run.len() < MAX_RUN && run[0].key() == member.key() && run.iter().all(is_apart)
            };
            // A load of an older version than a store reads nothing that it writes.
            let meets = |store: &Member| access.version >= store.access.version && store.access.may_alias(&access);
            let conflicts = |run: &Vec<Member>| {
                run[0].access.order.max(access.order) >= Order::Atomic
                    || run[0].access.order.min(access.order) >= Order::Volatile
                    || run.iter().any(meets)
            };
            let too_many = runs.len() >= MAX_OPEN_RUNS;
            for mut run in runs.extract_if(.., |run| !joins(run) && (too_many || conflicts(run))) {
                self.merge(&mut run, true);
            }
            match runs.iter_mut().find(|run| joins(run)) {
                _ if access.bytes < 4 => {}
                Some(run) => run.push(member),
                None if is_store => runs.push(vec![member]),
                None => loads.push(member),
            }
        }
        runs.iter_mut().for_each(|run| self.merge(run, true));
        loads.sort_unstable_by_key(Member::key);
        loads.chunk_by_mut(|a, b| a.key() == b.key()).for_each(|same| self.merge(same, false));
    }

    fn merge(&mut self, members: &mut [Member], is_store: bool) {
        if members.len() == 1 {
            return;
        }
        members.sort_unstable_by_key(|member| (member.access.offset, member.node));
        let (first, mut rest) = (members[0], &*members);
        let mut groups: Vec<Group> = Vec::new();
        while let Some(next) = rest.first() {
            let group = self.widest(rest, is_store).unwrap_or_else(|| Group {
                dwords: [Some(next.node)][..].into(),
                offset: next.access.offset,
                second: None,
            });
            rest = &rest[group.dwords.iter().flatten().count()..];
            match groups.last_mut().filter(|last| self.can_pair(first, last, &group)) {
                Some(last) => {
                    last.dwords.extend(group.dwords);
                    last.second = Some(group.offset);
                }
                None => groups.push(group),
            }
        }
        for group in groups.into_iter().filter(|group| group.dwords.len() > 1) {
            let nodes = group.dwords.iter().flatten().copied();
            let leader = if is_store { nodes.clone().max() } else { nodes.clone().min() };
            self.merges.extend(nodes.map(|node| (node, None)));
            self.merges.insert(leader.expect("a group has members"), Some(group));
        }
    }

    /// The widest access that starts at the first of some sorted members, if it takes more than that one.
    fn widest(&self, members: &[Member], is_store: bool) -> Option<Group> {
        let (access, processor) = (members[0].access, self.processor);
        let align = access.align.bytes();
        let widths: &[usize] = match access.space {
            _ if members[0].unit == Unit::Scalar => &[16, 8, 4, 2],
            AddrSpace::Private => &[],
            // Before gfx9, a flat access to private memory moves one dword.
            AddrSpace::Flat if self.may_reach_stack && !processor.has_global_insts && access.order < Order::Atomic => {
                &[]
            }
            AddrSpace::Local | AddrSpace::Flat if align >= 16 && processor.has_ds_b128 => &[4, 3, 2],
            AddrSpace::Flat if self.dag.allows_unaligned(access.space) => &[4, 3, 2],
            AddrSpace::Local | AddrSpace::Flat => &[2][..usize::from(align >= 8)],
            _ if processor.has_dwordx3 => &[4, 3, 2],
            _ => &[4, 2],
        };
        widths.iter().find_map(|&width| {
            let mut dwords: SmallVec<[Option<Node>; 4]> = smallvec::smallvec![None; width];
            let (mut end, mut count) = (0, 0);
            for member in members {
                let distance = member.access.offset.abs_diff(access.offset) as usize;
                if !distance.is_multiple_of(4) || !(end..width).contains(&(distance / 4)) {
                    break;
                }
                (dwords[distance / 4], end, count) = (Some(member.node), distance / 4 + 1, count + 1);
            }
            // A load may cross gaps, and a scalar one may run on to the end of its aligned 16 bytes.
            let ends_well =
                end == width || members[0].unit == Unit::Scalar && align >= 16 && end.next_multiple_of(4) == width;
            let is_dense = count == width || !is_store && access.order < Order::Volatile && 2 * count > width;
            (ends_well && is_dense).then_some(Group { dwords, offset: access.offset, second: None })
        })
    }

    /// Whether two LDS accesses make one `ds_read2` or `ds_write2`.
    fn can_pair(&self, member: Member, first: &Group, second: &Group) -> bool {
        let size = 4 * first.dwords.len() as i32;
        let is_like = member.access.space == AddrSpace::Local
            && first.second.is_none()
            && size <= 8
            && first.dwords.len() == second.dwords.len();
        let is_aligned = |group: &Group| matches!(group.dwords[0].map(|node| self.dag.op(node)), Some(Op::Load(access) | Op::Store(access)) if access.align.bytes() >= size as u64);
        is_like
            && is_aligned(first)
            && is_aligned(second)
            && self.pair_anchor(member.base, size, first.offset, second.offset).is_some()
    }

    /// What must be added to a base so that a DS pair reaches two offsets, and whether its offsets count 64 elements.
    pub(super) fn pair_anchor(&self, base: Node, size: i32, first: i32, second: i32) -> Option<(i32, bool)> {
        // The address of an element is not negative, so that base is always sound.
        let anchors = if self.takes_ds_offset(base, first) { [0, first & -(256 * size), first] } else { [first; 3] };
        let reaches = |anchor: i32, unit: i32| {
            [first, second]
                .iter()
                .all(|&offset| (offset - anchor) % unit == 0 && (0..256 * unit).contains(&(offset - anchor)))
        };
        anchors
            .into_iter()
            .flat_map(|anchor| [(anchor, false), (anchor, true)])
            .find(|&(anchor, is_wide)| reaches(anchor, if is_wide { 64 * size } else { size }))
    }
}
