//! Scalar replacement of aggregates: keeps in SSA values the allocas whose address is used only to reach their contents.
//!
//! An alloca is cut into *cells* at every boundary of an access, so that each access reads or writes whole cells,
//! whatever its type. Each cell is a variable, for which `utils/ssa.rs` places the phis:
//!
//! ```text
//! %p = alloca [8 x i8]           ; cells: bytes 0..4 and bytes 4..8
//! store i64 %x, %p               ; low = trunc %x;  high = trunc (%x >> 32)
//! %y = load float, (%p + 4)      ; %y = bitcast high
//! ```
//!
//! If some index is not constant, the cells are the lanes of one vector. Only `promote-arrays` asks for that.
//!
//! | Step | File |
//! |---|---|
//! | Find each alloca's accesses | `survey.rs` |
//! | Turn `memcpy`, `memmove` and `memset` into loads and stores | `mem_intrinsics.rs` |
//! | Choose the cells | `layout.rs` |
//! | Replace the accesses | `rewrite.rs` |
//!
//! `loops.rs` prepares the promotion of an alloca for the length of one loop.

mod layout;
pub mod loops;
mod mem_intrinsics;
mod rewrite;
mod survey;

use super::Context;
use super::utils::is_fixed_size_alloca;
use super::utils::ssa::Variables;
use crate::analysis::Changed;
use crate::diag::Result;
use crate::ir::{Block, Body, Intrinsic, Op, Type, Types};
use survey::Survey;

/// What becomes of an alloca with a variable index.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IndexedAllocas {
    StayInMemory,
    BecomeVectors,
}

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    Ok(promote(cx, body, IndexedAllocas::StayInMemory))
}

pub fn promote(cx: &mut Context, body: &mut Body, indexed: IndexedAllocas) -> Changed {
    if !body[Block::ENTRY].insts.iter().any(|&inst| is_fixed_size_alloca(body, inst)) {
        return Changed::Nothing;
    }
    let types = &cx.module.types;
    let cfg = cx.analyses.cfg(body);
    let mut survey = Survey::new(body, types, &cfg);
    let changed = mem_intrinsics::split(body, types, &survey, indexed);
    if changed.any() {
        survey = Survey::new(body, types, &cfg);
    }

    let mut variables = Variables::default();
    let layouts = layout::choose(&survey, types, indexed, &mut variables);
    if layouts.values().all(Option::is_none) {
        return changed;
    }
    rewrite::replace_accesses(body, types, &cx.analyses.loop_nest(body), &survey, &layouts, variables);
    Changed::Instructions
}

/// Whether the instruction computes an address from its first operand.
fn derives_address(op: Op) -> bool {
    matches!(op, Op::Gep(_) | Op::AddrSpaceCast | Op::Bitcast)
}

fn is_mem_intrinsic(op: Op) -> bool {
    matches!(op, Op::Intrinsic(Intrinsic::Memcpy | Intrinsic::Memmove | Intrinsic::Memset))
}

/// Whether a vector's lanes lie in memory as an array's elements do.
fn has_byte_lanes(ty: Type) -> bool {
    ty.is_vector() && ty.scalar_bits().is_multiple_of(8)
}

/// A value of some type at an offset in bytes.
#[derive(Clone, Copy, PartialEq)]
struct Field {
    offset: i64,
    ty: Type,
}

impl Field {
    fn end(self, types: &Types) -> i64 {
        self.offset + types.store_size(self.ty) as i64
    }

    /// The members of an aggregate. One without bytes has none, however long it is.
    fn members(self, types: &Types) -> impl Iterator<Item = Field> {
        let count = if types.size(self.ty) == 0 { 0 } else { usize::MAX };
        types.members(self.ty).take(count).map(move |(ty, offset)| Field { offset: self.offset + offset as i64, ty })
    }

    /// Visits the scalars and vectors, in order.
    fn for_each_leaf(self, types: &Types, visit: &mut impl FnMut(Field)) {
        if !self.ty.is_aggregate() {
            return visit(self);
        }
        for member in self.members(types) {
            member.for_each_leaf(types, visit);
        }
    }

    /// The lanes of a leaf; the leaf itself if it has no lanes of whole bytes.
    fn lanes(self) -> impl Iterator<Item = Field> {
        let (count, ty) = if has_byte_lanes(self.ty) { (self.ty.lanes(), self.ty.scalar()) } else { (1, self.ty) };
        (0..count).map(move |lane| Field { offset: self.offset + i64::from(lane * (ty.bits() / 8)), ty })
    }
}
