//! The [`Object`] of every pointer in a function, and which loads read memory that nothing has written.
//!
//! The scalar cache does not see vector stores. So a load may go through it only if no path from the kernel's start can
//! have written the load's object, and no acquire on such a path can have shown another wave's store.

use cranelift_entity::SecondaryMap;

use super::object::MAX_POINTER_STEPS;
use super::{Flow, Location, MemoryVersions, Object};
use crate::ir::{AddrSpace, Block, Body, Flags, FuncId, Function, Intrinsic, Module, Op, Scope, Type, Value};

/// What is known of the memory that a load reads.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Contents {
    #[default]
    Changing,
    /// No path from the kernel's start to the load writes it.
    Unwritten,
    /// Nothing writes it while the kernel runs.
    Invariant,
}

pub struct Aliases {
    objects: SecondaryMap<Value, Object>,
    contents: SecondaryMap<Value, Contents>,
}

impl Aliases {
    pub(super) fn compute(module: &Module, id: FuncId, body: &Body, flow: &Flow) -> Aliases {
        let function = &module.functions[id];
        let mut aliases = Aliases { objects: SecondaryMap::new(), contents: SecondaryMap::new() };
        aliases.objects.resize(body.value_count());
        aliases.contents.resize(body.value_count());

        for value in body.values() {
            aliases.objects[value] = Object::identify(module, function, body, value);
        }
        for inst in insts_of(body, &flow.order).filter(|&inst| body.ty(inst).is_ptr()) {
            if let Some(object) = aliases.inherited_object(body, inst) {
                aliases.objects[inst] = object;
            }
        }
        aliases.classify_loads(module, function, body, flow);
        aliases
    }

    pub fn object(&self, pointer: Value) -> Object {
        self.objects[pointer]
    }

    /// Whether a load may go through the scalar cache.
    pub fn is_unwritten(&self, load: Value) -> bool {
        self.contents[load] != Contents::Changing
    }

    /// Whether a load gives the same result wherever it stands.
    pub fn is_invariant(&self, load: Value) -> bool {
        self.contents[load] == Contents::Invariant
    }

    /// The object of a pointer that is made from other pointers.
    fn inherited_object(&self, body: &Body, pointer: Value) -> Option<Object> {
        let sources = match body.op(pointer) {
            Op::Gep(_) | Op::AddrSpaceCast | Op::Bitcast | Op::Freeze => &body.operands(pointer)[..1],
            Op::Select => &body.operands(pointer)[1..],
            Op::Phi => body.operands(pointer),
            _ => return None,
        };
        // A pointer that a loop steps stays in the object where it started.
        let origins = sources.iter().filter(|&&source| !is_offset_from(body, source, pointer));
        origins.map(|&source| self.objects[source]).reduce(Object::union)
    }

    /// Walks the function in order, and keeps track of the writes to global memory so far.
    fn classify_loads(&mut self, module: &Module, function: &Function, body: &Body, flow: &Flow) {
        let foreign_scope = least_foreign_scope(body, flow);
        let mut writes = MemoryVersions::default();
        if !function.is_kernel() {
            writes.write_all();
        }
        for &block in &flow.order {
            // A write anywhere in a loop comes before all loads of the next trip.
            if let Some(id) = flow.loops.headed_by(block)
                && flow.loops.depth(id) == 1
            {
                for inst in insts_of(body, flow.loops.blocks(id)) {
                    self.record_write(&mut writes, module, body, inst, foreign_scope);
                }
            }
            for &inst in &body[block].insts {
                self.record_write(&mut writes, module, body, inst, foreign_scope);
                if matches!(body.op(inst), Op::Load(access) if access.is_plain()) {
                    self.contents[inst] = self.contents_of(function, body, inst, &writes);
                }
            }
        }
    }

    fn contents_of(&self, function: &Function, body: &Body, load: Value, writes: &MemoryVersions) -> Contents {
        let pointer = body.operand(load, 0);
        match body.ty(pointer).space() {
            Some(AddrSpace::Constant | AddrSpace::Constant32) => return Contents::Invariant,
            Some(AddrSpace::Global) => {}
            _ => return Contents::Changing,
        }
        let object = self.objects[pointer];
        let flags = body[load].flags;
        if object == Object::CONSTANT || flags.contains(Flags::INVARIANT) {
            return Contents::Invariant;
        }
        let is_promised = function.is_kernel() && flags.contains(Flags::NOCLOBBER);
        let is_written = writes.is_written(Location::anywhere(AddrSpace::Global, object));
        if is_promised || !is_written { Contents::Unwritten } else { Contents::Changing }
    }

    /// Records what an instruction may change in global memory, as this wave sees it.
    fn record_write(
        &self,
        writes: &mut MemoryVersions,
        module: &Module,
        body: &Body,
        inst: Value,
        foreign_scope: Scope,
    ) {
        match body.op(inst) {
            Op::Fence(access) | Op::Load(access) | Op::AtomicRmw(_, access) | Op::CmpXchg(access)
                if access.ordering.acquires() && access.scope >= foreign_scope =>
            {
                writes.write_all();
            }
            Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg(_) => {
                let pointer = body.operand(inst, 0);
                if let Some(AddrSpace::Flat | AddrSpace::Global | AddrSpace::Buffer) = body.ty(pointer).space() {
                    writes.write(Location::anywhere(AddrSpace::Global, self.objects[pointer]));
                }
            }
            Op::Load(_) | Op::Fence(_) | Op::Intrinsic(Intrinsic::Barrier | Intrinsic::WaveBarrier) => {}
            op if module.may_write(op) => writes.write_all(),
            _ => {}
        }
    }
}

fn insts_of(body: &Body, blocks: &[Block]) -> impl Iterator<Item = Value> {
    blocks.iter().flat_map(|&block| &body[block].insts).copied()
}

/// Whether `pointer` is `base` with a few offsets added.
fn is_offset_from(body: &Body, mut pointer: Value, base: Value) -> bool {
    for _ in 1..MAX_POINTER_STEPS {
        if pointer == base || !matches!(body.op(pointer), Op::Gep(_)) {
            break;
        }
        pointer = body.operand(pointer, 0);
    }
    pointer == base
}

/// The least scope at which an acquire can show a store that does not come earlier in the flow.
///
/// If the waves of a group synchronise by barriers alone, another wave's store stands before the barrier, so the walk
/// has met it. If they can also wait for a flag, by an atomic or volatile read, the store may stand anywhere.
fn least_foreign_scope(body: &Body, flow: &Flow) -> Scope {
    let may_read_flag =
        |inst: Value| body.op(inst).access().is_some_and(|access| !access.is_plain()) && body.ty(inst) != Type::Void;
    if insts_of(body, &flow.order).any(may_read_flag) { Scope::Workgroup } else { Scope::Agent }
}
