//! Decides which allocas are promoted, and cuts them into cells.

use cranelift_entity::PrimaryMap;

use super::survey::{Slot, SlotId, Survey};
use super::{for_each_leaf, lanes};
use crate::ir::{Align, Type, Types};
use crate::prepare::cost;
use crate::prepare::ssa::{Variable, Variables};

pub const MAX_VECTOR_BYTES: u64 = 128;
const MAX_LANES: u64 = 32;
/// The registers that the vectors of one function may take together.
const VECTOR_BUDGET: u32 = 64;
/// A variable index costs a comparison and a select for each lane. An array may cause this many of them.
const MAX_LANE_SELECTS: u64 = 256;

pub struct Cell {
    pub offset: i64,
    pub ty: Type,
    pub variable: Variable,
}

pub enum Layout {
    /// Nothing reads the alloca.
    Unread,
    /// In order of offset.
    Cells(Vec<Cell>),
    Vector(Type, Variable),
}

pub type Layouts = PrimaryMap<SlotId, Option<Layout>>;

pub fn choose(survey: &Survey, types: &Types, indexed: bool, variables: &mut Variables) -> Layouts {
    let mut budget = if indexed { VECTOR_BUDGET } else { 0 };
    let layout = |slot: &Slot| match slot {
        Slot { escapes: true, .. } => None,
        Slot { is_read: false, .. } => Some(Layout::Unread),
        Slot { has_bulk: true, .. } => None,
        Slot { is_indexed: false, .. } => Some(Layout::Cells(cells(slot, types, variables))),
        _ => {
            let ty = vector_type(slot, types)?;
            budget = budget.checked_sub(cost::dwords(ty))?;
            Some(Layout::Vector(ty, variables.add(ty)))
        }
    };
    survey.slots.values().map(layout).collect()
}

fn cells(slot: &Slot, types: &Types, variables: &mut Variables) -> Vec<Cell> {
    let mut leaves = Vec::new();
    for access in &slot.uses {
        for_each_leaf(types, access.ty, access.address.offset, &mut |offset, ty| {
            if leaves.last() != Some(&(offset, ty)) {
                leaves.push((offset, ty));
            }
        });
    }
    let end = |&(offset, ty): &(i64, Type)| offset + types.store_size(ty) as i64;
    let boundaries = |leaves: &[(i64, Type)]| {
        let mut cuts: Vec<i64> = leaves.iter().flat_map(|leaf| [leaf.0, end(leaf)]).collect();
        cuts.sort_unstable();
        cuts.dedup();
        cuts
    };
    // A vector that is cut anywhere is cut into its lanes.
    let mut cuts = boundaries(&leaves);
    let is_cut =
        |leaf: &(i64, Type)| leaf.1.is_vector() && cuts[cuts.partition_point(|&cut| cut <= leaf.0)] < end(leaf);
    let parts: Vec<_> = leaves.iter().filter(|leaf| is_cut(leaf)).flat_map(|&(offset, ty)| lanes(offset, ty)).collect();
    if !parts.is_empty() {
        leaves.extend(parts);
        cuts = boundaries(&leaves);
    }

    // A cell takes the type of an access that fits it. A pointer's wins, so that its origin stays plain.
    leaves.sort_by_key(|&(offset, ty)| (offset, ty.bits(), !ty.is_ptr()));
    let (mut passed, mut covered) = (0, 0);
    let cell = |bounds: &[i64]| {
        let (offset, bits) = (bounds[0], 8 * (bounds[1] - bounds[0]));
        let starting = &leaves[passed..passed + leaves[passed..].partition_point(|leaf| leaf.0 == offset)];
        passed += starting.len();
        covered = starting.iter().map(end).fold(covered, i64::max);
        let fitting = starting.iter().map(|leaf| leaf.1).find(|ty| i64::from(ty.bits()) == bits);
        let ty = (covered > offset).then(|| fitting.unwrap_or(Type::Int(bits as u32)))?;
        Some(Cell { offset, ty, variable: variables.add(ty) })
    };
    cuts.windows(2).filter_map(cell).collect()
}

/// The vector with the widest lanes of which every access takes whole ones.
fn vector_type(slot: &Slot, types: &Types) -> Option<Type> {
    if slot.size > MAX_VECTOR_BYTES {
        return None;
    }
    let mut unit = Align::of(8);
    let mut scalars = Vec::new();
    let mut indexed_bytes = 0;
    for access in &slot.uses {
        let offset = access.address.offset as u64;
        let computed = access.address.variable.unwrap_or(unit).at_offset(offset);
        unit = unit.min(if access.address.variable.is_some() {
            computed.max(access.align.min(slot.align))
        } else {
            computed
        });
        indexed_bytes += access.address.variable.map_or(0, |_| types.store_size(access.ty));
        for_each_leaf(types, access.ty, 0, &mut |offset, leaf| {
            for (at, ty) in lanes(offset, leaf) {
                unit = unit.at_offset(at as u64).at_offset(types.store_size(ty));
                scalars.push(ty);
            }
        });
    }
    let bits = 8 * unit.bytes() as u32;
    let element = scalars.into_iter().find(|ty| ty.is_scalar() && ty.bits() == bits).unwrap_or(Type::Int(bits));
    let count = slot.size / unit.bytes();
    let is_cheap = (1..=MAX_LANES).contains(&count) && count * (indexed_bytes / unit.bytes()) <= MAX_LANE_SELECTS;
    is_cheap.then(|| Type::vector(element, count as u32))
}
