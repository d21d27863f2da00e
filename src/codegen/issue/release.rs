//! Hands a kernel's VGPRs back before `s_endpgm`, so that another wave can start while the last stores drain.
//!
//! The message frees the wave's scratch memory too, so no store to that may be unfinished. It costs time, and so is sent
//! only where VGPRs limit the number of waves.

use crate::codegen::CodeContext;
use crate::diag::Result;
use crate::isa::{Code, Flags, Format, Inst, Opcode, Operand};

const DEALLOC_VGPRS: u64 = 3;

pub fn release_vgprs(code: &mut Code, context: &CodeContext) -> Result<()> {
    let processor = context.target.processor;
    if !processor.can_release_vgprs || !context.is_kernel {
        return Ok(());
    }
    let stores = |inst: &Inst| inst.opcode.info().has(Flags::STORE) && inst.opcode.info().format.is_vmem();
    let may_store_to_scratch = |inst: &Inst| {
        let info = inst.opcode.info();
        info.has(Flags::CALL) || stores(inst) && matches!(info.format, Format::Scratch | Format::Flat)
    };
    let limits_waves = processor.waves_for_vgprs(code.registers().vgprs.into()) < processor.max_waves;
    if !limits_waves || !code.insts().any(stores) || code.insts().any(may_store_to_scratch) {
        return Ok(());
    }

    // The hardware needs a wait state before the message.
    let release = [(Opcode::s_nop, 0), (Opcode::s_sendmsg, DEALLOC_VGPRS)];
    let release = release.map(|(opcode, immediate)| Inst::new(opcode, &[Operand::Const(immediate)]));
    for block in &mut code.blocks {
        if let Some(end) = block.insts.pop_if(|last| last.opcode == Opcode::s_endpgm && !last.verbatim) {
            block.insts.extend(release.into_iter().chain([end]));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::release_vgprs;
    use crate::codegen::testing::{assert_inserts, without_marked};

    const CODE: &str = "
        global_store_b32 v0, v200, s[0:1]
      + s_nop 0
      + s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
        s_endpgm";

    #[test]
    fn releases_only_vgprs_that_limit_the_waves() {
        assert_inserts(release_vgprs, "gfx1100", CODE);
        assert_inserts(release_vgprs, "gfx1100", &without_marked(CODE).replace("v200", "v1"));
    }

    #[test]
    fn keeps_scratch_memory_for_its_stores() {
        assert_inserts(release_vgprs, "gfx1100", &format!("scratch_store_b32 off, v0, off\n{}", without_marked(CODE)));
    }
}
