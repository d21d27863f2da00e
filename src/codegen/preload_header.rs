//! The code with which a kernel loads its preloaded arguments itself.
//!
//! Firmware that preloads arguments starts a kernel 256 bytes past its entry. Older firmware starts at the entry, so
//! those bytes must do the same job.

use crate::abi::{Inputs, Startup};
use crate::isa::{Code, Inst, Modifiers, Opcode, Operand, Processor, Waitcnt};

const HEADER_BYTES: u32 = 256;

/// The code must be final, since the header's size is fixed. Branches count from their own place, so none changes.
pub fn prepend_preload_header(code: &mut Code, startup: Startup, processor: &Processor) {
    if startup.preloaded_dwords == 0 {
        return;
    }
    let segment = startup.reg(Inputs::KERNARG).into();
    let mut header = Vec::new();
    for (dword, sgpr) in (0..).map_while(|dword| Some((dword, startup.preloaded(dword)?))) {
        let modifiers = Modifiers { offset: 4 * dword as i32, ..Modifiers::NONE };
        header.push(Inst::with_modifiers(Opcode::s_load_dword, &[sgpr.into(), segment, Operand::Off], modifiers));
    }
    header.extend(Waitcnt::ALL.instructions(processor));

    let nop = Inst::new(Opcode::s_nop, &[Operand::Const(0)]);
    let bytes: u32 = header.iter().map(|inst| inst.size(processor)).sum();
    header.extend(std::iter::repeat_n(nop, ((HEADER_BYTES - bytes) / nop.size(processor)) as usize));
    let label = code.new_label();
    code.blocks.insert(0, crate::isa::Block { label, insts: header });
}
