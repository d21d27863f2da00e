//! The layout of a kernel's argument segment: its own arguments, each at its alignment, and then the hidden ones.

use super::{HiddenArg, Inputs, Usage};
use crate::ir::{Align, Function, Param, ParamAttrs, Types};
use crate::target::{FunctionTarget, Os};

/// With no OS, the group counts, global sizes and local sizes come before the arguments.
const GRID_BYTES: u64 = 36;
/// The size of the hidden arguments outside amdhsa.
const MESA_HIDDEN_BYTES: u64 = 16;

#[derive(Clone, Copy, Debug)]
pub struct KernelArg {
    pub offset: u64,
    pub size: u64,
}

#[derive(Clone, Debug, Default)]
pub struct KernelArgs {
    /// One for each parameter.
    pub args: Vec<KernelArg>,
    /// How many leading parameters are `inreg`, and so ask to be preloaded into SGPRs.
    pub inreg_count: usize,
    /// Where the hidden arguments start.
    pub hidden_offset: u64,
    /// 0 if the kernel reads none.
    pub hidden_size: u64,
    /// Of the whole segment.
    pub size: u64,
    pub align: Align,
}

impl KernelArgs {
    pub fn of_kernel(kernel: &Function, usage: &Usage, types: &Types, target: &FunctionTarget) -> KernelArgs {
        // Arguments are aligned relative to `start`, although that is itself only a multiple of 4.
        let start = if target.os == Os::None { GRID_BYTES } else { 0 };
        let mut used = 0;
        let mut align = Align::of(4);

        let mut args = Vec::with_capacity(kernel.params.len());
        for param in &kernel.params {
            // The segment holds the pointee of a `byref` or `byval` parameter, not the pointer.
            let (ty, own_align) = if param.attrs.intersects(ParamAttrs::BYREF | ParamAttrs::BYVAL) {
                (param.pointee, param.align.unwrap_or(types.align(param.pointee)))
            } else {
                (param.ty, types.align(param.ty))
            };
            let offset = own_align.round_up(used);
            let size = types.size(ty);
            args.push(KernelArg { offset: start + offset, size });
            used = offset + size;
            align = align.max(own_align);
        }

        let hidden_align = Align::of(if target.os == Os::AmdHsa { 8 } else { 4 });
        let hidden_offset = start + hidden_align.round_up(used);
        let mut hidden_size = 0;
        let mut end = start + used;
        if usage.inputs.contains(Inputs::HIDDEN_ARGS) {
            hidden_size = hidden_bytes(kernel, target);
            end = hidden_offset + hidden_size;
            align = align.max(hidden_align);
        }
        let is_preloadable = |param: &&Param| param.attrs.contains(ParamAttrs::INREG) && !param.is_in_memory();
        let inreg_count = kernel.params.iter().take_while(is_preloadable).count();
        KernelArgs { args, inreg_count, hidden_offset, hidden_size, size: end.next_multiple_of(4), align }
    }
}

fn hidden_bytes(kernel: &Function, target: &FunctionTarget) -> u64 {
    let stated = kernel.attribute("amdgpu-implicitarg-num-bytes").and_then(|text| text.parse::<u16>().ok());
    match stated {
        Some(bytes) => bytes.into(),
        None if target.os == Os::AmdHsa => HiddenArg::segment_bytes(target.code_object_version),
        None => MESA_HIDDEN_BYTES,
    }
}
