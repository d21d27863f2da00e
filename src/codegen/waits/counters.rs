//! Which counters count an instruction, and whether it finishes in order there.
//!
//! | Instruction | GCN and CDNA | RDNA 1 to 3 | RDNA 4 | In order |
//! |---|---|---|---|---|
//! | Vector load, or atomic that returns | vmcnt | vmcnt | loadcnt | Yes |
//! | Vector store, or other atomic | vmcnt | vscnt | storecnt | Yes |
//! | LDS | lgkmcnt | lgkmcnt | dscnt | Yes |
//! | Flat | Both of the above | Both | Both | No |
//! | Scalar memory, or message | lgkmcnt | lgkmcnt | kmcnt | No |

use crate::isa::{Counter, Flags, Format, Inst, Opcode, Processor};

/// The counter of scalar memory accesses and of messages.
pub fn scalar_counter(processor: &Processor) -> Counter {
    if Counter::Km.limit(processor) > 0 { Counter::Km } else { Counter::Lgkm }
}

/// The counter of a vector memory instruction. Most invalidations have none.
pub fn vector_counter(inst: &Inst, processor: &Processor) -> Option<Counter> {
    let info = inst.opcode.info();
    let returns_nothing = match inst.opcode {
        Opcode::global_inv => false,
        Opcode::global_wb | Opcode::global_wbinv | Opcode::buffer_wbl2 => true,
        _ if !info.format.is_vmem() || !info.has(Flags::LOAD | Flags::STORE) => return None,
        _ => info.has(Flags::STORE) && info.defs().is_empty(),
    };
    Some(if returns_nothing && Counter::Store.limit(processor) > 0 { Counter::Store } else { Counter::Vm })
}

/// The counter among whose accesses `inst` finishes in order, if there is one.
pub fn ordering_counter(inst: &Inst, processor: &Processor) -> Option<Counter> {
    match inst.opcode.info().format {
        Format::Flat if !inst.modifiers.no_lds => None,
        Format::Ds if !inst.modifiers.gds => Some(Counter::Lgkm),
        _ => vector_counter(inst, processor),
    }
}

/// Whether a scalar ALU instruction sends a request out of the wave, and counts until that is answered.
pub fn is_message(opcode: Opcode) -> bool {
    use Opcode::*;
    matches!(opcode, s_sendmsg | s_sendmsghalt | s_sendmsg_rtn_b32 | s_sendmsg_rtn_b64)
        || matches!(opcode, s_get_barrier_state | s_barrier_signal_isfirst | s_barrier_leave)
}

/// Whether `inst` may access LDS other than by loading to it. Such loads finish in order among themselves.
pub fn may_access_lds(inst: &Inst) -> bool {
    let info = inst.opcode.info();
    match info.format {
        Format::Ds => info.has(Flags::LOAD) || !info.has(Flags::CROSS_LANE),
        Format::Flat => !inst.modifiers.no_lds,
        _ => info.has(Flags::LDS_DMA) && info.has(Flags::STORE),
    }
}
