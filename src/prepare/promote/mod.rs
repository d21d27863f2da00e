//! Keeps in SSA values the allocas whose address is used only to reach their contents.
//!
//! An alloca is cut into cells at every boundary of an access, so that each access reads or writes whole cells,
//! whatever its type. Each cell is a variable; if some index is not constant, the cells are the lanes of one vector.

mod bulk;
mod layout;
mod rewrite;
mod survey;

use super::{Context, allocas, flow::Flow};
use crate::ir::{Block, Body, Op, Type, Types};
use survey::Survey;

/// With `indexed`, small arrays with a variable index are promoted too. Every block must be reachable.
pub fn run(cx: &Context, body: &mut Body, indexed: bool) -> bool {
    if !body[Block::ENTRY].insts.iter().any(|&inst| allocas::is_fixed(body, inst)) {
        return false;
    }
    let types = &cx.module.types;
    let cfg = body.cfg();
    let mut survey = Survey::new(body, types, &cfg);
    let split = bulk::split(body, types, &survey, indexed);
    if split {
        survey = Survey::new(body, types, &cfg);
    }
    let mut variables = Default::default();
    let layouts = layout::choose(&survey, types, indexed, &mut variables);
    if layouts.values().all(Option::is_none) {
        return split;
    }
    rewrite::run(body, types, &Flow::new(body), &survey, &layouts, variables);
    true
}

/// Whether the instruction computes an address from its first operand.
fn derives_address(op: Op) -> bool {
    matches!(op, Op::Gep(_) | Op::AddrSpaceCast | Op::Bitcast)
}

/// Whether a vector's lanes lie in memory as an array's elements do.
fn has_byte_lanes(ty: Type) -> bool {
    ty.is_vector() && ty.scalar_bits().is_multiple_of(8)
}

/// Visits the scalars and vectors of a type that lies at `offset`, in order.
fn for_each_leaf(types: &Types, ty: Type, offset: i64, visit: &mut impl FnMut(i64, Type)) {
    if !ty.is_aggregate() {
        visit(offset, ty);
    } else if types.size(ty) > 0 {
        types.members(ty).for_each(|(member, at)| for_each_leaf(types, member, offset + at as i64, visit));
    }
}

/// The offset and type of each lane of a leaf; the leaf itself if it has no lanes of whole bytes.
fn lanes(offset: i64, ty: Type) -> impl Iterator<Item = (i64, Type)> {
    let (count, lane) = if has_byte_lanes(ty) { (ty.lanes(), ty.scalar()) } else { (1, ty) };
    (0..count).map(move |index| (offset + i64::from(index * (lane.bits() / 8)), lane))
}
