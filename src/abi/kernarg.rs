//! The layout of a kernel's argument segment.

use crate::ir::{Align, Function, ParamAttrs, Types};
use crate::target::{CodeObjectVersion, FunctionTarget, Os};

/// With no OS, the group counts, global sizes and local sizes come before the arguments.
const GRID_BYTES: u64 = 36;

#[derive(Clone, Copy, Debug)]
pub struct KernelArg {
    pub offset: u64,
    pub size: u64,
}

#[derive(Clone, Debug)]
pub struct KernelArgs {
    /// One for each parameter.
    pub args: Vec<KernelArg>,
    /// Where the hidden arguments start.
    pub hidden_offset: u64,
    /// 0 if the kernel reads none.
    pub hidden_size: u64,
    pub size: u64,
    pub align: Align,
}

impl KernelArgs {
    pub fn new(kernel: &Function, types: &Types, target: &FunctionTarget, reads_hidden: bool) -> KernelArgs {
        let shift = if target.os == Os::None { GRID_BYTES } else { 0 };
        let (mut end, mut align) = (0, Align::of(4));
        let mut args = Vec::with_capacity(kernel.params.len());
        for param in &kernel.params {
            let by_reference = param.attrs.intersects(ParamAttrs::BYREF | ParamAttrs::BYVAL);
            let ty = if by_reference { param.pointee } else { param.ty };
            let own = param.align.filter(|_| by_reference).unwrap_or(types.align(ty));
            let (offset, size) = (own.round_up(end), types.size(ty));
            args.push(KernelArg { offset: offset + shift, size });
            (end, align) = (offset + size, align.max(own));
        }
        let (hidden_align, usual_size) = match (target.os, target.code_object_version) {
            (Os::AmdHsa, CodeObjectVersion::V4) => (Align::of(8), 56),
            (Os::AmdHsa, _) => (Align::of(8), 256),
            _ => (Align::of(4), 16),
        };
        let hidden_offset = hidden_align.round_up(end) + shift;
        if !reads_hidden {
            return KernelArgs { args, hidden_offset, hidden_size: 0, size: (end + shift).next_multiple_of(4), align };
        }
        let stated = kernel.attribute("amdgpu-implicitarg-num-bytes").and_then(|text| text.parse::<u16>().ok());
        let hidden_size = stated.map_or(usual_size, u64::from);
        let size = (hidden_offset + hidden_size).next_multiple_of(4);
        KernelArgs { args, hidden_offset, hidden_size, size, align: align.max(hidden_align) }
    }
}
