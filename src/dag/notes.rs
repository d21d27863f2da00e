//! Notes what each memory instruction stands for, so that the emulator's sanitizer can tell an atomic load from a plain
//! one, a widened load's spare bytes from those that were asked for, and one LDS variable from the next.

use rustc_hash::FxHashMap;

use super::Context;
use super::memory::{MemoryOperand, Strictness};
use crate::analysis::Object;
use crate::diag::demangle;
use crate::ir::{AddrSpace, Init, Op};
use crate::isa::{AccessNote, LdsVariable, Manner, NoteId};

/// The notes of one function.
#[derive(Default)]
pub struct Notes {
    ids: FxHashMap<AccessNote<Object>, NoteId>,
    notes: Vec<AccessNote<Object>>,
    /// A bit for each byte of a loaded dword that the IR asks for. Loads from different bases may share an entry, which
    /// errs on the side of more bytes.
    wanted_bytes: FxHashMap<MemoryOperand, u8>,
}

impl Notes {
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
            Some(Strictness::Atomic(_)) => Manner::Atomic,
            Some(Strictness::Volatile) => Manner::Volatile,
            _ => Manner::Plain,
        };
        let note = AccessNote { manner, unused_bytes, variables: [object(0), object(1)] };
        *self.ids.entry(note.clone()).or_insert_with(|| {
            self.notes.push(note);
            NoteId::of_index(self.notes.len() - 1)
        })
    }

    pub fn finish(self, context: &Context) -> Vec<AccessNote> {
        let resolve = |AccessNote { manner, unused_bytes, variables }: AccessNote<Object>| AccessNote {
            manner,
            unused_bytes,
            variables: variables.map(|object| lds_variable(object, context)),
        };
        self.notes.into_iter().map(resolve).collect()
    }
}

fn lds_variable(object: Object, context: &Context) -> Option<LdsVariable> {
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
        return are_all_empty.then(|| LdsVariable { name: "dynamic LDS".into(), start, size: None });
    }
    let Op::Global(id) = module.bodies[function].op(object.address()?) else { return None };
    let global = &module.globals[id];
    (global.space == AddrSpace::Local).then(|| LdsVariable {
        name: format!("the LDS variable '{}'", demangle(&global.name)),
        start: lds.address(function, id),
        size: Some(module.types.size(global.ty) as u32),
    })
}
