//! The bytes that an access touches, and whether two accesses can overlap.

use super::Context;
use crate::ir::{AddrSpace, Body, GepStep, Init, Op, ParamAttrs, Type, Types, Value};

/// How many offsets and casts are followed back from a pointer.
const MAX_STEPS: usize = 8;

/// What a pointer is known to point into.
#[derive(Clone, Copy, PartialEq)]
enum Object {
    Unknown,
    /// Memory that the caller passed.
    Argument,
    /// A global variable, to which an argument may point too.
    Variable(Value),
    /// An alloca or a `noalias` argument.
    Exclusive(Value),
}

/// `size` bytes at `base + offset`.
#[derive(Clone, Copy)]
pub struct Place {
    pub base: Value,
    pub offset: i64,
    pub size: u64,
    space: AddrSpace,
    object: Object,
}

/// The bytes that a scalar `getelementptr` adds, if its indices are constants.
pub fn constant_offset(body: &Body, types: &Types, gep: Value) -> Option<i64> {
    body.gep_steps(gep, types).try_fold(0i64, |sum, step| {
        Some(sum.wrapping_add(match step {
            GepStep::Field(offset) => offset as i64,
            GepStep::Scaled(index, stride) => (body.signed_int(index)? as i64).wrapping_mul(stride as i64),
        }))
    })
}

/// The pointer that another comes from by a few offsets and casts.
pub fn underlying(body: &Body, pointer: Value) -> Value {
    let source =
        |&value: &Value| matches!(body.op(value), Op::Gep(_) | Op::AddrSpaceCast).then(|| body.operand(value, 0));
    std::iter::successors(Some(pointer), source).take(MAX_STEPS).last().unwrap_or(pointer)
}

impl Place {
    pub fn new(cx: &Context, body: &Body, pointer: Value, ty: Type) -> Place {
        let types = &cx.module.types;
        let (mut base, mut offset) = (pointer, 0i64);
        for _ in 0..MAX_STEPS {
            let Op::Gep(_) = body.op(base) else { break };
            let Some(step) = constant_offset(body, types, base) else { break };
            (base, offset) = (body.operand(base, 0), offset.wrapping_add(step));
        }
        let root = underlying(body, base);
        let object = match body.op(root) {
            Op::Alloca(..) => Object::Exclusive(root),
            Op::Arg(index) if cx.function.params[index as usize].attrs.contains(ParamAttrs::NOALIAS) => {
                Object::Exclusive(root)
            }
            Op::Arg(_) => Object::Argument,
            // All dynamic LDS arrays start at one address.
            Op::Global(id) if cx.module.globals[id].init != Init::External => Object::Variable(root),
            _ => Object::Unknown,
        };
        let space = body.ty(pointer).space().expect("an access goes through a pointer");
        Place { base, offset, size: types.store_size(ty), space, object }
    }

    pub fn is_constant(self) -> bool {
        matches!(self.space, AddrSpace::Constant | AddrSpace::Constant32)
    }

    /// How far `other` starts after this place, wrapping as pointers do.
    fn distance_to(self, other: Place) -> u64 {
        other.offset.wrapping_sub(self.offset) as u64 & u64::MAX >> (64 - self.space.pointer_bits())
    }

    pub fn covers(self, other: Place) -> bool {
        self.base == other.base && self.size.checked_sub(other.size).is_some_and(|room| self.distance_to(other) <= room)
    }

    pub fn may_overlap(self, other: Place) -> bool {
        if self.base == other.base {
            return self.distance_to(other) < self.size || other.distance_to(self) < other.size;
        }
        let memory = |place: Place| if place.is_constant() { AddrSpace::Global } else { place.space };
        let share_memory = memory(self) == memory(other) || [self.space, other.space].contains(&AddrSpace::Flat);
        share_memory
            && match (self.object, other.object) {
                (Object::Unknown, _) | (_, Object::Unknown) => true,
                (Object::Argument, Object::Variable(_)) | (Object::Variable(_), Object::Argument) => true,
                (a, b) => a == b,
            }
    }
}
