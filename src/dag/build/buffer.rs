//! The intrinsics that load and store through a buffer descriptor. Their accesses keep their order, and never merge.

use smallvec::{SmallVec, smallvec};

use super::Builder;
use crate::dag::inst::Operand;
use crate::dag::node::{Node, Pieces, Shape, Unit};
use crate::diag::{Error, Result};
use crate::ir::{AddrSpace, Sign, Type, Value};
use crate::isa::{AccessKind, Format, MemoryAccess, Modifiers, Opcode};
use crate::mir::{Effect, Inst};

bitflags::bitflags! {
    /// A buffer intrinsic's last argument.
    #[derive(Clone, Copy)]
    struct CachePolicy: u64 {
        const GLC = 1;
        const SLC = 2;
        const VOLATILE = 1 << 31;
    }
}

/// The arguments that a buffer load and a buffer store share. A waterfall loop has made the descriptor and the scalar
/// offset uniform.
#[derive(Clone, Copy)]
struct BufferArgs {
    descriptor: Node,
    offset: Node,
    scalar_offset: Node,
    policy: CachePolicy,
}

/// The bytes of a value that one instruction moves.
#[derive(Clone, Copy)]
struct Chunk {
    start: u32,
    bytes: u32,
}

impl Chunk {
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
    pub(super) fn buffer_load(&mut self, inst: Value) -> Result<Pieces> {
        let ty = self.body.ty(inst);
        let args = self.buffer_args(inst, 0);
        let chunks = self.buffer_chunks(ty)?;

        let mut dwords: Pieces = smallvec![self.dag.int(0); ty.bits().div_ceil(32) as usize];
        for chunk in chunks {
            let (address, mut modifiers) = self.buffer_address(args, chunk);
            modifiers.glc |= args.policy.contains(CachePolicy::VOLATILE);
            let data = self.dag.temporary(Shape::Dwords(chunk.dwords().len() as u8), Unit::Vector);
            let load = self.dag.inst(chunk.opcode(AccessKind::Load), &[data.into()], &address);
            self.dag.add_inst(Inst { modifiers, effect: Effect::Ordered, ..load });

            for (dword, part) in dwords[chunk.dwords()].iter_mut().zip(self.dag.parts(data)) {
                let part = self.dag.extend(part, 8 * chunk.bytes, Sign::Unsigned);
                let part = self.dag.shl(part, chunk.shift());
                *dword = self.dag.or(*dword, part);
            }
        }
        self.finish_buffer_access(args);
        Ok(self.unpack_bits(&dwords, ty))
    }

    pub(super) fn buffer_store(&mut self, inst: Value) -> Result<()> {
        let value = self.body.operand(inst, 0);
        let args = self.buffer_args(inst, 1);
        let chunks = self.buffer_chunks(self.body.ty(value))?;

        let dwords = self.bits_of(value);
        for chunk in chunks {
            let ([offset, descriptor, scalar_offset], modifiers) = self.buffer_address(args, chunk);
            let mut data = Pieces::new();
            for &dword in &dwords[chunk.dwords()] {
                data.push(self.dag.lshr(dword, chunk.shift()));
            }
            let sources = [self.dag.tuple(&data).into(), offset, descriptor, scalar_offset];
            let store = self.dag.inst(chunk.opcode(AccessKind::Store), &[], &sources);
            self.dag.add_inst(Inst { modifiers, effect: Effect::Ordered, ..store });
        }
        self.finish_buffer_access(args);
        Ok(())
    }

    /// Reads the arguments that start at the operand `first`.
    fn buffer_args(&mut self, inst: Value, first: usize) -> BufferArgs {
        BufferArgs {
            descriptor: self.node(self.body.operand(inst, first)),
            offset: self.node(self.body.operand(inst, first + 1)),
            scalar_offset: self.node(self.body.operand(inst, first + 2)),
            policy: CachePolicy::from_bits_truncate(self.immediate(inst, first + 3)),
        }
    }

    /// Covers a value with the widest accesses that the processor has.
    fn buffer_chunks(&self, ty: Type) -> Result<SmallVec<[Chunk; 2]>> {
        let size = self.types.store_size(ty) as u32;
        if ty.is_aggregate() || ty.bits() != 8 * size {
            return Err(Error::plain("a buffer access must be of whole bytes of a scalar or a vector"));
        }
        let widths: &[u32] =
            if self.dag.target.processor.has_dwordx3 { &[16, 12, 8, 4, 2, 1] } else { &[16, 8, 4, 2, 1] };

        let mut chunks = SmallVec::new();
        let mut start = 0;
        while let Some(&bytes) = widths.iter().find(|&&bytes| bytes <= size - start) {
            chunks.push(Chunk { start, bytes });
            start += bytes;
        }
        Ok(chunks)
    }

    /// The address operands of a chunk, in the order of a MUBUF row, and its modifiers.
    fn buffer_address(&mut self, args: BufferArgs, chunk: Chunk) -> ([Operand; 3], Modifiers) {
        let mut modifiers = Modifiers::NONE;
        modifiers.glc = args.policy.contains(CachePolicy::GLC);
        modifiers.slc = args.policy.contains(CachePolicy::SLC);

        let offset = self.dag.add_const(args.offset, chunk.start);
        let immediates = self.dag.target.processor.offset_range(Format::Mubuf);
        let vector = match self.dag.as_const(offset) {
            Some(constant) if immediates.contains(&(constant as i32)) => {
                modifiers.offset = constant as i32;
                Operand::Off
            }
            _ => {
                modifiers.offen = true;
                offset.into()
            }
        };
        ([vector, args.descriptor.into(), args.scalar_offset.into()], modifiers)
    }

    fn finish_buffer_access(&mut self, args: BufferArgs) {
        if args.policy.contains(CachePolicy::VOLATILE) {
            self.complete_volatile(AddrSpace::Global);
        }
        self.versions.write_all();
    }
}
