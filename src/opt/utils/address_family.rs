//! Addresses that differ by a constant, such as `p[i]` and `p[i + 256]`. The selection DAG computes one of them, and
//! reaches the others by an access's offset.

use crate::ir::{Body, Flags, Op, Type, Value};

/// The addresses `getelementptr element, base, index + c`, for all constants `c`.
#[derive(PartialEq, Eq, Hash)]
pub struct AddressFamily {
    element: Type,
    base: Value,
    index: Value,
}

impl AddressFamily {
    /// How many instructions of an index are searched for constant terms.
    const MAX_DEPTH: usize = 4;

    /// The family of an address with one index, which is not constant.
    pub fn of(body: &Body, inst: Value) -> Option<AddressFamily> {
        let (Op::Gep(element), &[base, mut index]) = (body.op(inst), body.operands(inst)) else { return None };
        for _ in 0..AddressFamily::MAX_DEPTH {
            let cannot_wrap = body[index].flags.intersects(Flags::NSW | Flags::NUW | Flags::DISJOINT);
            let has_full_width = body.ty(index) == body.ty(inst).index_type();
            index = match (body.op(index), body.operands(index)) {
                (Op::SExt | Op::ZExt, &[narrow]) => narrow,
                (Op::Add | Op::Or, &[variable, term]) if cannot_wrap && body.is_constant(term) => variable,
                (Op::Add, &[variable, term]) if has_full_width && body.is_constant(term) => variable,
                _ => break,
            };
        }
        if body.is_constant(index) { None } else { Some(AddressFamily { element, base, index }) }
    }
}
