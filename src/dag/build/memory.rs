//! Loads and stores, split into dwords or smaller parts that selection merges again.
//!
//! Effects keep their order because nodes do. A plain load is keyed by the last write that may change it, as
//! [`MemoryVersions`](crate::analysis::MemoryVersions) finds it. So equal loads are one node, and loads of one version
//! may merge.

use super::Builder;
use crate::analysis::{Location, Object, Version};
use crate::dag::memory::{MemoryOperand, Strictness};
use crate::dag::node::{Node, Op as NodeOp, Pieces, Shape, Unit};
use crate::diag::{Error, Result};
use crate::fold::KnownBits;
use crate::ir::{Access, AddrSpace, Align, Flags, Op, Ordering, Scope, Sign, Type, Value};

/// A larger constant stays in the base address, so that sums of offsets cannot overflow an i32.
const MAX_OFFSET: u64 = 1 << 30;
/// No instruction gains from a greater alignment.
const MAX_ALIGN: Align = Align::of(16);

/// An address, and what is known about the memory there.
#[derive(Clone, Copy)]
pub struct MemoryRef {
    pub address: Node,
    pub space: AddrSpace,
    pub align: Align,
    pub strictness: Strictness,
    pub object: Object,
    /// Nothing in the kernel can have written it, so the scalar cache may serve it.
    pub is_unwritten: bool,
}

impl MemoryRef {
    pub fn private(address: Node, align: Align, strictness: Strictness) -> MemoryRef {
        MemoryRef {
            address,
            space: AddrSpace::Private,
            align,
            strictness,
            object: Object::UNKNOWN,
            is_unwritten: false,
        }
    }

    fn location(self) -> Location {
        Location::anywhere(self.space, self.object)
    }
}

/// A store of a byte or a half, which a store of the next bytes may absorb.
#[derive(Clone, Copy)]
pub struct OpenStore {
    node: Node,
    memory: MemoryOperand,
}

/// The bytes of a value that one node moves. They lie within one of the value's dwords.
#[derive(Clone, Copy)]
struct Chunk {
    start: u64,
    bytes: u64,
}

impl Chunk {
    fn dword(self) -> usize {
        self.start as usize / 4
    }

    /// The bit of its dword at which it starts.
    fn shift(self) -> u32 {
        8 * (self.start as u32 % 4)
    }
}

/// The IR's accesses.
impl Builder<'_, '_> {
    /// Lowers a load, a store or an atomic operation, with what its ordering asks for around it.
    pub(super) fn access(&mut self, inst: Value) -> Result<Pieces> {
        let op = self.body.op(inst);
        let mut access = op.access().expect("an access");
        let target = self.memory_ref(inst, self.body.operand(inst, 0), access)?;
        let ty = if matches!(op, Op::Load(_)) { self.body.ty(inst) } else { self.operand_type(inst, 1) };
        if access.is_atomic() && (access.align.bytes() < self.types.store_size(ty) || ty.bits() > 64) {
            return Err(Error::plain("an atomic access must be aligned to its size, which is at most 64 bits"));
        }
        // Only a work-group sees its LDS, and only a lane its private memory.
        access.scope = access.scope.min(match target.space {
            AddrSpace::Local => Scope::Workgroup,
            AddrSpace::Private => Scope::SingleThread,
            _ => Scope::System,
        });

        if access.is_atomic() {
            self.before_atomic(op, access);
        }
        let result = match op {
            Op::Load(_) => self.load_instruction(inst, target),
            Op::Store(_) => {
                self.store_value(target, self.body.operand(inst, 1));
                Pieces::new()
            }
            _ => self.atomic(inst, target)?,
        };
        if access.volatile && !access.is_atomic() {
            self.complete_volatile(target.space);
        }
        self.after_atomic(op, access, target.space);
        Ok(result)
    }

    /// What an instruction accesses through a pointer.
    pub(super) fn memory_ref(&mut self, inst: Value, pointer: Value, access: Access) -> Result<MemoryRef> {
        let mut address = self.node(pointer);
        let space = match self.body.ty(pointer).space().expect("a pointer") {
            AddrSpace::Region => return Err(Error::plain("GDS (address space 2) is not supported")),
            AddrSpace::Buffer | AddrSpace::Descriptor => {
                return Err(Error::plain("this cannot be done through a pointer in address space 7 or 8"));
            }
            AddrSpace::Flat if !self.dag.target.processor.has_flat => AddrSpace::Global,
            AddrSpace::Constant32 => {
                let high = self.high_address_bits();
                address = self.dag.pair(address, high);
                AddrSpace::Constant
            }
            space => space,
        };
        Ok(MemoryRef {
            address,
            space,
            align: access.align,
            strictness: self.strictness(inst, access),
            object: self.aliases.object(pointer),
            is_unwritten: self.aliases.is_unwritten(inst),
        })
    }

    fn strictness(&self, inst: Value, access: Access) -> Strictness {
        if access.is_atomic() {
            Strictness::Atomic(if access.ordering >= Ordering::Monotonic { access.scope } else { Scope::SingleThread })
        } else if access.volatile {
            Strictness::Volatile
        } else if self.aliases.is_invariant(inst) {
            Strictness::Invariant
        } else if self.body[inst].flags.contains(Flags::NONTEMPORAL) {
            Strictness::Nontemporal
        } else {
            Strictness::Plain
        }
    }

    fn load_instruction(&mut self, inst: Value, source: MemoryRef) -> Pieces {
        let ty = self.body.ty(inst);
        let first_new_node = self.dag.nodes.next_key();
        let pieces = self.load_value(source, ty);

        // The DAG has no poison: a node serves later loads of any type, and may share its dword with other values. So
        // `!range` counts only if breaking it is undefined behaviour, and only for a new node that is just this load.
        if self.body[inst].flags.contains(Flags::NOUNDEF)
            && let [piece] = pieces[..]
            && piece >= first_new_node
            && let NodeOp::Load(memory) = self.dag.op(piece)
            && 8 * u32::from(memory.bytes) == ty.bits()
            && let Some(range) = self.body.ranges.get(&inst)
            && range.low < range.high
        {
            self.dag.assume(piece, KnownBits::between(range.low as u64, range.high as u64 - 1, 32));
        }
        pieces
    }

    /// The base and the memory operand for `bytes` bytes at an offset from an address.
    pub(super) fn memory_operand(
        &mut self,
        target: MemoryRef,
        offset: u64,
        bytes: u64,
        version: Version,
    ) -> (Node, MemoryOperand) {
        let (mut base, mut start) = self.dag.split_offset(target.address);
        // Constant addresses share the base 0, so that they can merge.
        if let Some(constant) = self.dag.as_const(base) {
            base = self.dag.int(0);
            start += i64::from(constant as i32);
        }
        if start.unsigned_abs() >= MAX_OFFSET {
            base = target.address;
            start = 0;
        }
        let total = start + offset as i64;

        let base_align = Align::of(1 << self.dag.known(base).trailing_zeros().min(MAX_ALIGN.bytes().ilog2()));
        let align = target.align.at_offset(offset).max(base_align.at_offset(total as u64)).min(MAX_ALIGN);
        let MemoryRef { space, strictness, object, .. } = target;
        (base, MemoryOperand { space, bytes: bytes as u8, align, strictness, object, offset: total as i32, version })
    }

    /// Covers the `size` bytes at an offset from an address with chunks that are as wide as their alignment allows.
    fn chunks(&mut self, target: MemoryRef, offset: u64, size: u64) -> impl Iterator<Item = Chunk> + use<> {
        let widest = if self.dag.allows_unaligned(target.space) || target.align.at_offset(offset).bytes() >= 4 {
            4
        } else {
            let (_, first_byte) = self.memory_operand(target, offset, 1, Version::INVARIANT);
            first_byte.align.bytes().min(4)
        };
        let chunk_at = move |start: u64| {
            let fitting_power_of_two = 1 << (size - start).checked_ilog2()?;
            Some(Chunk { start, bytes: widest.min(fitting_power_of_two) })
        };
        std::iter::successors(chunk_at(0), move |chunk| chunk_at(chunk.start + chunk.bytes))
    }
}

/// Loads.
impl Builder<'_, '_> {
    pub(super) fn load_value(&mut self, source: MemoryRef, ty: Type) -> Pieces {
        let mut pieces = Pieces::new();
        for leaf in self.leaves(ty) {
            pieces.extend(self.load(source, leaf.offset, leaf.ty));
        }
        pieces
    }

    /// Loads from constant memory at a base that is aligned to a dword.
    pub(super) fn load_constant(&mut self, address: Node, offset: u64, ty: Type) -> Pieces {
        let source = MemoryRef {
            address,
            space: AddrSpace::Constant,
            align: Align::of(4),
            strictness: Strictness::Invariant,
            object: Object::UNKNOWN,
            is_unwritten: true,
        };
        self.load(source, offset, ty)
    }

    /// Loads a scalar or a vector.
    pub(super) fn load(&mut self, source: MemoryRef, offset: u64, ty: Type) -> Pieces {
        let version = match source.strictness {
            Strictness::Invariant => Version::INVARIANT,
            Strictness::Plain | Strictness::Nontemporal if source.is_unwritten => self.versions.last_write_to_all(),
            Strictness::Plain | Strictness::Nontemporal => self.versions.last_write(source.location()),
            _ => self.versions.unique(),
        };

        let mut dwords = Pieces::new();
        for chunk in self.chunks(source, offset, self.types.store_size(ty)) {
            let (base, memory) = self.memory_operand(source, offset + chunk.start, chunk.bytes, version);
            let unit = if source.is_unwritten && !self.dag.is_vector(base) { Unit::Scalar } else { Unit::Vector };
            let part = self.load_chunk(base, memory, unit);
            match dwords.get_mut(chunk.dword()) {
                Some(dword) => {
                    let part = self.dag.shl(part, chunk.shift());
                    *dword = self.dag.or(*dword, part);
                }
                None => dwords.push(part),
            }
        }
        self.unpack_bits(&dwords, ty)
    }

    /// Loads at most a dword, on the unit `wanted` if it can.
    ///
    /// The scalar unit loads only aligned dwords, so it takes a narrower value from the dword that holds it. So does a
    /// load from LDS or the stack, so that its neighbours can merge with it. Selection narrows one that stays alone.
    fn load_chunk(&mut self, base: Node, memory: MemoryOperand, wanted: Unit) -> Node {
        let may_be_written = memory.strictness != Strictness::Invariant;
        if may_be_written && self.open_stores.iter().any(|store| store.memory.may_alias(&memory)) {
            self.open_stores.clear();
        }

        if let Some(notes) = &mut self.dag.notes {
            notes.want(memory, 0, memory.bytes);
        }
        let base_is_aligned = self.dag.known(base).trailing_zeros() >= 2;
        let byte_in_dword = if memory.align.bytes() >= 4 {
            0
        } else if base_is_aligned {
            memory.offset & 3
        } else {
            return self.dag.load(memory, base, Unit::Vector);
        };
        let is_plain_segment_load =
            memory.strictness == Strictness::Plain && matches!(memory.space, AddrSpace::Local | AddrSpace::Private);
        let may_widen = wanted == Unit::Scalar || base_is_aligned && is_plain_segment_load;
        if !may_widen || byte_in_dword + i32::from(memory.bytes) > 4 {
            return self.dag.load(memory, base, Unit::Vector);
        }

        // load_byte(p + 5)  =>  (load_dword(p + 4) >> 8) & 0xff
        let align = memory.align.max(Align::of(4));
        let whole = MemoryOperand { bytes: 4, offset: memory.offset - byte_in_dword, align, ..memory };
        if let Some(notes) = &mut self.dag.notes {
            notes.want(whole, byte_in_dword, memory.bytes);
        }
        let dword = self.dag.load(whole, base, wanted);
        let shifted = self.dag.lshr(dword, 8 * byte_in_dword as u32);
        self.dag.extend(shifted, 8 * u32::from(memory.bytes), Sign::Unsigned)
    }
}

/// Stores.
impl Builder<'_, '_> {
    pub(super) fn store_value(&mut self, target: MemoryRef, value: Value) {
        for (leaf, pieces) in self.leaf_pieces(value) {
            self.store(target, leaf.offset, leaf.ty, &pieces);
        }
    }

    /// Stores a scalar or a vector.
    pub(super) fn store(&mut self, target: MemoryRef, offset: u64, ty: Type, pieces: &[Node]) {
        let mut dwords = self.pack_bits(pieces, ty);
        // The rest of a last byte is stored as zeros.
        if !ty.bits().is_multiple_of(8) {
            dwords = self.dag.extend_pieces(&dwords, ty.bits(), Sign::Unsigned);
        }

        let version = self.versions.write(target.location());
        for chunk in self.chunks(target, offset, self.types.store_size(ty)) {
            let part = self.dag.lshr(dwords[chunk.dword()], chunk.shift());
            let part = self.dag.demanded(part, u32::MAX >> (32 - 8 * chunk.bytes));
            let (base, memory) = self.memory_operand(target, offset + chunk.start, chunk.bytes, version);
            self.store_chunk(base, memory, part);
        }
    }

    /// Stores at most a dword. A narrow store absorbs the one before it, if that is of the bytes just below:
    ///
    /// ```text
    /// store_byte(p, a); store_byte(p + 1, b)  =>  store_short(p, (a & 0xff) | b << 8)
    /// ```
    fn store_chunk(&mut self, base: Node, mut memory: MemoryOperand, mut value: Node) {
        let is_still_open = |store: &OpenStore| {
            self.dag.arg(store.node, 0) == base
                && store.memory.space == memory.space
                && store.memory.version > self.versions.last_write_to_all()
        };
        if memory.strictness != Strictness::Plain || !self.open_stores.iter().all(is_still_open) {
            self.open_stores.clear();
        }

        while let Some(&OpenStore { node, memory: below }) = self.open_stores.last()
            && self.can_join_stores(below, memory)
        {
            self.open_stores.pop();
            let parts = [self.dag.arg(node, 1), value];
            self.dag.remove(node);
            value = self.pack_bits(&parts, Type::vector(Type::Int(8 * u32::from(below.bytes)), 2))[0];
            let object = below.object.union(memory.object);
            memory = MemoryOperand { bytes: 2 * below.bytes, version: memory.version, object, ..below };
        }

        // store(to_scalar(x))  =>  store(x), since a store takes its value from a VGPR
        if self.dag.is_local(value)
            && let Some([vector]) = self.dag.matching(value, NodeOp::ToScalar)
        {
            value = vector;
        }
        let node = self.dag.fresh(NodeOp::Store(memory), &[base, value], Shape::NONE, Unit::Vector);

        // An absorbed store moves down past those after it. So only a half stays open behind the byte that follows it.
        self.open_stores
            .retain(|store| memory.bytes == 1 && store.memory.bytes == 2 && store.memory.end() == memory.offset);
        if memory.bytes < 4 && memory.strictness == Strictness::Plain {
            self.open_stores.push(OpenStore { node, memory });
        }
    }

    fn can_join_stores(&self, below: MemoryOperand, above: MemoryOperand) -> bool {
        let is_aligned = self.dag.allows_unaligned(below.space) || below.align.bytes() >= 2 * u64::from(below.bytes);
        is_aligned && below.bytes == above.bytes && below.end() == above.offset
    }
}
