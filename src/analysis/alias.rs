//! Which object each pointer points into, and which loads read memory that nothing has written.

use cranelift_entity::SecondaryMap;

use super::Flow;
use crate::ir::{AddrSpace, Body, Effects, Flags, FuncId, Init, Intrinsic, Module, Op, ParamAttrs, Scope, Type, Value};

/// Accesses to different objects never overlap, unless one of the objects is [`Object::UNKNOWN`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, PartialOrd, Ord, Default)]
pub struct Object(pub u16);

impl Object {
    pub const UNKNOWN: Object = Object(0);
    /// What a kernel's plain pointer arguments may point to.
    const SHARED: Object = Object(1);
    /// Memory that is never written while the kernel runs.
    const CONSTANT: Object = Object(2);

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// What a pointer into either points into.
    pub fn union(self, other: Object) -> Object {
        if self == other { self } else { Object::UNKNOWN }
    }

    pub fn may_alias(self, other: Object) -> bool {
        self == other || self == Object::UNKNOWN || other == Object::UNKNOWN
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Contents {
    #[default]
    Changing,
    /// No path from the kernel's start to the load writes it.
    Unwritten,
    Invariant,
}

pub struct Aliases {
    objects: SecondaryMap<Value, Object>,
    contents: SecondaryMap<Value, Contents>,
    count: u16,
}

impl Aliases {
    #[allow(dead_code)] // BRIDGE
    pub fn new(module: &Module, id: FuncId, flow: &Flow) -> Aliases {
        Aliases::compute(module, id, &module.bodies[id], flow)
    }

    pub(super) fn compute(module: &Module, id: FuncId, body: &Body, flow: &Flow) -> Aliases {
        let function = &module.functions[id];
        let mut aliases = Aliases { objects: SecondaryMap::new(), contents: SecondaryMap::new(), count: 3 };
        aliases.objects.resize(body.value_count());
        aliases.contents.resize(body.value_count());
        for (&arg, param) in body.args.iter().zip(&function.params) {
            let (kernel, attrs) = (function.is_kernel(), param.attrs);
            aliases.objects[arg] = match attrs.contains(ParamAttrs::NOALIAS) {
                true if kernel && attrs.contains(ParamAttrs::READONLY) => Object::CONSTANT,
                true => aliases.new_object(),
                false if kernel => Object::SHARED,
                false => Object::UNKNOWN,
            };
        }
        for value in body.values() {
            let Op::Global(global) = body.op(value) else { continue };
            let global = &module.globals[global];
            aliases.objects[value] = match global.space {
                AddrSpace::Local if global.init != Init::External => aliases.new_object(),
                _ if global.constant => Object::CONSTANT,
                _ => Object::SHARED,
            };
        }
        for &inst in flow.order.iter().flat_map(|&block| &body[block].insts) {
            if body.ty(inst).is_ptr() {
                aliases.objects[inst] = aliases.trace(body, inst);
            }
        }
        aliases.classify_loads(body, flow, function.is_kernel());
        aliases
    }

    fn new_object(&mut self) -> Object {
        let Some(next) = self.count.checked_add(1) else { return Object::UNKNOWN };
        Object(std::mem::replace(&mut self.count, next))
    }

    fn trace(&mut self, body: &Body, pointer: Value) -> Object {
        let sources = match body.op(pointer) {
            Op::Alloca(..) => return self.new_object(),
            Op::Gep(_) | Op::AddrSpaceCast | Op::Bitcast | Op::Freeze => &body.operands(pointer)[..1],
            Op::Select => &body.operands(pointer)[1..],
            Op::Phi => body.operands(pointer),
            _ => &[],
        };
        // A pointer that a loop steps stays in the object where it started.
        let steps_itself = |source: Value| {
            let base = |&value: &Value| matches!(body.op(value), Op::Gep(_)).then(|| body.operand(value, 0));
            std::iter::successors(Some(source), base).take(8).any(|value| value == pointer)
        };
        let objects = sources.iter().filter(|&&source| !steps_itself(source)).map(|&source| self.objects[source]);
        objects.reduce(Object::union).unwrap_or(Object::UNKNOWN)
    }

    /// Walks the function in order. The writes in a loop count from its start.
    fn classify_loads(&mut self, body: &Body, flow: &Flow, is_kernel: bool) {
        let mut written = vec![false; self.count.into()];
        written[0] = !is_kernel;
        let mut any_written = !is_kernel;
        // With barriers alone, another wave's store comes earlier in the flow. With a flag, it may stand anywhere.
        let is_flag =
            |&inst: &Value| body.op(inst).access().is_some_and(|it| !it.is_plain()) && body.ty(inst) != Type::Void;
        let has_flags = flow.order.iter().flat_map(|&block| &body[block].insts).any(is_flag);
        let foreign = if has_flags { Scope::Workgroup } else { Scope::Agent };
        for &block in &flow.order {
            if let Some(outermost) = flow.loops.headed_by(block).filter(|&id| flow.loops.depth(id) == 1) {
                let insts = flow.loops.blocks(outermost).iter().flat_map(|&inside| &body[inside].insts);
                for object in insts.filter_map(|&inst| self.global_write(body, inst, foreign)) {
                    (written[usize::from(object.0)], any_written) = (true, true);
                }
            }
            for &inst in &body[block].insts {
                if let Some(object) = self.global_write(body, inst, foreign) {
                    (written[usize::from(object.0)], any_written) = (true, true);
                }
                if !matches!(body.op(inst), Op::Load(access) if access.is_plain()) {
                    continue;
                }
                let (pointer, flags) = (body.operand(inst, 0), body[inst].flags);
                let object = self.objects[pointer];
                let clobbered =
                    written[0] || if object == Object::UNKNOWN { any_written } else { written[usize::from(object.0)] };
                self.contents[inst] = match body.ty(pointer).space() {
                    Some(AddrSpace::Constant | AddrSpace::Constant32) => Contents::Invariant,
                    Some(AddrSpace::Global) if object == Object::CONSTANT || flags.contains(Flags::INVARIANT) => {
                        Contents::Invariant
                    }
                    Some(AddrSpace::Global) if !clobbered || is_kernel && flags.contains(Flags::NOCLOBBER) => {
                        Contents::Unwritten
                    }
                    _ => Contents::Changing,
                };
            }
        }
    }

    /// The object in global memory whose contents may change at an instruction. An acquire of the `foreign` scope or
    /// more shows what other waves wrote.
    fn global_write(&self, body: &Body, inst: Value, foreign: Scope) -> Option<Object> {
        match body.op(inst) {
            Op::Fence(access) | Op::Load(access) | Op::AtomicRmw(_, access) | Op::CmpXchg(access)
                if access.ordering.acquires() && access.scope >= foreign =>
            {
                Some(Object::UNKNOWN)
            }
            Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg(_) => {
                let pointer = body.operand(inst, 0);
                matches!(body.ty(pointer).space(), Some(AddrSpace::Flat | AddrSpace::Global))
                    .then(|| self.objects[pointer])
            }
            Op::Load(_) | Op::Fence(_) | Op::Intrinsic(Intrinsic::Barrier | Intrinsic::WaveBarrier) => None,
            op => op.effects().contains(Effects::WRITES).then_some(Object::UNKNOWN),
        }
    }

    pub fn object(&self, pointer: Value) -> Object {
        self.objects[pointer]
    }

    /// One more than the greatest object's number.
    #[allow(dead_code)] // BRIDGE
    pub fn object_count(&self) -> usize {
        self.count.into()
    }

    /// Whether a load may go through the scalar cache, which does not see vector stores.
    pub fn is_unwritten(&self, load: Value) -> bool {
        self.contents[load] != Contents::Changing
    }

    /// Whether a load gives the same result wherever it stands.
    pub fn is_invariant(&self, load: Value) -> bool {
        self.contents[load] == Contents::Invariant
    }
}
