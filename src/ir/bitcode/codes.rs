//! The numbers that the bitcode format gives to blocks, records and operations. They never change.

use crate::ir::{Flags, FloatPredicate, IntPredicate, Op, Type};

use super::{corrupt, unknown};
use crate::diag::Result;

/// The kinds of block.
pub mod block {
    pub const INFO: u32 = 0;
    pub const MODULE: u32 = 8;
    pub const ATTRIBUTE_LISTS: u32 = 9;
    pub const ATTRIBUTE_GROUPS: u32 = 10;
    pub const CONSTANTS: u32 = 11;
    pub const FUNCTION: u32 = 12;
    pub const VALUE_NAMES: u32 = 14;
    pub const METADATA: u32 = 15;
    pub const ATTACHMENTS: u32 = 16;
    pub const TYPES: u32 = 17;
    pub const METADATA_KINDS: u32 = 22;
    pub const STRING_TABLE: u32 = 23;
    pub const SYNC_SCOPES: u32 = 26;
}

/// The records of the module block.
pub mod module {
    pub const VERSION: u64 = 1;
    pub const TRIPLE: u64 = 2;
    pub const DATA_LAYOUT: u64 = 3;
    pub const ASM: u64 = 4;
    pub const SECTION: u64 = 5;
    pub const VARIABLE: u64 = 7;
    pub const FUNCTION: u64 = 8;
    pub const COMDAT: u64 = 12;
    pub const ALIAS: u64 = 14;
    pub const SOURCE_FILENAME: u64 = 16;
    pub const IFUNC: u64 = 18;
}

/// The records of the type table.
pub mod ty {
    pub const COUNT: u64 = 1;
    pub const VOID: u64 = 2;
    pub const FLOAT: u64 = 3;
    pub const DOUBLE: u64 = 4;
    pub const LABEL: u64 = 5;
    pub const OPAQUE_STRUCT: u64 = 6;
    pub const INTEGER: u64 = 7;
    pub const TYPED_POINTER: u64 = 8;
    pub const HALF: u64 = 10;
    pub const ARRAY: u64 = 11;
    pub const VECTOR: u64 = 12;
    pub const X86_FP80: u64 = 13;
    pub const FP128: u64 = 14;
    pub const PPC_FP128: u64 = 15;
    pub const METADATA: u64 = 16;
    pub const X86_MMX: u64 = 17;
    pub const STRUCT: u64 = 18;
    pub const STRUCT_NAME: u64 = 19;
    pub const NAMED_STRUCT: u64 = 20;
    pub const FUNCTION: u64 = 21;
    pub const TOKEN: u64 = 22;
    pub const BFLOAT: u64 = 23;
    pub const X86_AMX: u64 = 24;
    pub const POINTER: u64 = 25;
    pub const TARGET: u64 = 26;
}

/// The records of a block of constants.
pub mod constant {
    pub const SET_TYPE: u64 = 1;
    pub const NULL: u64 = 2;
    pub const UNDEF: u64 = 3;
    pub const INTEGER: u64 = 4;
    pub const WIDE_INTEGER: u64 = 5;
    pub const FLOAT: u64 = 6;
    pub const AGGREGATE: u64 = 7;
    pub const STRING: u64 = 8;
    pub const C_STRING: u64 = 9;
    pub const BINARY: u64 = 10;
    pub const CAST: u64 = 11;
    pub const OLD_GEP: u64 = 12;
    pub const SELECT: u64 = 13;
    pub const EXTRACT_ELEMENT: u64 = 14;
    pub const INSERT_ELEMENT: u64 = 15;
    pub const SHUFFLE: u64 = 16;
    pub const COMPARE: u64 = 17;
    pub const RESIZING_SHUFFLE: u64 = 19;
    pub const OLD_INBOUNDS_GEP: u64 = 20;
    pub const BLOCK_ADDRESS: u64 = 21;
    pub const DATA: u64 = 22;
    pub const OLDER_ASM: u64 = 23;
    pub const OLD_INRANGE_GEP: u64 = 24;
    pub const UNARY: u64 = 25;
    pub const POISON: u64 = 26;
    pub const LOCAL_EQUIVALENT: u64 = 27;
    pub const OLD_ASM: u64 = 28;
    pub const NO_CFI: u64 = 29;
    pub const ASM: u64 = 30;
    pub const INRANGE_GEP: u64 = 31;
    pub const GEP: u64 = 32;
}

/// The records of a block of metadata. All others are nodes of debug information that gcnc has no use for.
pub mod metadata {
    pub const OLD_STRING: u64 = 1;
    pub const VALUE: u64 = 2;
    pub const NODE: u64 = 3;
    pub const NAME: u64 = 4;
    pub const DISTINCT_NODE: u64 = 5;
    pub const KIND: u64 = 6;
    pub const LOCATION: u64 = 7;
    pub const NAMED_NODE: u64 = 10;
    pub const ATTACHMENT: u64 = 11;
    pub const FILE: u64 = 16;
    pub const SUBPROGRAM: u64 = 21;
    pub const LEXICAL_BLOCK: u64 = 22;
    pub const LEXICAL_BLOCK_FILE: u64 = 23;
    pub const STRINGS: u64 = 35;
    pub const DECLARATION_ATTACHMENT: u64 = 36;
    pub const INDEX_OFFSET: u64 = 38;
    pub const INDEX: u64 = 39;
}

/// The records of a function block.
pub mod inst {
    pub const BLOCK_COUNT: u64 = 1;
    pub const BINARY: u64 = 2;
    pub const CAST: u64 = 3;
    pub const EXTRACT_ELEMENT: u64 = 6;
    pub const INSERT_ELEMENT: u64 = 7;
    pub const SHUFFLE: u64 = 8;
    pub const RET: u64 = 10;
    pub const BR: u64 = 11;
    pub const SWITCH: u64 = 12;
    pub const INVOKE: u64 = 13;
    pub const UNREACHABLE: u64 = 15;
    pub const PHI: u64 = 16;
    pub const ALLOCA: u64 = 19;
    pub const LOAD: u64 = 20;
    pub const VA_ARG: u64 = 23;
    pub const EXTRACT_VALUE: u64 = 26;
    pub const INSERT_VALUE: u64 = 27;
    pub const COMPARE: u64 = 28;
    pub const SELECT: u64 = 29;
    pub const INDIRECT_BR: u64 = 31;
    pub const SAME_DEBUG_LOCATION: u64 = 33;
    pub const CALL: u64 = 34;
    pub const DEBUG_LOCATION: u64 = 35;
    pub const FENCE: u64 = 36;
    pub const OLD_ATOMIC_RMW: u64 = 38;
    pub const RESUME: u64 = 39;
    pub const ATOMIC_LOAD: u64 = 41;
    pub const GEP: u64 = 43;
    pub const STORE: u64 = 44;
    pub const ATOMIC_STORE: u64 = 45;
    pub const CMPXCHG: u64 = 46;
    pub const LANDING_PAD: u64 = 47;
    pub const CATCH_SWITCH: u64 = 52;
    pub const OPERAND_BUNDLE: u64 = 55;
    pub const UNARY: u64 = 56;
    pub const CALL_BR: u64 = 57;
    pub const FREEZE: u64 = 58;
    pub const ATOMIC_RMW: u64 = 59;
    pub const BLOCK_ADDRESS_USERS: u64 = 60;
    pub const FIRST_DEBUG_RECORD: u64 = 61;
    pub const LAST_DEBUG_RECORD: u64 = 66;
}

/// The item that a number stands for.
pub fn listed<T: Copy>(items: &[T], number: u64, subject: &str) -> Result<T> {
    items.get(number as usize).copied().ok_or_else(|| unknown(subject, number))
}

pub fn cast(number: u64) -> Result<Op> {
    use Op::*;
    // The last is `ptrtoaddr`.
    #[rustfmt::skip]
    const CASTS: [Op; 14] = [
        Trunc, ZExt, SExt, FpToUi, FpToSi, UiToFp, SiToFp, FpTrunc, FpExt, PtrToInt, IntToPtr, Bitcast, AddrSpaceCast,
        PtrToInt,
    ];
    listed(&CASTS, number, "a cast")
}

/// A float operation shares its number with the signed integer one.
pub fn binary(number: u64, ty: Type) -> Result<Op> {
    use Op::*;
    let op = listed(&[Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor], number, "an operation")?;
    Ok(match op {
        _ if !ty.is_float() => op,
        Add => FAdd,
        Sub => FSub,
        Mul => FMul,
        SDiv => FDiv,
        SRem => FRem,
        _ => return Err(corrupt("an integer operation has float operands")),
    })
}

pub fn comparison(predicate: u64) -> Result<Op> {
    const FIRST_INT_PREDICATE: u64 = 32;
    match predicate.checked_sub(FIRST_INT_PREDICATE) {
        Some(number) => listed(&IntPredicate::ALL, number, "a comparison").map(Op::ICmp),
        None => listed(&FloatPredicate::ALL, predicate, "a comparison").map(Op::FCmp),
    }
}

/// The flags of an operation. What each bit means depends on the operation.
pub fn flags(op: Op, bits: u64) -> Flags {
    let meanings: &[Flags] = match op {
        _ if bits == 0 => &[],
        Op::Add | Op::Sub | Op::Mul | Op::Shl | Op::Trunc => &[Flags::NUW, Flags::NSW],
        Op::UDiv | Op::SDiv | Op::LShr | Op::AShr => &[Flags::EXACT],
        Op::Or => &[Flags::DISJOINT],
        Op::ZExt | Op::UiToFp => &[Flags::NNEG],
        Op::ICmp(_) => &[Flags::SAMESIGN],
        // `inbounds` implies `nusw`, which the text then leaves out.
        Op::Gep(_) if bits & 1 == 1 => &[Flags::INBOUNDS, Flags::empty(), Flags::NUW],
        Op::Gep(_) => &[Flags::INBOUNDS, Flags::NSW, Flags::NUW],
        Op::FNeg | Op::FCmp(_) | Op::FpTrunc | Op::FpExt | Op::Select | Op::Phi => FAST_MATH,
        _ if op.is_float_binary() => FAST_MATH,
        _ => &[],
    };
    chosen(meanings, bits)
}

/// Bit 0 is the old flag that stood for all the others.
const FAST_MATH: &[Flags] =
    &[Flags::FAST, Flags::NNAN, Flags::NINF, Flags::NSZ, Flags::ARCP, Flags::CONTRACT, Flags::AFN, Flags::REASSOC];

pub fn fast_math_flags(bits: u64) -> Flags {
    chosen(FAST_MATH, bits)
}

fn chosen(meanings: &[Flags], bits: u64) -> Flags {
    (0..).zip(meanings).filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, &flag)| flag).collect()
}
