//! Turns calls of the buffer intrinsics, in all their forms, into [`Op::Buffer`], and builds descriptors.
//!
//! | Name after `llvm.amdgcn.` | Form |
//! |---|---|
//! | `raw.…`, `struct.…` | The descriptor is a `<4 x i32>` |
//! | `raw.ptr.…`, `struct.ptr.…` | It is a `ptr addrspace(8)` |
//! | `buffer.…`, `tbuffer.…` | Legacy, up to LLVM 18: there is always an index, and each cache bit is an argument |

use super::{InstParts, ModuleBuilder};
use crate::diag::Span;
use crate::ir::buffer::{BUFFER_ATOMICS, BufferParam};
use crate::ir::{AddrSpace, BufferAccess, BufferAction, CachePolicy, Conversion, Indexing, Op, Type, Value};
use smallvec::SmallVec;

const DESCRIPTOR_POINTER: Type = Type::Ptr(AddrSpace::Descriptor);
const DESCRIPTOR_BITS: Type = Type::Int(128);

/// What a name says. The constants within an action are placeholders, which the arguments fill in.
#[derive(Clone, Copy)]
pub enum BufferIntrinsic {
    Access(BufferAction, Indexing),
    LegacyAccess(BufferAction),
    MakeDescriptor,
}

impl BufferIntrinsic {
    /// The name has neither `llvm.` nor type suffixes.
    pub fn named(stem: &str) -> Option<BufferIntrinsic> {
        let name = stem.strip_prefix("amdgcn.")?;
        let (indexing, rest) = match name.split_once('.')? {
            ("make", "buffer.rsrc") => return Some(Self::MakeDescriptor),
            ("s", "buffer.load") => return Some(Self::Access(BufferAction::ScalarLoad, Indexing::Raw)),
            ("raw", rest) => (Indexing::Raw, rest),
            ("struct", rest) => (Indexing::Structured, rest),
            _ => return action_named(name).map(Self::LegacyAccess),
        };
        let action = match rest.strip_prefix("ptr.").unwrap_or(rest) {
            "atomic.buffer.load" => BufferAction::AtomicLoad,
            "buffer.load.lds" => BufferAction::LoadToLds(0),
            rest => action_named(rest)?,
        };
        Some(Self::Access(action, indexing))
    }
}

/// The actions that have a legacy form too.
fn action_named(name: &str) -> Option<BufferAction> {
    Some(match name {
        "buffer.load" => BufferAction::Load(Conversion::None),
        "buffer.load.format" => BufferAction::Load(Conversion::ByDescriptor),
        "tbuffer.load" => BufferAction::Load(Conversion::Stated(0)),
        "buffer.store" => BufferAction::Store(Conversion::None),
        "buffer.store.format" => BufferAction::Store(Conversion::ByDescriptor),
        "tbuffer.store" => BufferAction::Store(Conversion::Stated(0)),
        "buffer.atomic.cmpswap" => BufferAction::CompareAndSwap,
        _ => {
            let word = name.strip_prefix("buffer.atomic.")?;
            BufferAction::Atomic(BUFFER_ATOMICS.iter().find(|&&(listed, _)| listed == word)?.1)
        }
    })
}

fn legacy_parameters(action: BufferAction) -> SmallVec<[BufferParam; 8]> {
    use BufferParam::*;
    let address = [BufferAccess::DESCRIPTOR, BufferAccess::INDEX, BufferAccess::OFFSET];
    let mut params: SmallVec<_> = action.data_positions().chain(address).map(Operand).collect();
    if let Conversion::Stated(_) = action.conversion() {
        params.extend([Operand(BufferAccess::SCALAR_OFFSET), ImmediateOffset, DataFormat, NumberFormat]);
    }
    if let BufferAction::Load(_) | BufferAction::Store(_) = action {
        params.push(PolicyBit(CachePolicy::GLC));
    }
    params.push(PolicyBit(CachePolicy::SLC));
    params
}

/// Puts a constant argument into an access. Gives `None` if the argument cannot have that value.
fn apply_constant(access: &mut BufferAccess, param: BufferParam, value: u32) -> Option<()> {
    use BufferAction::{Load, LoadToLds, Store};
    match (param, &mut access.action) {
        (BufferParam::Policy, _) => access.policy = CachePolicy::from_bits_truncate(value),
        (BufferParam::PolicyBit(bit), _) => access.policy.set(bit, value != 0),
        (BufferParam::Bytes, LoadToLds(bytes)) => *bytes = u8::try_from(value).ok()?,
        (_, Load(Conversion::Stated(format)) | Store(Conversion::Stated(format))) => match (param, value) {
            (BufferParam::Format, ..128) | (BufferParam::DataFormat, ..16) => *format |= value as u8,
            (BufferParam::NumberFormat, ..8) => *format |= (value as u8) << 4,
            _ => return None,
        },
        _ => return None,
    }
    Some(())
}

impl ModuleBuilder<'_> {
    /// Puts the operands into the form that the operation takes, and gives that. `None` if they do not fit the name.
    pub(super) fn buffer_call(&mut self, intrinsic: BufferIntrinsic, parts: &mut InstParts, span: Span) -> Option<Op> {
        let policy = CachePolicy::empty();
        let operands = &mut parts.operands;
        match intrinsic {
            BufferIntrinsic::MakeDescriptor => self.make_descriptor(parts, span),
            BufferIntrinsic::Access(action, indexing) => {
                let access = BufferAccess { action, indexing, policy };
                self.sort_arguments(access, &access.parameters(), operands, span).map(Op::Buffer)
            }
            BufferIntrinsic::LegacyAccess(action) => {
                let access = BufferAccess { action, indexing: Indexing::Structured, policy };
                let mut access = self.sort_arguments(access, &legacy_parameters(action), operands, span)?;
                if self.body.int(operands[BufferAccess::INDEX]) == Some(0) {
                    access.indexing = Indexing::Raw;
                }
                Some(Op::Buffer(access))
            }
        }
    }

    /// Replaces a call's arguments with the operands of its access, and moves the constants into the access.
    fn sort_arguments(
        &mut self,
        mut access: BufferAccess,
        params: &[BufferParam],
        arguments: &mut Vec<Value>,
        span: Span,
    ) -> Option<BufferAccess> {
        if arguments.len() != params.len() {
            return None;
        }
        let mut operands = vec![self.body.const_bits(Type::I32, 0); access.action.data_positions().end];
        let mut immediate_offset = None;
        for (&param, &argument) in params.iter().zip(&*arguments) {
            match param {
                BufferParam::Operand(position) => operands[position] = argument,
                BufferParam::ImmediateOffset if self.body.int(argument)? == 0 => {}
                BufferParam::ImmediateOffset => immediate_offset = Some(argument),
                _ => apply_constant(&mut access, param, self.body.int(argument)? as u32)?,
            }
        }

        if let Some(bytes) = immediate_offset {
            let offset = &mut operands[BufferAccess::OFFSET];
            *offset = self.emit(Op::Add, Type::I32, &[*offset, bytes], span);
            if let BufferAction::LoadToLds(_) = access.action {
                let address = &mut operands[BufferAccess::DATA];
                *address = self.emit(Op::Gep(Type::I8), Type::Ptr(AddrSpace::Local), &[*address, bytes], span);
            }
        }
        let descriptor = &mut operands[BufferAccess::DESCRIPTOR];
        if self.body.ty(*descriptor) == DESCRIPTOR_POINTER {
            let bits = self.emit(Op::PtrToInt, DESCRIPTOR_BITS, &[*descriptor], span);
            *descriptor = self.emit(Op::Bitcast, BufferAccess::DESCRIPTOR_TYPE, &[bits], span);
        }
        *arguments = operands;
        Some(access)
    }

    /// Builds a descriptor: 48 bits of address, 16 of stride, and a dword each of size and flags. The last step, which
    /// casts it to the call's type, is left as the call's own operation.
    fn make_descriptor(&mut self, parts: &mut InstParts, span: Span) -> Option<Op> {
        const WORDS: Type = Type::vector(Type::I16, 8);
        const DWORDS: Type = BufferAccess::DESCRIPTOR_TYPE;
        let [base, stride, mut size, flags] = parts.operands[..].try_into().ok()?;
        if self.body.ty(base).bits() != 64 || !parts.stated_type.space()?.has_descriptor() {
            return None;
        }
        let two = self.body.const_bits(Type::I32, 2);
        let three = self.body.const_bits(Type::I32, 3);

        let address = self.emit(Op::PtrToInt, DESCRIPTOR_BITS, &[base], span);
        let address = self.emit(Op::Bitcast, WORDS, &[address], span);
        let with_stride = self.emit(Op::InsertElement, WORDS, &[address, stride, three], span);
        let with_stride = self.emit(Op::Bitcast, DWORDS, &[with_stride], span);
        if self.body.ty(size) != Type::I32 {
            size = self.emit(Op::Trunc, Type::I32, &[size], span);
        }
        let with_size = self.emit(Op::InsertElement, DWORDS, &[with_stride, size, two], span);
        let with_flags = self.emit(Op::InsertElement, DWORDS, &[with_size, flags, three], span);
        let bits = self.emit(Op::Bitcast, DESCRIPTOR_BITS, &[with_flags], span);
        if parts.stated_type == DESCRIPTOR_POINTER {
            parts.operands = vec![bits];
            return Some(Op::IntToPtr);
        }
        parts.operands = vec![self.emit(Op::IntToPtr, DESCRIPTOR_POINTER, &[bits], span)];
        Some(Op::AddrSpaceCast)
    }
}
