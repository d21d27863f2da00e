//! LLVM's calling convention for AMDGPU functions: where each dword of the arguments and results goes.
//!
//! Arguments fill v0 to v30 and then the stack. Those marked `inreg` take s16 to s29 first, and before those s0
//! to s3 where no scratch descriptor is in them. A result comes back in v0
//! to v31, or in memory if it is larger. [`Inputs::PASSED`](super::Inputs) lists what a callee receives besides.

use std::iter::Chain;
use std::ops::Range;

use crate::ir::{Align, Param, ParamAttrs, Type, Types};
use crate::isa::{Processor, Reg};

pub const STACK_POINTER: Reg = Reg::sgpr(32, 1);
pub const FRAME_POINTER: Reg = Reg::sgpr(33, 1);
pub const RETURN_ADDRESS: Reg = Reg::sgpr(30, 2);
/// A lane's stack is aligned to this many bytes.
pub const STACK_ALIGN: u64 = 16;

const ARGUMENT_VGPRS: u16 = 31;
const RESULT_VGPRS: u64 = 32;
const INREG_SGPRS: Range<u16> = 16..30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgLocation {
    Reg(Reg),
    /// Bytes from the stack pointer at the call.
    Stack(u32),
}

/// Whether two elements of a vector of this type share a dword.
pub fn is_packed(ty: Type, processor: &Processor) -> bool {
    ty.is_vector() && ty.scalar_bits() == 16 && processor.has_16_bit_insts
}

/// The dwords in which a value is passed.
pub fn dwords(ty: Type, types: &Types, processor: &Processor) -> u64 {
    match ty {
        Type::Aggregate(_) => types.members(ty).map(|(member, _)| dwords(member, types, processor)).sum(),
        _ if is_packed(ty, processor) => ty.lanes().div_ceil(2).into(),
        _ => u64::from(ty.lanes() * ty.scalar_bits().div_ceil(32)),
    }
}

/// Hands out the locations of a call's arguments, in order.
pub struct ArgAssigner {
    free_vgprs: Range<u16>,
    free_sgprs: Chain<Range<u16>, Range<u16>>,
    /// The bytes of stack taken so far.
    pub stack: u32,
    /// Whether the result is too large for its registers. A private pointer to it is then passed first, in v0.
    pub result_in_memory: bool,
}

impl ArgAssigner {
    pub fn new(result: Type, types: &Types, processor: &Processor) -> ArgAssigner {
        let result_in_memory = dwords(result, types, processor) > RESULT_VGPRS;
        let first_vgpr = if result_in_memory { 1 } else { 0 };
        let low_sgprs = if processor.has_architected_flat_scratch { 0..4 } else { 0..0 };
        let free_sgprs = low_sgprs.chain(INREG_SGPRS);
        ArgAssigner { free_vgprs: first_vgpr..ARGUMENT_VGPRS, free_sgprs, stack: 0, result_in_memory }
    }

    /// The location of the next dword of a parameter.
    pub fn dword(&mut self, param: &Param) -> ArgLocation {
        if param.attrs.contains(ParamAttrs::INREG)
            && let Some(index) = self.free_sgprs.next()
        {
            return ArgLocation::Reg(Reg::sgpr(index, 1));
        }
        match self.free_vgprs.next() {
            Some(index) => ArgLocation::Reg(Reg::vgpr(index, 1)),
            None => ArgLocation::Stack(self.bytes(4, Align::ONE)),
        }
    }

    /// Takes room on the stack, as for a `byval` parameter, and returns its offset.
    pub fn bytes(&mut self, size: u32, align: Align) -> u32 {
        let offset = align.round_up(self.stack.into()) as u32;
        self.stack = offset.saturating_add(size.next_multiple_of(4));
        offset
    }
}
