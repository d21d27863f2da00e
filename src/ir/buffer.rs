//! The one operation that stands for all of LLVM's buffer intrinsics, [`Op::Buffer`](super::Op::Buffer).
//!
//! A buffer access reaches `base + index * stride + offset + scalar offset`, where a descriptor gives the base and the
//! stride. It also gives a size, past which the hardware loads zeros and drops stores.
//!
//! The operands are `[descriptor, index, offset, scalar offset, data…]`, whatever the action. The descriptor is a
//! `<4 x i32>`. [`BufferAccess::parameters`] gives the order in which LLVM has them.

use super::{AddrSpace, Effects, RmwOp, Type};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BufferAccess {
    pub action: BufferAction,
    pub indexing: Indexing,
    pub policy: CachePolicy,
}

/// What an access does. A list in brackets names its data operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BufferAction {
    Load(Conversion),
    /// A load that is neither deleted nor moved, so that it sees what other waves store.
    AtomicLoad,
    /// A load that may go through the scalar cache. Its scalar offset is 0.
    ScalarLoad,
    /// `[LDS address]`: loads this many bytes, and writes them as a dword to `address + 4 * lane`.
    LoadToLds(u8),
    /// `[value]`
    Store(Conversion),
    /// `[value]`
    Atomic(RmwOp),
    /// `[new, expected]`, giving the old value.
    CompareAndSwap,
}

/// How the hardware converts between an element in memory and up to four components in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Conversion {
    /// The bytes move as they are.
    None,
    ByDescriptor,
    /// By this data format, in bits 3:0, and number format, in bits 6:4.
    Stated(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Indexing {
    /// The index is the constant 0.
    Raw,
    /// The instruction has an index, which changes how the hardware checks the range, even if it is 0.
    Structured,
}

bitflags::bitflags! {
    /// The bits of an intrinsic's last argument. The low five are the hardware's, and RDNA 4 reads them as a temporal
    /// hint and a scope.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct CachePolicy: u32 {
        const GLC = 1;
        const SLC = 2;
        const DLC = 4;
        /// Elsewhere than on RDNA 4, it only says that the descriptor swizzles.
        const SWIZZLED = 8;
        const SC1 = 16;
        // LLVM has none of the next three. They keep what an access through a buffer pointer asked for.
        const AGENT_COHERENT = 1 << 28;
        const SYSTEM_COHERENT = 1 << 29;
        const NONTEMPORAL = 1 << 30;
        const VOLATILE = 1 << 31;
    }
}

/// A parameter of a buffer intrinsic.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BufferParam {
    /// The operand at this position.
    Operand(usize),

    // The others are constants.
    /// That of [`Conversion::Stated`].
    Format,
    /// That of [`BufferAction::LoadToLds`].
    Bytes,
    /// It adds to the offset, and to an LDS address.
    ImmediateOffset,
    Policy,

    // Only the legacy intrinsics have these parts of the format and of the policy.
    DataFormat,
    NumberFormat,
    PolicyBit(CachePolicy),
}

/// The atomic operations, by the last word of their intrinsics' names.
pub(super) const BUFFER_ATOMICS: [(&str, RmwOp); 15] = [
    ("swap", RmwOp::Xchg),
    ("add", RmwOp::Add),
    ("fadd", RmwOp::FAdd),
    ("sub", RmwOp::Sub),
    ("smin", RmwOp::Min),
    ("umin", RmwOp::UMin),
    ("fmin", RmwOp::FMin),
    ("smax", RmwOp::Max),
    ("umax", RmwOp::UMax),
    ("fmax", RmwOp::FMax),
    ("and", RmwOp::And),
    ("or", RmwOp::Or),
    ("xor", RmwOp::Xor),
    ("inc", RmwOp::UIncWrap),
    ("dec", RmwOp::UDecWrap),
];

impl BufferAccess {
    // The positions of the operands.
    pub const DESCRIPTOR: usize = 0;
    pub const INDEX: usize = 1;
    pub const OFFSET: usize = 2;
    pub const SCALAR_OFFSET: usize = 3;
    pub const DATA: usize = 4;

    pub const DESCRIPTOR_TYPE: Type = Type::vector(Type::I32, 4);

    pub fn effects(self) -> Effects {
        match self.action {
            _ if self.policy.contains(CachePolicy::VOLATILE) => Effects::MEMORY,
            BufferAction::Load(_) | BufferAction::ScalarLoad => Effects::READS,
            BufferAction::Store(_) => Effects::WRITES,
            _ => Effects::MEMORY,
        }
    }

    /// The intrinsic's name, with neither `llvm.` nor type suffixes.
    pub(super) fn name(self) -> String {
        let family = match self.indexing {
            Indexing::Raw => "amdgcn.raw",
            Indexing::Structured => "amdgcn.struct",
        };
        let converting = |verb: &str, conversion| match conversion {
            Conversion::None => format!("{family}.buffer.{verb}"),
            Conversion::ByDescriptor => format!("{family}.buffer.{verb}.format"),
            Conversion::Stated(_) => format!("{family}.tbuffer.{verb}"),
        };
        match self.action {
            BufferAction::Load(conversion) => converting("load", conversion),
            BufferAction::Store(conversion) => converting("store", conversion),
            BufferAction::AtomicLoad => format!("{family}.atomic.buffer.load"),
            BufferAction::ScalarLoad => "amdgcn.s.buffer.load".to_owned(),
            BufferAction::LoadToLds(_) => format!("{family}.buffer.load.lds"),
            BufferAction::CompareAndSwap => format!("{family}.buffer.atomic.cmpswap"),
            BufferAction::Atomic(op) => {
                let word =
                    BUFFER_ATOMICS.iter().find(|&&(_, listed)| listed == op).map_or(op.name(), |&(word, _)| word);
                format!("{family}.buffer.atomic.{word}")
            }
        }
    }

    /// The intrinsic's parameters, in order.
    pub(super) fn parameters(self) -> SmallVec<[BufferParam; 8]> {
        use BufferParam::*;
        let mut params = SmallVec::new();
        match self.action {
            BufferAction::ScalarLoad => {
                return [Operand(Self::DESCRIPTOR), Operand(Self::OFFSET), Policy].into_iter().collect();
            }
            BufferAction::LoadToLds(_) => params.extend([Operand(Self::DESCRIPTOR), Operand(Self::DATA), Bytes]),
            action => params.extend(action.data_positions().chain([Self::DESCRIPTOR]).map(Operand)),
        }
        if self.indexing == Indexing::Structured {
            params.push(Operand(Self::INDEX));
        }
        params.extend([Operand(Self::OFFSET), Operand(Self::SCALAR_OFFSET)]);
        match self.action {
            BufferAction::LoadToLds(_) => params.push(ImmediateOffset),
            action if matches!(action.conversion(), Conversion::Stated(_)) => params.push(Format),
            _ => {}
        }
        params.push(Policy);
        params
    }

    /// Whether the operands and the result have types that the action takes.
    pub(super) fn admits(self, operands: &[Type], result: Type) -> bool {
        let &[Self::DESCRIPTOR_TYPE, Type::I32, Type::I32, Type::I32, ref data @ ..] = operands else { return false };
        match (self.action, data) {
            (BufferAction::Load(conversion), []) => conversion.admits(result),
            (BufferAction::AtomicLoad | BufferAction::ScalarLoad, []) => Conversion::None.admits(result),
            (BufferAction::LoadToLds(_), [Type::Ptr(AddrSpace::Local)]) => result == Type::Void,
            (BufferAction::Store(conversion), &[value]) => conversion.admits(value) && result == Type::Void,
            (BufferAction::Atomic(op), &[value]) => {
                let suits_op = op == RmwOp::Xchg || value.is_scalar() && value.is_float() == op.is_float();
                suits_op && value == result && Conversion::None.admits(value)
            }
            (BufferAction::CompareAndSwap, &[new, expected]) => {
                new == result && expected == result && Conversion::None.admits(result)
            }
            _ => false,
        }
    }
}

impl BufferAction {
    pub fn conversion(self) -> Conversion {
        match self {
            BufferAction::Load(conversion) | BufferAction::Store(conversion) => conversion,
            _ => Conversion::None,
        }
    }

    /// The positions of the data operands.
    pub fn data_positions(self) -> std::ops::Range<usize> {
        let count = match self {
            BufferAction::Load(_) | BufferAction::AtomicLoad | BufferAction::ScalarLoad => 0,
            BufferAction::LoadToLds(_) | BufferAction::Store(_) | BufferAction::Atomic(_) => 1,
            BufferAction::CompareAndSwap => 2,
        };
        BufferAccess::DATA..BufferAccess::DATA + count
    }
}

impl Conversion {
    fn admits(self, ty: Type) -> bool {
        match self {
            Conversion::None => ty.bits() > 0 && ty.bits().is_multiple_of(8),
            _ => Components::of(ty).is_some(),
        }
    }
}

/// A value as the components that a conversion gives or takes.
#[derive(Clone, Copy)]
pub struct Components {
    pub count: u32,
    /// Those of each: 16 or 32.
    pub bits: u32,
}

impl Components {
    /// `None` if no conversion has a value of this type.
    pub fn of(ty: Type) -> Option<Components> {
        let bits = if ty.scalar_bits() == 16 { 16 } else { 32 };
        let count = ty.bits() / bits;
        (ty.scalar_bits().is_multiple_of(bits) && (1..=4).contains(&count)).then_some(Components { count, bits })
    }
}
