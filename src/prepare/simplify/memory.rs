//! The rules for loads and stores: values read from constants and from earlier accesses, and overwritten stores.
//!
//! Memory has versions. Each is an earlier one plus a store, or else unknown. A load looks back over the stores that
//! cannot touch it, and two loads of one place that stop at one version are equal.

use super::Simplifier;
use crate::ir::{Access, Align, CallSiteId, Effects, Flags, Init, Op, Type, Value};
use crate::prepare::place::Place;

/// How many stores a load looks past, and a store searches for one that it overwrites.
const MAX_LOOK_BACK: usize = 16;

/// The default is that of memory which never changes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Version(u32);

struct Store {
    place: Place,
    value: Value,
    before: Version,
}

#[derive(Default)]
pub struct Memory {
    /// What made each version from 1 on.
    history: Vec<Option<Store>>,
    current: Version,
    /// The latest stores of this block that nothing has read.
    unread: Vec<(Value, Place)>,
}

impl Memory {
    pub fn version(&self) -> Version {
        self.current
    }

    /// Starts a block, whose predecessors may agree on a version.
    pub fn enter(&mut self, agreed: Option<Version>) {
        self.unread.clear();
        match agreed {
            Some(version) => self.current = version,
            None => self.advance(None),
        }
    }

    fn advance(&mut self, store: Option<Store>) {
        self.history.push(store);
        self.current = Version(self.history.len() as u32);
    }
}

impl Simplifier<'_> {
    /// Takes note of an instruction with effects, and gives a value that can stand for it.
    pub(super) fn effect(&mut self, inst: Value) -> Option<Value> {
        match self.body.op(inst) {
            Op::Load(access) if access.is_plain() => return self.load(inst),
            Op::Store(access) if access.is_plain() => self.store(inst),
            op => {
                if let Op::CallIndirect(site) = op {
                    self.make_direct(inst, site);
                }
                self.memory.unread.clear();
                if op.effects().contains(Effects::WRITES) {
                    self.memory.advance(None);
                }
            }
        }
        None
    }

    fn make_direct(&mut self, call: Value, site: CallSiteId) {
        let mut args = self.body.operands(call).to_vec();
        let callee = args.pop().expect("an indirect call has a callee");
        let Op::Function(id) = self.body.op(callee) else { return };
        let (function, stated) = (&self.cx.module.functions[id], &self.cx.module.call_sites[site]);
        if function.params == stated.params && function.result == stated.result && !function.is_kernel() {
            self.body.rewrite(call, Op::Call(id, site), &args);
        }
    }

    fn load(&mut self, load: Value) -> Option<Value> {
        let ty = self.body.ty(load);
        let place = Place::new(self.cx, self.body, self.body.operand(load, 0), ty);
        if let Some(constant) = self.read_initialiser(place, ty) {
            return Some(constant);
        }
        let mut version = Version::default();
        if !place.is_constant() && !self.body[load].flags.contains(Flags::INVARIANT) {
            version = self.memory.current;
            for _ in 0..MAX_LOOK_BACK {
                let Some(store) = &self.memory.history[version.0 as usize - 1] else { break };
                if store.place.covers(place) && place.covers(store.place) && self.body.ty(store.value) == ty {
                    return Some(store.value);
                }
                if store.place.may_overlap(place) {
                    break;
                }
                version = store.before;
            }
        }
        let earlier = self.number(load, Op::Load(Access::plain(Align::ONE)), version);
        if earlier.is_none() {
            self.memory.unread.retain(|(_, stored)| !stored.may_overlap(place));
        }
        earlier
    }

    fn store(&mut self, store: Value) {
        let [pointer, value] = self.body.first_operands(store);
        let place = Place::new(self.cx, self.body, pointer, self.body.ty(value));
        for (overwritten, _) in self.memory.unread.extract_if(.., |(_, earlier)| place.covers(*earlier)) {
            self.replacements.insert(overwritten, store);
        }
        if self.memory.unread.len() == MAX_LOOK_BACK {
            self.memory.unread.remove(0);
        }
        self.memory.unread.push((store, place));
        self.memory.advance(Some(Store { place, value, before: self.memory.current }));
    }

    /// What a constant global holds at a place.
    fn read_initialiser(&mut self, place: Place, ty: Type) -> Option<Value> {
        let Op::Global(id) = self.body.op(place.base) else { return None };
        let global = &self.cx.module.globals[id];
        let Init::Data(data) = &global.init else { return None };
        let is_final = global.constant && !global.externally_initialized && !global.linkage.is_interposable();
        let is_numeric =
            (ty.is_int() || ty.is_float()) && ty.scalar_bits().is_multiple_of(8) && ty.scalar_bits() <= 128;
        let start = u64::try_from(place.offset).ok().filter(|_| is_final && is_numeric)?;
        let end = start.checked_add(place.size).filter(|&end| end <= self.cx.module.types.size(global.ty))?;
        let next =
            data.relocations.partition_point(|relocation| relocation.offset + u64::from(relocation.size) <= start);
        if data.relocations.get(next).is_some_and(|relocation| relocation.offset < end) {
            return None;
        }
        let width = ty.scalar_bits() as usize / 8;
        let lane = |first: usize| {
            let bytes = (first..first + width).rev().map(|at| data.bytes.get(at).copied().unwrap_or(0));
            self.body.const_bits(ty.scalar(), bytes.fold(0, |bits, byte| bits << 8 | u128::from(byte)))
        };
        let lanes: Vec<Value> = (start as usize..end as usize).step_by(width).map(lane).collect();
        Some(if ty.is_vector() { self.body.constant(Op::Composite, ty, &lanes) } else { lanes[0] })
    }
}
