//! Rules for loads, stores and atomics. [`super::merge`] has grouped them, and [`super::address`] finds their operands.

use std::num::NonZeroU8;

use smallvec::SmallVec;

use super::Selector;
use super::address::Address;
use super::bit_field::BitField;
use super::merge::{Group, Merge};
use crate::dag::cache_bits::CacheBits;
use crate::dag::inst::Operand;
use crate::dag::memory::{MemoryOperand, Strictness};
use crate::dag::node::{Node, Op, Pieces, Shape};
use crate::ir::{AddrSpace, Sign};
use crate::isa::{self, AccessKind, Atomic, Format, Half, Opcode, Processor, Role};
use crate::mir::{self, Effect, Inst, Place, PrivateBytes};

/// A load of which only one byte or half is used. It reads just that, and gives the node that would have extracted it.
#[derive(Clone, Copy)]
pub struct NarrowLoad {
    pub result: Node,
    pub field: BitField,
    /// If there is one, the field goes to the high half of the result, which keeps the low half of this node.
    pub low_half: Option<Node>,
}

/// What a memory instruction moves: all that it has beside its address.
struct Transfer {
    access: isa::MemoryAccess,
    result: Option<Node>,
    /// The operands in the roles `Data0` and `Data1`, or the tied one of a load.
    data: Pieces,
}

impl Selector<'_> {
    /// Whether `node` extracts a byte or a half from a load that has no other use.
    pub(super) fn can_narrow_load(&self, node: Node, field: BitField) -> bool {
        let load = field.value;
        let Op::Load(memory) = self.dag.op(load) else { return false };
        let is_byte_or_half = matches!(field.width, 8 | 16)
            && field.offset.is_multiple_of(field.width)
            && field.offset + field.width <= 8 * u32::from(memory.bytes);
        // The rule for a later node may have looked through `node`, and taken what lies behind it as a source.
        let has_no_other_use = |inner| self.is_absorbable(inner) && !self.needed.is_used(inner);

        is_byte_or_half
            && has_no_other_use(load)
            && has_no_other_use(self.dag.arg(node, 0))
            && self.dag.is_vector(load)
            && !self.merges.contains_key(&load)
    }

    /// `pack(low, load_short(p))  =>  load_short_d16_hi(p)` into `low`. The load's own rule chooses that instruction.
    ///
    /// It must wait for `low`, which is mostly a load too. So this pays only in LDS, where waits are short.
    pub(super) fn load_into_high_half(&mut self, pack: Node, low: Node, high: Node) -> bool {
        let (load, offset) = self.dag.as_high_half(high).map_or((high, 0), |dword| (dword, 16));
        let Op::Load(memory) = self.dag.op(load) else { return false };
        let has_no_other_use = |inner| self.is_absorbable(inner) && !self.needed.is_used(inner);
        let keeps_low_half =
            self.processor.has_d16 && !(self.processor.supports_sramecc && self.processor.ecc_clears_other_half);

        let applies = keeps_low_half
            && memory.space == AddrSpace::Local
            && memory.strictness < Strictness::Volatile
            && offset + 16 <= 8 * u32::from(memory.bytes)
            && has_no_other_use(load)
            && has_no_other_use(high)
            && !self.merges.contains_key(&load)
            && self.dag.is_vector(low)
            && low < load;
        if applies {
            let field = BitField { value: load, offset, width: 16, sign: Sign::Unsigned, is_two_ops: false };
            self.narrow_loads.insert(load, NarrowLoad { result: pack, field, low_half: Some(low) });
            // The nodes between the two must know of this use before they absorb anything.
            self.needed.add(&self.dag, low);
        }
        applies
    }

    pub(super) fn select_access(&mut self, node: Node, mut memory: MemoryOperand) {
        let narrow = self.narrow_loads.remove(&node);
        if let Some(NarrowLoad { field, .. }) = narrow {
            memory.bytes = field.width as u8 / 8;
            memory.offset += field.offset as i32 / 8;
        }
        let group = match self.merges.remove(&node) {
            Some(Merge::Follower) => return,
            Some(Merge::Leader(group)) => group,
            None => Group::single(node, memory.offset),
        };
        for member in group.members() {
            if let Op::Load(own) | Op::Store(own) = self.dag.op(member) {
                memory.object = memory.object.union(own.object);
            }
        }

        let (address, shape) = self.group_address(node, memory, &group);
        let op = self.dag.op(node);
        let transfer = match op {
            Op::Load(_) => self.load_transfer(node, &group, narrow, shape),
            Op::Atomic(atomic, _) => self.atomic_transfer(node, atomic, address.format, shape),
            _ => self.store_transfer(&group, shape),
        };

        let mut inst = self.memory_inst(&address, &transfer);
        inst.effect = effect(op, memory, private_bytes(self.dag.arg(node, 0), memory, &group));
        // Only the lane itself reads what it stores to private memory.
        let is_private_store = memory.space == AddrSpace::Private && matches!(op, Op::Store(_));
        if let mir::Op::Machine(opcode) = inst.op
            && address.format.is_vmem()
            && !(is_private_store && memory.strictness >= Strictness::Volatile)
        {
            CacheBits::new(&mut inst.modifiers, opcode, self.dag.target).follow(memory.strictness);
        }
        // A scalar load that straddles a page may write half its result, and then be replayed from the start.
        if address.format == Format::Smem && self.dag.target.xnack {
            inst.early_clobber = group.align(&self.dag) < u64::from(shape.bytes);
        }
        // Of the accesses to private memory, only those that index an array have anything to note.
        if let Some(notes) = &self.dag.notes
            && (memory.space != AddrSpace::Private
                || self.dag.as_const(self.dag.arg(node, 0)).is_none() && notes.is_placed(memory.object))
        {
            inst.modifiers.note = self.note(&group, memory);
        }
        self.push(inst);
    }

    /// `memory` is that of the group's only access, if it has no other.
    fn note(&mut self, group: &Group, memory: MemoryOperand) -> isa::NoteId {
        let operand = |node| match self.dag.op(node) {
            Op::Load(own) | Op::Store(own) if group.dwords.len() > 1 => own,
            _ => memory,
        };
        let parts: Vec<_> = group.dwords.iter().map(|dword| dword.map(operand)).collect();
        let elements = if group.second_offset.is_some() { 2 } else { 1 };
        self.dag.notes.as_mut().map_or(isa::NoteId::NONE, |notes| notes.add(&parts, elements))
    }

    /// A group's address, and a plain load of the group's size and layout.
    fn group_address(&mut self, node: Node, memory: MemoryOperand, group: &Group) -> (Address, isa::MemoryAccess) {
        let base = self.dag.arg(node, 0);
        let mut address = self.address(memory.space, self.dag[node].unit, base, group.offset);
        let mut shape = isa::MemoryAccess::new(AccessKind::Load, memory.bytes * group.dwords.len() as u8);

        if let Some(second_offset) = group.second_offset {
            shape.bytes /= 2;
            let reach = self.ds_pair_reach(base, shape.bytes.into(), [group.offset, second_offset]);
            let reach = reach.expect("merging has found the pair to be in reach");
            shape.pair = reach.stride;
            address.vector = Operand::sum(base, reach.added);
            address.modifiers.offset = group.offset - reach.added;
            address.modifiers.offset1 = second_offset - reach.added;
        }
        (address, shape)
    }

    fn load_transfer(
        &mut self,
        node: Node,
        group: &Group,
        narrow: Option<NarrowLoad>,
        shape: isa::MemoryAccess,
    ) -> Transfer {
        if let Some(NarrowLoad { result, field, low_half }) = narrow {
            let half = if low_half.is_some() { Half::High } else { shape.half };
            let access = isa::MemoryAccess { signed: field.sign == Sign::Signed, half, ..shape };
            return Transfer { access, result: Some(result), data: low_half.into_iter().collect() };
        }
        let mut dwords = Pieces::new();
        for &dword in &group.dwords {
            dwords.push(match dword {
                Some(load) => load,
                None => self.dag.temporary(Shape::DWORD, self.dag[node].unit),
            });
        }
        Transfer { access: shape, result: Some(self.dag.tuple(&dwords)), data: Pieces::new() }
    }

    fn store_transfer(&mut self, group: &Group, shape: isa::MemoryAccess) -> Transfer {
        let mut access = isa::MemoryAccess { kind: AccessKind::Store, ..shape };
        let mut dwords: Pieces = group.members().map(|store| self.dag.arg(store, 1)).collect();

        // store_short(x >> 16)  =>  store_short_d16_hi(x), and the same for a byte
        if access.bytes < 4
            && self.processor.has_d16
            && let Some(whole) = self.dag.as_high_half(dwords[0])
        {
            dwords[0] = whole;
            access.half = Half::High;
        }

        let mut data = Pieces::new();
        for element in dwords.chunks(usize::from(access.bytes).div_ceil(4)) {
            data.push(self.dag.tuple(element));
        }
        Transfer { access, result: None, data }
    }

    fn atomic_transfer(&mut self, node: Node, atomic: Atomic, format: Format, shape: isa::MemoryAccess) -> Transfer {
        // For a compare-and-swap, `ds_cmpst` takes the expected value and then the new one, and `ds_cmpstore` the
        // reverse. The others take one tuple, in which the new value comes first.
        let mut data = Pieces::from_slice(&self.dag.args(node)[1..]);
        if format == Format::Ds {
            if Opcode::ds_cmpst_b32.exists_on(self.processor) {
                data.reverse();
            }
        } else {
            let mut dwords = Pieces::new();
            for value in data.drain(..) {
                dwords.extend(self.dag.parts(value));
            }
            data.push(self.dag.tuple(&dwords));
        }

        // LDS has no exchange that does not return.
        let without_result = isa::MemoryAccess { kind: AccessKind::Atomic(atomic), ..shape };
        if !self.needed.is_used(node) && Opcode::for_access(format, without_result).is_some() {
            return Transfer { access: without_result, result: None, data };
        }

        // A buffer atomic returns into its data's registers, of which a compare-and-swap has twice as many.
        let mut result = node;
        if format == Format::Mubuf && self.dag[data[0]].shape != self.dag[node].shape {
            let mut dwords = self.dag.parts(node);
            for _ in 0..self.dag.width(node) {
                dwords.push(self.dag.temporary(Shape::DWORD, self.dag[node].unit));
            }
            result = self.dag.tuple(&dwords);
        }
        Transfer {
            access: isa::MemoryAccess { kind: AccessKind::AtomicReturn(atomic), ..shape },
            result: Some(result),
            data,
        }
    }

    fn memory_inst(&mut self, address: &Address, transfer: &Transfer) -> Inst {
        let opcode = Opcode::for_access(address.format, transfer.access);
        let opcode = renamed_on(self.processor, opcode.expect("the hardware has each access that merging makes"));
        let source = |role| match role {
            Role::Addr => address.vector,
            Role::Base => address.base,
            Role::Offset => address.scalar_offset,
            Role::Data1 => transfer.data[1].into(),
            _ => transfer.data[0].into(),
        };
        let sources: SmallVec<[Operand; 4]> = opcode.info().sources().iter().map(|row| source(row.role)).collect();
        let result = transfer.result.map(Operand::from);
        Inst { modifiers: address.modifiers, ..self.dag.inst(opcode, result.as_slice(), &sources) }
    }
}

/// `ds_cmpstore` stands for `ds_cmpst` where the processor lacks that.
fn renamed_on(processor: &Processor, opcode: Opcode) -> Opcode {
    use Opcode::*;
    let successor = match opcode {
        ds_cmpst_b32 => ds_cmpstore_b32,
        ds_cmpst_b64 => ds_cmpstore_b64,
        ds_cmpst_rtn_b32 => ds_cmpstore_rtn_b32,
        ds_cmpst_rtn_b64 => ds_cmpstore_rtn_b64,
        _ => return opcode,
    };
    if successor.exists_on(processor) { successor } else { opcode }
}

/// The bytes that a group of accesses to private memory touches.
fn private_bytes(base: Node, memory: MemoryOperand, group: &Group) -> Option<PrivateBytes> {
    if memory.space != AddrSpace::Private {
        return None;
    }
    let size = NonZeroU8::new(memory.bytes * group.dwords.len() as u8)?;
    Some(PrivateBytes { base: base.as_u32(), offset: group.offset.try_into().ok()?, size })
}

/// What the scheduler must know of an access.
fn effect(op: Op, memory: MemoryOperand, bytes: Option<PrivateBytes>) -> Effect {
    let space = if memory.space == AddrSpace::Constant { AddrSpace::Global } else { memory.space };
    let place = Place { space, object: memory.object, bytes };
    match op {
        _ if memory.strictness >= Strictness::Volatile => Effect::Ordered,
        Op::Load(_) if memory.strictness == Strictness::Invariant => Effect::None,
        Op::Load(_) => Effect::Load(place),
        _ => Effect::Store(place),
    }
}
