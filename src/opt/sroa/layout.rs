//! Decides which allocas are promoted, and cuts them into cells.

use cranelift_entity::PrimaryMap;

use super::survey::{Alloca, AllocaId, LoadOrStore, Survey};
use super::{Field, IndexedAllocas};
use crate::ir::{Align, Type, Types};
use crate::opt::utils::cost;
use crate::opt::utils::ssa::{Variable, Variables};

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
    /// Nothing reads the alloca, so its stores are dropped.
    Unread,
    /// In order of offset.
    Cells(Vec<Cell>),
    Vector(Type, Variable),
}

/// `None` for an alloca that stays in memory.
pub type Layouts = PrimaryMap<AllocaId, Option<Layout>>;

pub fn choose(survey: &Survey, types: &Types, indexed: IndexedAllocas, variables: &mut Variables) -> Layouts {
    let mut vector_budget = match indexed {
        IndexedAllocas::StayInMemory => 0,
        IndexedAllocas::BecomeVectors => VECTOR_BUDGET,
    };
    let mut layouts = Layouts::with_capacity(survey.allocas.len());
    for alloca in survey.allocas.values() {
        layouts.push(match alloca {
            Alloca { escapes: true, .. } => None,
            Alloca { is_read: false, .. } => Some(Layout::Unread),
            Alloca { has_mem_intrinsic: true, .. } => None,
            Alloca { is_indexed: false, .. } => Some(Layout::Cells(cells(alloca, types, variables))),
            _ => match vector_type(alloca, types) {
                Some(ty) if cost::dwords(ty) <= vector_budget => {
                    vector_budget -= cost::dwords(ty);
                    Some(Layout::Vector(ty, variables.add(ty)))
                }
                _ => None,
            },
        });
    }
    layouts
}

fn cells(alloca: &Alloca, types: &Types, variables: &mut Variables) -> Vec<Cell> {
    let accessed = alloca.accesses.iter().map(|access| Field { offset: access.address.offset, ty: access.ty });
    let cell = |Field { offset, ty }| Cell { offset, ty, variable: variables.add(ty) };
    cut_into_cells(accessed, types).into_iter().map(cell).collect()
}

/// A field for each stretch between two neighbouring boundaries that some access covers.
pub fn cut_into_cells(accessed: impl Iterator<Item = Field>, types: &Types) -> Vec<Field> {
    let mut leaves = leaves_of(accessed, types);
    let mut cuts = boundaries(&leaves, types);

    // A vector that is cut anywhere is cut into its lanes.
    let is_cut_vector =
        |leaf: &&Field| leaf.ty.is_vector() && cuts[cuts.partition_point(|&cut| cut <= leaf.offset)] < leaf.end(types);
    let lanes: Vec<Field> = leaves.iter().filter(is_cut_vector).flat_map(|leaf| leaf.lanes()).collect();
    if !lanes.is_empty() {
        leaves.extend(lanes);
        cuts = boundaries(&leaves, types);
    }

    // A cell takes the type of an access that fits it. A pointer's wins, so that its origin stays plain.
    leaves.sort_by_key(|leaf| (leaf.offset, leaf.ty.bits(), !leaf.ty.is_ptr()));
    let mut cells = Vec::new();
    let mut later = &leaves[..];
    let mut covered_up_to = 0;
    for bounds in cuts.windows(2) {
        let offset = bounds[0];
        let bits = 8 * (bounds[1] - offset);
        let (starting_here, rest) = later.split_at(later.partition_point(|leaf| leaf.offset == offset));
        later = rest;
        covered_up_to = starting_here.iter().map(|leaf| leaf.end(types)).fold(covered_up_to, i64::max);
        if covered_up_to > offset {
            let fitting = starting_here.iter().map(|leaf| leaf.ty).find(|ty| i64::from(ty.bits()) == bits);
            let ty = fitting.unwrap_or(Type::Int(bits as u32));
            cells.push(Field { offset, ty });
        }
    }
    cells
}

fn leaves_of(fields: impl Iterator<Item = Field>, types: &Types) -> Vec<Field> {
    let mut leaves = Vec::new();
    for field in fields {
        field.for_each_leaf(types, &mut |leaf| {
            if leaves.last() != Some(&leaf) {
                leaves.push(leaf);
            }
        });
    }
    leaves
}

/// The offsets at which some leaf starts or ends, in order.
fn boundaries(leaves: &[Field], types: &Types) -> Vec<i64> {
    let mut cuts: Vec<i64> = leaves.iter().flat_map(|leaf| [leaf.offset, leaf.end(types)]).collect();
    cuts.sort_unstable();
    cuts.dedup();
    cuts
}

/// The vector with the widest lanes, up to 8 bytes, of which every access takes whole ones.
fn vector_type(alloca: &Alloca, types: &Types) -> Option<Type> {
    if alloca.size > MAX_VECTOR_BYTES {
        return None;
    }
    let mut lane_size = Align::of(8);
    let mut scalars = Vec::new();
    let mut indexed_bytes = 0;
    for access in &alloca.accesses {
        lane_size = lane_size.min(known_alignment(alloca, access));
        if access.address.index_align.is_some() {
            indexed_bytes += types.store_size(access.ty);
        }
        Field { offset: 0, ty: access.ty }.for_each_leaf(types, &mut |leaf| {
            for lane in leaf.lanes() {
                lane_size = lane_size.at_offset(lane.offset as u64).at_offset(types.store_size(lane.ty));
                scalars.push(lane.ty);
            }
        });
    }

    let lane_count = alloca.size / lane_size.bytes();
    let selects = lane_count * (indexed_bytes / lane_size.bytes());
    if !(1..=MAX_LANES).contains(&lane_count) || selects > MAX_LANE_SELECTS {
        return None;
    }
    let bits = 8 * lane_size.bytes() as u32;
    let element = scalars.into_iter().find(|ty| ty.is_scalar() && ty.bits() == bits).unwrap_or(Type::Int(bits));
    Some(Type::vector(element, lane_count as u32))
}

/// A power of two that divides an access's distance from the start of its alloca.
fn known_alignment(alloca: &Alloca, access: &LoadOrStore) -> Align {
    let offset = access.address.offset as u64;
    match access.address.index_align {
        // The access's own promise may say more than the strides do.
        Some(index_align) => index_align.at_offset(offset).max(access.align.min(alloca.align)),
        None => Align::of(offset),
    }
}
