//! Notes what each memory instruction stands for, so that the emulator's sanitizer can tell an atomic load from a plain
//! one, a widened load's spare bytes from those that were asked for, and one variable from the next.

use std::ops::Range;

use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;

use super::Context;
use super::memory::{MemoryOperand, Strictness};
use crate::analysis::Object;
use crate::diag::demangle;
use crate::ir::{AddrSpace, Body, Effects, Init, Intrinsic, Op, Scope, Value};
use crate::isa::{AccessNote, Manner, NoteId, Variable};

/// The notes of one function.
#[derive(Default)]
pub struct Notes {
    ids: FxHashMap<AccessNote<Object>, NoteId>,
    notes: Vec<AccessNote<Object>>,
    /// A bit for each byte of a loaded dword that the IR asks for. Loads from different bases may share an entry, which
    /// errs on the side of more bytes.
    wanted_bytes: FxHashMap<MemoryOperand, u8>,
    /// The private addresses of a kernel's arrays and structures, by their allocas.
    frame: FxHashMap<Value, Range<u32>>,
}

impl Notes {
    pub(super) fn place(&mut self, alloca: Value, addresses: Range<u32>) {
        self.frame.insert(alloca, addresses);
    }

    pub(super) fn is_placed(&self, object: Object) -> bool {
        object.address().is_some_and(|alloca| self.frame.contains_key(&alloca))
    }

    pub(super) fn want(&mut self, load: MemoryOperand, first_byte: i32, bytes: u8) {
        *self.wanted_bytes.entry(load).or_default() |= ((1 << bytes) - 1) << first_byte;
    }

    /// `parts` has the access of each dword of an instruction, or `None` for a gap. Each of the instruction's
    /// `elements` takes an equal share of them.
    pub(super) fn add(&mut self, parts: &[Option<MemoryOperand>], elements: usize) -> NoteId {
        let mut unused_bytes = 0;
        for (dword, part) in parts.iter().enumerate() {
            let wanted = part.map_or(0, |part| self.wanted_bytes.get(&part).copied().unwrap_or(0xf));
            unused_bytes |= u64::from(!wanted & 0xf) << (4 * dword);
        }
        let object = |element: usize| {
            let share = parts.chunks(parts.len() / elements).nth(element % elements).unwrap_or_default();
            share.iter().flatten().map(|part| part.object).reduce(Object::union).unwrap_or_default()
        };
        let manner = match parts.iter().flatten().map(|part| part.strictness).max() {
            Some(Strictness::Atomic(Scope::Wavefront | Scope::Workgroup)) => Manner::GroupAtomic,
            Some(Strictness::Atomic(_)) => Manner::Atomic,
            Some(Strictness::Volatile) => Manner::Volatile,
            _ => Manner::Plain,
        };
        let note = AccessNote { manner, is_never_released: false, unused_bytes, variables: [object(0), object(1)] };
        *self.ids.entry(note.clone()).or_insert_with(|| {
            self.notes.push(note);
            NoteId::of_index(self.notes.len() - 1)
        })
    }

    pub fn finish(self, context: &Context) -> Vec<AccessNote> {
        let has_atomics = self.notes.iter().any(|note| note.manner == Manner::Atomic);
        let lacks_release =
            has_atomics && context.kernel.is_some() && !may_release_to_agent(&context.module.bodies[context.id]);
        let variable = |object: Object| match object.address().and_then(|alloca| self.frame.get(&alloca)) {
            Some(&Range { start, end }) => {
                Some(Variable { name: "a private variable".into(), start, size: Some(end - start) })
            }
            None => lds_variable(object, context),
        };
        let resolve = |AccessNote { manner, unused_bytes, variables, .. }: AccessNote<Object>| AccessNote {
            manner,
            is_never_released: lacks_release && manner == Manner::Plain,
            unused_bytes,
            variables: variables.map(variable),
        };
        self.notes.into_iter().map(resolve).collect()
    }
}

/// Whether a release at agent scope may come before a write that another group can wait for. Machine code does not show
/// that: a release is only a wait there, and the same wait may serve a barrier, a load or an acquire.
fn may_release_to_agent(body: &Body) -> bool {
    let releases = |&inst: &Value| match body.op(inst) {
        Op::Fence(access) | Op::Store(access) | Op::AtomicRmw(_, access) | Op::CmpXchg(access) => {
            access.ordering.releases() && access.scope >= Scope::Agent
        }
        op => matches!(op, Op::Call(..) | Op::CallIndirect(_) | Op::Asm(_) | Op::Intrinsic(Intrinsic::Waitcnt)),
    };
    let signals = |&inst: &Value| match body.op(inst) {
        Op::Store(access) => !access.is_plain(),
        Op::Load(_) | Op::Fence(_) => false,
        Op::Intrinsic(Intrinsic::Barrier | Intrinsic::BarrierSignal | Intrinsic::BarrierWait) => false,
        op => op.effects().contains(Effects::WRITES),
    };
    // Each block is searched from its first release, and then, if one can lead to it, from its start.
    let mut pending: Vec<_> =
        body.blocks.iter().filter_map(|(block, data)| Some((block, data.insts.iter().position(releases)?))).collect();
    let mut reached = EntitySet::new();
    while let Some((block, start)) = pending.pop() {
        if body[block].insts[start..].iter().any(signals) {
            return true;
        }
        pending.extend(body.successors(block).iter().filter(|&&next| reached.insert(next)).map(|&next| (next, 0)));
    }
    false
}

fn lds_variable(object: Object, context: &Context) -> Option<Variable> {
    let Context { module, id: function, lds, .. } = *context;
    if object == Object::DYNAMIC_LDS {
        let is_dynamic = |id: &_| module.globals[*id].init == Init::External;
        let start = lds.address(function, context.usages[function].lds.iter().copied().find(is_dynamic)?);
        // A declaration with a size has LDS of its own.
        let are_all_empty = context.usages[function]
            .lds
            .iter()
            .copied()
            .filter(is_dynamic)
            .all(|id| module.types.size(module.globals[id].ty) == 0);
        return are_all_empty.then(|| Variable { name: "dynamic LDS".into(), start, size: None });
    }
    let Op::Global(id) = module.bodies[function].op(object.address()?) else { return None };
    let global = &module.globals[id];
    (global.space == AddrSpace::Local).then(|| Variable {
        name: format!("the LDS variable '{}'", demangle(&global.name)),
        start: lds.address(function, id),
        size: Some(module.types.size(global.ty) as u32),
    })
}
