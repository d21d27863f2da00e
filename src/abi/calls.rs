//! LLVM's calling convention for AMDGPU functions: where each dword of the arguments and results goes.

use crate::ir::{Align, Param, ParamAttrs, Type, Types};
use crate::isa::{Processor, Reg};

pub const STACK_POINTER: Reg = Reg::sgpr(32, 1);
pub const FRAME_POINTER: Reg = Reg::sgpr(33, 1);
pub const RETURN_ADDRESS: Reg = Reg::sgpr(30, 2);
/// A lane's stack is aligned to this many bytes.
pub const STACK_ALIGN: u64 = 16;

const ARGUMENT_VGPRS: u16 = 31;
const RESULT_VGPRS: u64 = 32;
const INREG_SGPRS: std::ops::Range<u16> = 16..30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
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

/// Hands out the places of a call's arguments, in order.
pub struct Places {
    vgprs: u16,
    sgprs: std::ops::Range<u16>,
    /// The bytes of stack taken so far.
    pub stack: u32,
    /// The result does not fit its registers, so a private pointer to it is passed first, in v0.
    pub result_in_memory: bool,
}

impl Places {
    pub fn new(result: Type, types: &Types, processor: &Processor) -> Places {
        let result_in_memory = dwords(result, types, processor) > RESULT_VGPRS;
        Places { vgprs: result_in_memory.into(), sgprs: INREG_SGPRS, stack: 0, result_in_memory }
    }

    /// The place of the next dword of a parameter.
    pub fn dword(&mut self, param: &Param) -> Place {
        if param.attrs.contains(ParamAttrs::INREG)
            && let Some(index) = self.sgprs.next()
        {
            return Place::Reg(Reg::sgpr(index, 1));
        }
        if self.vgprs < ARGUMENT_VGPRS {
            self.vgprs += 1;
            return Place::Reg(Reg::vgpr(self.vgprs - 1, 1));
        }
        Place::Stack(self.bytes(4, Align::ONE))
    }

    /// Room on the stack, for a `byval` parameter.
    pub fn bytes(&mut self, size: u32, align: Align) -> u32 {
        let offset = align.round_up(self.stack.into()) as u32;
        self.stack = offset.saturating_add(size.next_multiple_of(4));
        offset
    }
}
