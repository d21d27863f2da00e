//! The objects in memory that alias analysis tells apart. This is the one rule for which pointers may alias.

use cranelift_entity::EntityRef;

use crate::ir::{AddrSpace, Body, Function, Init, Module, Op, ParamAttrs, Value};

/// How many offsets and casts are followed back from a pointer.
pub(super) const MAX_POINTER_STEPS: usize = 8;

/// What a pointer points into.
///
/// | Object | Is | May alias, besides itself and `UNKNOWN` |
/// |---|---|---|
/// | `UNKNOWN` | anything | everything |
/// | `CONSTANT` | memory that nothing writes while the kernel runs | nothing |
/// | `CALLERS` | what a plain argument or an external global points to | every variable |
/// | a variable | one global variable; or all dynamic LDS | `CALLERS` |
/// | an exclusive object | an alloca, a `noalias` argument, or an LDS variable in a kernel | nothing |
///
/// It is packed into a number, since every access of the machine IR holds one. Variables are the odd numbers from 3 on.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, PartialOrd, Ord, Default)]
pub struct Object(u32);

impl Object {
    pub const UNKNOWN: Object = Object(0);
    pub(super) const CONSTANT: Object = Object(1);
    pub(super) const CALLERS: Object = Object(2);
    /// All dynamic LDS arrays start at one address, so they are one variable.
    pub const DYNAMIC_LDS: Object = Object(3);

    fn exclusive(address: Value) -> Object {
        Object(4 + 2 * address.as_u32())
    }

    fn variable(address: Value) -> Object {
        Object(5 + 2 * address.as_u32())
    }

    /// The argument, global or alloca that points to it, if it is a single object.
    pub fn address(self) -> Option<Value> {
        Some(Value::from_u32(self.0.checked_sub(4)? / 2))
    }

    /// The object that an argument, a global or an alloca points to. Any other value gives [`Object::UNKNOWN`].
    pub(super) fn identify(module: &Module, function: &Function, body: &Body, address: Value) -> Object {
        match body.op(address) {
            Op::Alloca(..) => Object::exclusive(address),
            Op::Arg(index) => {
                let attrs = function.params[index as usize].attrs;
                if !attrs.contains(ParamAttrs::NOALIAS) {
                    Object::CALLERS
                } else if function.is_kernel() && attrs.contains(ParamAttrs::READONLY) {
                    Object::CONSTANT
                } else {
                    Object::exclusive(address)
                }
            }
            Op::Global(id) => {
                let global = &module.globals[id];
                let is_external = global.init == Init::External;
                match global.space {
                    AddrSpace::Local if is_external => Object::DYNAMIC_LDS,
                    // The host cannot know the address of an LDS variable, so it passes none to a kernel.
                    AddrSpace::Local if function.is_kernel() => Object::exclusive(address),
                    AddrSpace::Local => Object::variable(address),
                    _ if global.constant => Object::CONSTANT,
                    _ if is_external => Object::CALLERS,
                    _ => Object::variable(address),
                }
            }
            _ => Object::UNKNOWN,
        }
    }

    pub(super) fn is_variable(self) -> bool {
        self >= Object::DYNAMIC_LDS && self.0 % 2 == 1
    }

    /// Whether the caller may have passed a pointer to this.
    fn is_known_to_caller(self) -> bool {
        self == Object::CALLERS || self.is_variable()
    }

    /// What a pointer into either object points into.
    pub fn union(self, other: Object) -> Object {
        if self == other {
            self
        } else if self.is_known_to_caller() && other.is_known_to_caller() {
            Object::CALLERS
        } else {
            Object::UNKNOWN
        }
    }

    pub fn may_alias(self, other: Object) -> bool {
        match (self, other) {
            (Object::UNKNOWN, _) | (_, Object::UNKNOWN) => true,
            (Object::CALLERS, object) | (object, Object::CALLERS) => object.is_known_to_caller(),
            _ => self == other,
        }
    }
}

impl EntityRef for Object {
    fn new(index: usize) -> Object {
        Object(index as u32)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

/// The pointer that another comes from by a few offsets and casts.
pub fn underlying_pointer(body: &Body, mut pointer: Value) -> Value {
    for _ in 1..MAX_POINTER_STEPS {
        if !matches!(body.op(pointer), Op::Gep(_) | Op::AddrSpaceCast) {
            break;
        }
        pointer = body.operand(pointer, 0);
    }
    pointer
}
