//! The address arithmetic of `getelementptr`. All code that needs it gets it from here.
//!
//! The address is the base pointer plus one term for each index:
//!
//! ```text
//! getelementptr {i32, [8 x float]}, ptr %p, i64 %i, i32 1, i64 2   =>   %p + %i * 36 + 4 + 8
//! ```

use super::{Body, Op, Type, Types, Value};

/// What one index of a `getelementptr` adds to the address, in bytes. The sum wraps at the pointer's width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GepTerm {
    /// The offset of a struct's field, or a scalar constant index times its stride.
    Constant(i64),
    /// `index * stride`, where the index is signed. It may be a vector, and then also a constant one.
    Scaled { index: Value, stride: u64 },
}

impl Body {
    /// The terms of a verified `getelementptr`: one for each index, in order.
    pub fn gep_terms<'a>(&'a self, gep: Value, types: &'a Types) -> impl Iterator<Item = GepTerm> {
        self.walk_gep(gep, types).map(|term| term.expect("the verifier checks each index"))
    }

    /// The bytes that a `getelementptr` adds to its base, if all its terms are constant.
    pub fn gep_constant_offset(&self, gep: Value, types: &Types) -> Option<i64> {
        let mut offset = 0i64;
        for term in self.walk_gep(gep, types) {
            let GepTerm::Constant(bytes) = term? else { return None };
            offset = offset.wrapping_add(bytes);
        }
        Some(offset)
    }

    /// Whether each index of a `getelementptr` has something to step into.
    pub(super) fn gep_is_valid(&self, gep: Value, types: &Types) -> bool {
        self.walk_gep(gep, types).all(|term| term.is_some())
    }

    fn walk_gep<'a>(&'a self, gep: Value, types: &'a Types) -> GepWalk<'a> {
        let Op::Gep(source_type) = self.op(gep) else { unreachable!("not a getelementptr") };
        GepWalk { body: self, types, indices: self.operands(gep)[1..].iter(), source_type, reached: None }
    }
}

/// Steps through the indices, and gives `None` for one that has nothing to step into.
struct GepWalk<'a> {
    body: &'a Body,
    types: &'a Types,
    indices: std::slice::Iter<'a, Value>,
    source_type: Type,
    /// The type that the indices so far have reached, if there were any.
    reached: Option<Type>,
}

impl GepWalk<'_> {
    fn step(&mut self, index: Value) -> Option<GepTerm> {
        // The first index steps over whole objects of the source type.
        let Some(outer) = self.reached else { return Some(self.step_over(self.source_type, index)) };
        if let Some(element) = self.types.element(outer) {
            return Some(self.step_over(element, index));
        }
        let (field, offset) = self.types.member(outer, self.body.splat_int(index)? as u64)?;
        self.reached = Some(field);
        Some(GepTerm::Constant(offset as i64))
    }

    fn step_over(&mut self, element: Type, index: Value) -> GepTerm {
        self.reached = Some(element);
        let stride = self.types.size(element);
        match self.body.signed_int(index) {
            Some(count) => GepTerm::Constant((count as i64).wrapping_mul(stride as i64)),
            None => GepTerm::Scaled { index, stride },
        }
    }
}

impl Iterator for GepWalk<'_> {
    type Item = Option<GepTerm>;

    fn next(&mut self) -> Option<Option<GepTerm>> {
        let index = *self.indices.next()?;
        Some(self.step(index))
    }
}
