//! Accesses through a buffer descriptor. They never merge, since each has a range check of its own.
//!
//! A waterfall loop has made the descriptor and the scalar offset uniform.

use cranelift_entity::EntitySet;
use smallvec::{SmallVec, smallvec};

use super::Builder;
use crate::dag::cache_bits::CacheBits;
use crate::dag::inst::Operand;
use crate::dag::node::{Node, Pieces, Shape, Unit};
use crate::diag::{Error, Result};
use crate::ir::{
    AddrSpace, BufferAccess, BufferAction, CachePolicy, Components, Conversion, Effects, Indexing, Sign, Type, Value,
};
use crate::isa::{AccessKind, Atomic, Bank, Flags, Format, MemoryAccess, Modifiers, Opcode, Role};
use crate::lower::expand_intrinsics::hardware_atomic;
use crate::mir::{Effect, Inst, Place};

const SCALAR_LOADS: [Opcode; 5] = [
    Opcode::s_buffer_load_dword,
    Opcode::s_buffer_load_dwordx2,
    Opcode::s_buffer_load_dwordx4,
    Opcode::s_buffer_load_dwordx8,
    Opcode::s_buffer_load_dwordx16,
];

/// An access, with the nodes of its address.
#[derive(Clone, Copy)]
struct BufferRef {
    access: BufferAccess,
    descriptor: Node,
    index: Node,
    offset: Node,
    scalar_offset: Node,
}

/// What one instruction moves.
#[derive(Clone, Copy, Default)]
struct Transfer {
    /// Where it starts, in bytes from the access's offset.
    start: u32,
    result: Option<Node>,
    data: Option<Node>,
}

/// The bytes of a value that one instruction moves.
#[derive(Clone, Copy)]
struct Chunk {
    start: u32,
    bytes: u32,
}

impl Chunk {
    /// Covers a value with the widest accesses that fit. `widths` descend.
    fn cover(ty: Type, widths: &[u32]) -> SmallVec<[Chunk; 2]> {
        let mut chunks = SmallVec::new();
        let mut start = 0;
        while let Some(&bytes) = widths.iter().find(|&&bytes| bytes <= ty.bits() / 8 - start) {
            chunks.push(Chunk { start, bytes });
            start += bytes;
        }
        chunks
    }

    /// The dwords of the value that it touches.
    fn dwords(self) -> std::ops::Range<usize> {
        self.start as usize / 4..(self.start + self.bytes).div_ceil(4) as usize
    }

    /// The bit of its first dword at which it starts.
    fn shift(self) -> u32 {
        self.start % 4 * 8
    }

    fn opcode(self, kind: AccessKind) -> Opcode {
        Opcode::for_access(Format::Mubuf, MemoryAccess::new(kind, self.bytes as u8))
            .expect("every size has a buffer access")
    }
}

impl Builder<'_, '_> {
    pub(super) fn buffer_access(&mut self, inst: Value, access: BufferAccess) -> Result<Pieces> {
        let [descriptor, index, offset, scalar_offset] = self.operand_nodes(inst);
        let buffer = BufferRef { access, descriptor, index, offset, scalar_offset };
        let ty = self.body.ty(inst);
        let data = &self.body.operands(inst)[BufferAccess::DATA..];
        let is_scalar = self.is_uniform(self.body.operand(inst, BufferAccess::OFFSET)) && ty.bits().is_multiple_of(32);

        let mut result = Pieces::new();
        match access.action {
            BufferAction::ScalarLoad if is_scalar => result = self.scalar_buffer_load(buffer, ty),
            BufferAction::Load(Conversion::None) | BufferAction::AtomicLoad | BufferAction::ScalarLoad => {
                result = self.buffer_load(buffer, ty);
            }
            BufferAction::Load(_) => result = self.converting_load(buffer, ty)?,
            BufferAction::LoadToLds(bytes) => {
                let opcode = self.load_to_lds_opcode(Format::Mubuf, bytes.into())?;
                let address = self.node(data[0]);
                self.set_m0(address);
                self.add_buffer_inst(opcode, buffer, Transfer::default());
            }
            BufferAction::Store(Conversion::None) => self.buffer_store(buffer, data[0]),
            BufferAction::Store(_) => self.converting_store(buffer, data[0])?,
            BufferAction::Atomic(op) => result = self.buffer_atomic(inst, buffer, hardware_atomic(op, ty))?,
            BufferAction::CompareAndSwap => result = self.buffer_atomic(inst, buffer, Some(Atomic::Cmpswap))?,
        }
        if access.policy.contains(CachePolicy::VOLATILE) {
            self.complete_volatile(AddrSpace::Global);
        }
        // Even after a load, so that no other access merges across it.
        self.versions.write_all();
        Ok(result)
    }

    fn buffer_chunks(&self, ty: Type) -> SmallVec<[Chunk; 2]> {
        Chunk::cover(ty, if self.dag.target.processor.has_dwordx3 { &[16, 12, 8, 4, 2, 1] } else { &[16, 8, 4, 2, 1] })
    }

    fn buffer_load(&mut self, buffer: BufferRef, ty: Type) -> Pieces {
        let mut dwords: Pieces = smallvec![self.dag.int(0); ty.bits().div_ceil(32) as usize];
        for chunk in self.buffer_chunks(ty) {
            let loaded = self.dag.temporary(Shape::Dwords(chunk.dwords().len() as u8), Unit::Vector);
            let transfer = Transfer { start: chunk.start, result: Some(loaded), data: None };
            self.add_buffer_inst(chunk.opcode(AccessKind::Load), buffer, transfer);

            for (dword, part) in dwords[chunk.dwords()].iter_mut().zip(self.dag.parts(loaded)) {
                let part = self.dag.extend(part, 8 * chunk.bytes, Sign::Unsigned);
                let part = self.dag.shl(part, chunk.shift());
                *dword = self.dag.or(*dword, part);
            }
        }
        self.unpack_bits(&dwords, ty)
    }

    fn buffer_store(&mut self, buffer: BufferRef, value: Value) {
        let dwords = self.bits_of(value);
        for chunk in self.buffer_chunks(self.body.ty(value)) {
            let mut data = Pieces::new();
            for &dword in &dwords[chunk.dwords()] {
                data.push(self.dag.lshr(dword, chunk.shift()));
            }
            let transfer = Transfer { start: chunk.start, result: None, data: Some(self.dag.tuple(&data)) };
            self.add_buffer_inst(chunk.opcode(AccessKind::Store), buffer, transfer);
        }
    }

    /// Loads whole dwords at a uniform offset.
    fn scalar_buffer_load(&mut self, buffer: BufferRef, ty: Type) -> Pieces {
        let target = self.dag.target;
        let immediates = target.processor.offset_range(Format::Smem);
        let mut dwords = Pieces::new();
        for Chunk { start, bytes } in Chunk::cover(ty, &[64, 32, 16, 8, 4]) {
            let mut modifiers = self.cache_modifiers(buffer.access.policy, Opcode::s_buffer_load_dword);
            let offset = self.dag.add_const(buffer.offset, start);
            let offset = match self.dag.as_const(offset).map(|constant| constant as i32) {
                Some(constant) if constant % 4 == 0 && immediates.contains(&constant) => {
                    modifiers.offset = constant;
                    Operand::Off
                }
                _ => offset.into(),
            };

            let size = MemoryAccess::new(AccessKind::Load, bytes as u8);
            let opcode = SCALAR_LOADS.into_iter().find(|opcode| opcode.info().access == Some(size));
            let loaded = self.dag.temporary(Shape::Dwords(bytes as u8 / 4), Unit::Scalar);
            let sources = [buffer.descriptor.into(), offset];
            let load = self.dag.inst(opcode.expect("every width has a load"), &[loaded.into()], &sources);
            // A load that is replayed after a page fault needs its sources again.
            self.dag.add_inst(Inst { modifiers, effect: effect(buffer.access), early_clobber: target.xnack, ..load });
            dwords.extend(self.dag.parts(loaded));
        }
        self.unpack_bits(&dwords, ty)
    }

    fn converting_load(&mut self, buffer: BufferRef, ty: Type) -> Result<Pieces> {
        let opcode = self.converting_opcode(buffer.access.action, ty)?;
        let loaded = self.dag.temporary(Shape::Dwords(opcode.info().operands[0].width), Unit::Vector);
        self.add_buffer_inst(opcode, buffer, Transfer { result: Some(loaded), ..Transfer::default() });
        let dwords = self.dag.parts(loaded);
        Ok(if self.is_unpacked_d16(ty) { dwords } else { self.unpack_bits(&dwords, ty) })
    }

    fn converting_store(&mut self, buffer: BufferRef, value: Value) -> Result<()> {
        let ty = self.body.ty(value);
        let opcode = self.converting_opcode(buffer.access.action, ty)?;
        let dwords = if self.is_unpacked_d16(ty) {
            self.pieces(value).into_iter().map(|half| self.dag.extend(half, 16, Sign::Unsigned)).collect()
        } else {
            self.bits_of(value)
        };
        let data = self.dag.tuple(&dwords);
        self.add_buffer_inst(opcode, buffer, Transfer { data: Some(data), ..Transfer::default() });
        Ok(())
    }

    /// Whether a conversion has each of a value's 16-bit components in a VGPR of its own.
    fn is_unpacked_d16(&self, ty: Type) -> bool {
        ty.scalar_bits() == 16 && self.dag.target.processor.has_unpacked_d16_format
    }

    /// The opcode is found by its name, such as `tbuffer_load_format_d16_xy`, which spells out all that decides it.
    fn converting_opcode(&self, action: BufferAction, ty: Type) -> Result<Opcode> {
        let Components { count, bits } = Components::of(ty).expect("the verifier checks the type");
        let family = if let Conversion::Stated(_) = action.conversion() { "tbuffer" } else { "buffer" };
        let verb = if let BufferAction::Store(_) = action { "store" } else { "load" };
        let width = if bits == 16 { "d16_" } else { "" };
        let packing = if self.is_unpacked_d16(ty) && count > 1 { "_unpacked" } else { "" };
        let name = format!("{family}_{verb}_format_{width}{}{packing}", &"xyzw"[..count as usize]);
        let opcode = Opcode::with_own_name(&name).filter(|&opcode| self.has(opcode));
        opcode.ok_or_else(|| self.missing_instruction(&name))
    }

    /// The data is the operands in their order, and the old value comes back in the first of those registers.
    fn buffer_atomic(&mut self, inst: Value, buffer: BufferRef, atomic: Option<Atomic>) -> Result<Pieces> {
        let ty = self.body.ty(inst);
        let is_used = self.is_used(inst);
        let Some(atomic) = atomic.filter(|_| matches!(ty.bits(), 32 | 64)) else {
            return Err(Error::plain("an atomic operation on a buffer must be of 32 or 64 bits"));
        };
        let kind = if is_used { AccessKind::AtomicReturn(atomic) } else { AccessKind::Atomic(atomic) };
        let opcode = Chunk { start: 0, bytes: ty.bits() / 8 }.opcode(kind);
        self.require(opcode)?;

        let mut dwords = Pieces::new();
        for &value in &self.body.operands(inst)[BufferAccess::DATA..] {
            dwords.extend(self.bits_of(value));
        }
        let data = self.dag.tuple(&dwords);
        let result = is_used.then(|| self.dag.temporary(Shape::Dwords(dwords.len() as u8), Unit::Vector));
        self.add_buffer_inst(opcode, buffer, Transfer { start: 0, result, data: Some(data) });

        let Some(old) = result else { return Ok(Pieces::new()) };
        let old = self.dag.parts(old);
        Ok(self.unpack_bits(&old[..ty.bits() as usize / 32], ty))
    }

    fn is_used(&mut self, value: Value) -> bool {
        let body = self.body;
        let find_all = || {
            let mut used = EntitySet::new();
            used.extend(body.insts().flat_map(|inst| body.operands(inst)).copied());
            used
        };
        self.used_values.get_or_insert_with(find_all).contains(value)
    }

    fn add_buffer_inst(&mut self, opcode: Opcode, buffer: BufferRef, transfer: Transfer) {
        let mut modifiers = self.cache_modifiers(buffer.access.policy, opcode);
        if let Conversion::Stated(format) = buffer.access.action.conversion() {
            modifiers.buffer_format = format;
        }

        let mut address = Pieces::new();
        if buffer.access.indexing == Indexing::Structured {
            modifiers.idxen = true;
            address.push(buffer.index);
        }
        let mut offset = self.dag.add_const(buffer.offset, transfer.start);
        // The immediate of a load to LDS would add to the address in LDS too.
        if !opcode.info().has(Flags::LDS_DMA) {
            (offset, modifiers.offset) = self.split_buffer_offset(offset);
        }
        if self.dag.as_const(offset) != Some(0) {
            modifiers.offen = true;
            address.push(offset);
        }
        let address = if address.is_empty() { Operand::Off } else { self.dag.tuple(&address).into() };

        let may_be_inline =
            self.dag.target.processor.has_inline_buffer_offset || self.dag.is_zero(buffer.scalar_offset);
        let source = |role| match role {
            Role::Addr => address,
            Role::Base => buffer.descriptor.into(),
            Role::Offset if may_be_inline => buffer.scalar_offset.into(),
            Role::Offset => Operand::InBank(buffer.scalar_offset, Bank::Scalar),
            _ => transfer.data.expect("the access has data").into(),
        };
        let sources: SmallVec<[Operand; 4]> = opcode.info().sources().iter().map(|row| source(row.role)).collect();
        let inst = self.dag.inst(opcode, transfer.result.map(Operand::from).as_slice(), &sources);
        self.dag.add_inst(Inst { modifiers, effect: effect(buffer.access), ..inst });
    }

    /// An offset as the part for a VGPR and the immediate. The scalar offset takes none of it, since the range check
    /// leaves that out.
    fn split_buffer_offset(&mut self, offset: Node) -> (Node, i32) {
        let processor = self.dag.target.processor;
        let (variable, constant) = match self.dag.as_const(offset) {
            Some(constant) => (self.dag.int(0), i64::from(constant as i32)),
            None => self.dag.split_offset(offset),
        };
        let near = constant as i32 & processor.offset_range(Format::Mubuf).end();
        let far = self.dag.add_const(variable, (constant as i32 - near) as u32);
        // Some processors check the range of the VGPR before they add the immediate.
        let is_safe = !processor.scratch_range_checked || self.dag.known(far).is_non_negative();
        if constant >= 0 && is_safe { (far, near) } else { (offset, 0) }
    }

    pub(super) fn cache_modifiers(&self, policy: CachePolicy, opcode: Opcode) -> Modifiers {
        let mut modifiers = Modifiers::NONE;
        CacheBits::new(&mut modifiers, opcode, self.dag.target).follow_policy(policy);
        modifiers
    }
}

/// What the scheduler must know of an access.
fn effect(access: BufferAccess) -> Effect {
    match access.effects() {
        Effects::READS => Effect::Load(Place::ANY_GLOBAL),
        Effects::WRITES => Effect::Store(Place::ANY_GLOBAL),
        _ => Effect::Ordered,
    }
}
