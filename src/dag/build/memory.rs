//! Loads and stores, split into dwords or smaller parts that selection merges again.
//!
//! Effects keep their order because nodes do. A plain load is keyed by the last write that may change it, so equal
//! loads are one node, and loads of one version may merge.

use super::Builder;
use crate::analysis::Object;
use crate::dag::node::{Access, Kind, Node, Op as Do, Order, Pieces, Shift, Unit, memories};
use crate::diag::{Error, Result};
use crate::fold::KnownBits;
use crate::ir::{self, AddrSpace, Align, Flags, Op, Ordering, Scope, Type, Value};

/// When each part of memory was last written, on a clock that each write advances.
pub struct Versions {
    clock: u32,
    everything: u32,
    /// For each of the [`memories`]: through an unknown pointer, and through any.
    unknown: [u32; 3],
    any: [u32; 3],
    objects: Vec<u32>,
}

impl Versions {
    pub fn new(objects: usize) -> Versions {
        Versions { clock: 0, everything: 0, unknown: [0; 3], any: [0; 3], objects: vec![0; objects] }
    }

    fn tick(&mut self) -> u32 {
        self.clock += 1;
        self.clock
    }

    pub fn write_all(&mut self) {
        self.everything = self.tick();
    }

    fn write(&mut self, space: AddrSpace, object: Object) {
        let now = self.tick();
        self.any[memories(space)].fill(now);
        self.objects[usize::from(object.0)] = now;
        if object == Object::UNKNOWN {
            self.unknown[memories(space)].fill(now);
        }
    }

    fn of(&self, space: AddrSpace, object: Object) -> u32 {
        let last = |memory: usize| match object {
            Object::UNKNOWN => self.any[memory],
            _ => self.unknown[memory].max(self.objects[usize::from(object.0)].min(self.any[memory])),
        };
        memories(space).map(last).fold(self.everything, u32::max)
    }
}

/// An address, and what is known of the memory there.
#[derive(Clone, Copy)]
pub struct Place {
    pub address: Node,
    pub space: AddrSpace,
    pub align: Align,
    pub order: Order,
    pub object: Object,
    /// The scalar cache may serve it.
    pub is_unwritten: bool,
}

impl Place {
    pub fn private(address: Node, align: Align, order: Order) -> Place {
        Place { address, space: AddrSpace::Private, align, order, object: Object::UNKNOWN, is_unwritten: false }
    }
}

impl Builder<'_, '_> {
    pub(super) fn access(&mut self, inst: Value) -> Result<Pieces> {
        let op = self.body.op(inst);
        let mut access = op.access().expect("an access");
        let place = self.place(inst, self.body.operand(inst, 0), access)?;
        let ty = self.body.ty(self.body.operands(inst).get(1).copied().unwrap_or(inst));
        if access.is_atomic() && (access.align.bytes() < self.types.store_size(ty) || ty.bits() > 64) {
            return Err(Error::plain("an atomic access must be aligned to its size, which is at most 64 bits"));
        }
        // Only a work-group sees its LDS, and only a lane its private memory.
        access.scope = access.scope.min(match place.space {
            AddrSpace::Local => Scope::Workgroup,
            AddrSpace::Private => Scope::SingleThread,
            _ => Scope::System,
        });
        if access.is_atomic() {
            self.release(access);
        }
        let mut result = Pieces::new();
        match op {
            Op::Load(_) => {
                let first_new = self.dag.nodes.next_key();
                result = self.load_value(place, ty);
                // The DAG has no poison: a node serves later loads of any type, and shares its dword with other values.
                // So a range counts only if breaking it is undefined behaviour, and never for an earlier load's node.
                let is_binding = self.body[inst].flags.contains(Flags::NOUNDEF);
                if is_binding && result.iter().all(|&piece| piece >= first_new) {
                    self.assume_range(inst, &result);
                }
            }
            Op::Store(_) => self.store_value(place, self.body.operand(inst, 1)),
            _ => result = self.atomic(inst, place)?,
        }
        if access.volatile && !access.is_atomic() {
            self.complete_volatile(place.space);
        }
        if !matches!(op, Op::Store(_)) {
            self.acquire(access);
        }
        Ok(result)
    }

    pub(super) fn place(&mut self, inst: Value, pointer: Value, access: ir::Access) -> Result<Place> {
        let (mut address, mut space) = (self.node(pointer), self.body.ty(pointer).space().expect("a pointer"));
        match space {
            AddrSpace::Region => return Err(Error::plain("GDS (address space 2) is not supported")),
            AddrSpace::Flat if !self.dag.target.processor.has_flat => space = AddrSpace::Global,
            AddrSpace::Constant32 => {
                let high = self.high_address_bits();
                (address, space) = (self.dag.pair(address, high), AddrSpace::Constant);
            }
            _ => {}
        }
        let order = match access.is_plain() {
            false if access.ordering >= Ordering::Monotonic && access.scope >= Scope::Agent => Order::CoherentAtomic,
            false if access.is_atomic() => Order::Atomic,
            false => Order::Volatile,
            true if self.aliases.is_invariant(inst) => Order::Invariant,
            true if self.body[inst].flags.contains(Flags::NONTEMPORAL) => Order::Streaming,
            true => Order::Plain,
        };
        let (object, is_unwritten) = (self.aliases.object(pointer), self.aliases.is_unwritten(inst));
        Ok(Place { address, space, align: access.align, order, object, is_unwritten })
    }

    fn assume_range(&mut self, inst: Value, pieces: &[Node]) {
        let (Some(range), &[piece]) = (self.body.ranges.get(&inst), pieces) else { return };
        let fills_load =
            matches!(self.dag.op(piece), Do::Load(access) if u32::from(access.bytes) * 8 == self.body.ty(inst).bits());
        if range.low < range.high && fills_load {
            self.dag.assume(piece, KnownBits::between(range.low as u64, range.high as u64 - 1, 32));
        }
    }

    /// The base and the access for `bytes` bytes at an offset from a place.
    pub(super) fn part_of(&mut self, place: Place, offset: u64, bytes: u64, version: u32) -> (Node, Access) {
        let (mut base, mut start) = self.dag.split_offset(place.address);
        if let Some(constant) = self.dag.as_const(base) {
            (base, start) = (self.dag.int(0), start + i64::from(constant as i32));
        }
        if start.unsigned_abs() >= 1 << 30 {
            (base, start) = (place.address, 0);
        }
        let total = start + offset as i64;
        let known = Align::of(1 << self.dag.known(base).trailing_zeros().min(4)).at_offset(total as u64);
        let align = place.align.at_offset(offset).max(known).min(Align::of(16));
        let Place { space, order, object, .. } = place;
        (base, Access { space, bytes: bytes as u8, align, order, object, offset: total as i32, version })
    }

    /// The offsets and sizes of the accesses that cover `size` bytes. None crosses a dword of the value.
    fn chunks(&mut self, place: Place, start: u64, size: u64) -> impl Iterator<Item = (u64, u64)> + use<> {
        let is_free = self.dag.allows_unaligned(place.space) || place.align.at_offset(start).bytes() >= 4;
        let widest = if is_free { 4 } else { self.part_of(place, start, 1, 0).1.align.bytes().min(4) };
        let chunk = move |at: u64| (at < size).then(|| (at, widest.min(1 << (size - at).ilog2())));
        std::iter::successors(chunk(0), move |&(at, bytes)| chunk(at + bytes))
    }

    pub(super) fn load_value(&mut self, place: Place, ty: Type) -> Pieces {
        self.leaves(ty).into_iter().flat_map(|(leaf, offset)| self.load(place, offset, leaf)).collect()
    }

    /// Loads a scalar or a vector.
    pub(super) fn load(&mut self, place: Place, start: u64, ty: Type) -> Pieces {
        let version = match place.order {
            Order::Invariant => 0,
            Order::Plain | Order::Streaming if place.is_unwritten => self.versions.everything,
            Order::Plain | Order::Streaming => self.versions.of(place.space, place.object),
            _ => self.versions.tick(),
        };
        let size = self.types.store_size(ty);
        let mut dwords = Pieces::new();
        for (at, bytes) in self.chunks(place, start, size) {
            let (base, access) = self.part_of(place, start + at, bytes, version);
            let part = self.load_part(base, access, place.is_unwritten);
            match dwords.get_mut(at as usize / 4) {
                Some(dword) => {
                    let part = self.dag.shift_by(Shift::Left, part, 8 * (at as u32 % 4));
                    *dword = self.dag.or(*dword, part);
                }
                None => dwords.push(part),
            }
        }
        self.unpack_bits(&dwords, ty)
    }

    /// The scalar unit loads only aligned dwords, and takes a narrower value from the dword that holds it. So does a
    /// load from LDS or the stack where it can, so that neighbours merge; selection narrows one that stays alone.
    fn load_part(&mut self, base: Node, access: Access, is_unwritten: bool) -> Node {
        if access.order != Order::Invariant && self.narrow_stores.iter().any(|&(_, store)| store.may_alias(&access)) {
            self.narrow_stores.clear();
        }
        let is_scalar = is_unwritten && !self.dag.is_vector(base);
        let is_based = self.dag.known(base).trailing_zeros() >= 2;
        let within = if access.align.bytes() >= 4 { Some(0) } else { is_based.then_some(access.offset & 3) };
        let may_widen = is_scalar
            || is_based
                && access.order == Order::Plain
                && matches!(access.space, AddrSpace::Local | AddrSpace::Private);
        let Some(within) = within.filter(|within| may_widen && within + i32::from(access.bytes) <= 4) else {
            return self.dag.load(access, base, Unit::Vector);
        };
        let whole =
            Access { bytes: 4, offset: access.offset - within, align: access.align.max(Align::of(4)), ..access };
        let dword = self.dag.load(whole, base, if is_scalar { Unit::Scalar } else { Unit::Vector });
        let shifted = self.dag.shift_by(Shift::Logical, dword, 8 * within as u32);
        self.dag.extend(shifted, 8 * u32::from(access.bytes), false)
    }

    /// Loads from constant memory at a base that is aligned to a dword.
    pub(super) fn load_constant(&mut self, address: Node, offset: u64, ty: Type) -> Pieces {
        let (space, align, order) = (AddrSpace::Constant, Align::of(4), Order::Invariant);
        self.load(Place { address, space, align, order, object: Object::UNKNOWN, is_unwritten: true }, offset, ty)
    }

    pub(super) fn store_value(&mut self, place: Place, value: Value) {
        for (leaf, offset, pieces) in self.leaf_pieces(value) {
            self.store(place, offset, leaf, &pieces);
        }
    }

    /// Stores a scalar or a vector.
    pub(super) fn store(&mut self, place: Place, start: u64, ty: Type, pieces: &[Node]) {
        let mut dwords = self.pack_bits(pieces, ty);
        if !ty.bits().is_multiple_of(8) {
            dwords = self.dag.resize(&dwords, ty.bits(), dwords.len(), false);
        }
        self.versions.write(place.space, place.object);
        for (at, bytes) in self.chunks(place, start, self.types.store_size(ty)) {
            let part = self.dag.shift_by(Shift::Logical, dwords[at as usize / 4], 8 * (at as u32 % 4));
            let part = self.dag.demand(part, u32::MAX >> (32 - 8 * bytes));
            let (base, access) = self.part_of(place, start + at, bytes, self.versions.clock);
            self.store_part(base, access, part);
        }
    }

    /// Stores at most a dword. A narrow part absorbs the store just before it, if that is of the bytes just below.
    fn store_part(&mut self, base: Node, mut access: Access, mut value: Node) {
        let is_open = |&(node, store): &(Node, Access)| {
            self.dag.arg(node, 0) == base && store.space == access.space && store.version > self.versions.everything
        };
        if access.order != Order::Plain || !self.narrow_stores.iter().all(is_open) {
            self.narrow_stores.clear();
        }
        while let Some(&(before, low)) = self.narrow_stores.last().filter(|(_, low)| {
            let is_aligned = self.dag.allows_unaligned(low.space) || low.align.bytes() >= 2 * u64::from(low.bytes);
            is_aligned && low.bytes == access.bytes && low.offset + i32::from(low.bytes) == access.offset
        }) {
            self.narrow_stores.pop();
            let parts = [self.dag.arg(before, 1), value];
            self.dag.remove(before);
            value = self.pack_bits(&parts, Type::vector(Type::Int(8 * u32::from(low.bytes)), 2))[0];
            access = Access {
                bytes: 2 * low.bytes,
                version: access.version,
                object: low.object.union(access.object),
                ..low
            };
        }
        // A store takes its value from a VGPR, so it needs no trip through the scalar unit.
        let is_near = self.dag[value].block == self.dag.block;
        let [value] = self.dag.matching(value, Do::ToScalar).filter(|_| is_near).unwrap_or([value]);
        let node = self.dag.fresh(Do::Store(access), &[base, value], Kind::NONE, Unit::Vector);
        // Only a store of the next bytes may follow those that are still open, or they would pass it.
        self.narrow_stores.retain(|(_, low)| access.bytes == 1 && low.bytes == 2 && low.offset + 2 == access.offset);
        if access.bytes < 4 && access.order == Order::Plain {
            self.narrow_stores.push((node, access));
        }
    }
}
