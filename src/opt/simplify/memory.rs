//! The rules for loads and stores:
//!
//! - A load from a constant global gives the bytes of its initialiser.
//! - A load gives the value of the last write, if that was a store of the same type to the same bytes.
//! - Two loads from one address with the same last write are equal.
//! - A store is dead if a later one of its block overwrites it before anything may read it.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use super::Simplifier;
use crate::analysis::{Location, MemoryVersions, Version};
use crate::ir::{Access, Align, Data, Flags, Global, Init, Op, Type, Value};

/// How many earlier stores a store searches for one that it overwrites.
const MAX_UNREAD_STORES: usize = 16;

struct UnreadStore {
    inst: Value,
    location: Location,
}

#[derive(Default)]
pub struct Memory {
    versions: MemoryVersions,
    /// The value of the store that made each version.
    stored_values: SecondaryMap<Version, PackedOption<Value>>,
    /// The latest stores of this block that nothing has read.
    unread: Vec<UnreadStore>,
}

impl Memory {
    pub fn current(&self) -> Version {
        self.versions.current()
    }

    /// Starts a block, whose predecessors may all end with one version.
    pub fn enter_block(&mut self, agreed: Option<Version>) {
        self.unread.clear();
        match agreed {
            Some(version) if version == self.current() => {}
            Some(version) => self.versions.resume(version),
            None => self.versions.write_all(),
        }
    }
}

impl Simplifier<'_> {
    /// Takes note of any instruction with effects but a plain load.
    pub(super) fn record_effect(&mut self, inst: Value) {
        match self.body.op(inst) {
            Op::Store(access) if access.is_plain() => self.store(inst),
            op => {
                self.memory.unread.clear();
                if self.cx.module.may_write(op) {
                    self.memory.versions.write_all();
                }
            }
        }
    }

    /// A value that can stand for a plain load.
    pub(super) fn load(&mut self, load: Value) -> Option<Value> {
        let ty = self.body.ty(load);
        let location = self.cx.location(self.body, load);
        if let Some(constant) = self.read_initialiser(location, ty) {
            return Some(constant);
        }

        let is_invariant = location.is_read_only() || self.body[load].flags.contains(Flags::INVARIANT);
        let version = if is_invariant { Version::INVARIANT } else { self.memory.versions.last_write(location) };
        if let Some(stored) = self.memory.stored_values[version].expand()
            && self.body.ty(stored) == ty
            && self.memory.versions.written_by(version).is_some_and(|written| written.coincides_with(location))
        {
            return Some(stored);
        }

        // Loads that differ only in their alignment are equal.
        let earlier = self.number(load, Op::Load(Access::plain(Align::ONE)), version);
        if earlier.is_none() {
            self.memory.unread.retain(|store| !store.location.may_overlap(location));
        }
        earlier
    }

    fn store(&mut self, inst: Value) {
        let location = self.cx.location(self.body, inst);
        let memory = &mut self.memory;
        // A store has no users, so to replace it is to delete it.
        for dead in memory.unread.extract_if(.., |earlier| location.covers(earlier.location)) {
            self.replacements.insert(dead.inst, inst);
        }
        if memory.unread.len() == MAX_UNREAD_STORES {
            memory.unread.remove(0);
        }
        memory.unread.push(UnreadStore { inst, location });

        let version = memory.versions.write(location);
        memory.stored_values[version] = self.body.operand(inst, 1).into();
    }

    /// The number, or the vector of numbers, that a constant global holds at a location.
    fn read_initialiser(&mut self, location: Location, ty: Type) -> Option<Value> {
        let extent = location.extent?;
        let Op::Global(id) = self.body.op(extent.base) else { return None };
        let global = &self.cx.module.globals[id];
        let data = final_contents(global)?;
        let bits = ty.scalar_bits();
        if !(ty.is_int() || ty.is_float()) || !bits.is_multiple_of(8) || bits > 128 {
            return None;
        }
        let start = u64::try_from(extent.offset).ok()?;
        let end = start.checked_add(extent.size)?;
        if end > self.cx.module.types.size(global.ty) || has_relocation_within(data, start, end) {
            return None;
        }

        let lane_bytes = bits as usize / 8;
        let mut lanes = Vec::new();
        for first in (start as usize..end as usize).step_by(lane_bytes) {
            let high_to_low = (first..first + lane_bytes).rev().map(|at| data.bytes.get(at).copied().unwrap_or(0));
            let number = high_to_low.fold(0, |number, byte| number << 8 | u128::from(byte));
            lanes.push(self.body.const_bits(ty.scalar(), number));
        }
        Some(if ty.is_vector() { self.body.constant(Op::Composite, ty, &lanes) } else { lanes[0] })
    }
}

/// A global's initialiser, if neither the program, the host nor the linker can change it.
fn final_contents<'a>(global: &'a Global) -> Option<&'a Data> {
    let is_final = global.constant && !global.externally_initialized && !global.linkage.is_interposable();
    match &global.init {
        Init::Data(data) if is_final => Some(data),
        _ => None,
    }
}

fn has_relocation_within(data: &Data, start: u64, end: u64) -> bool {
    let next = data.relocations.partition_point(|relocation| relocation.offset + u64::from(relocation.size) <= start);
    data.relocations.get(next).is_some_and(|relocation| relocation.offset < end)
}
