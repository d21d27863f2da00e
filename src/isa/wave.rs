//! The size of a wave, and all that follows from it.

use super::{Opcode, Reg};

/// How many lanes a wave has, and so which registers and opcodes hold and combine its lane masks.
///
/// A lane mask has one bit for each lane, and lives in SGPRs. Passes take its width and its opcodes from here.
#[derive(Debug, PartialEq, Eq)]
pub struct WaveSize {
    pub lanes: u32,
    /// The SGPRs that one lane mask takes.
    pub mask_dwords: u8,
    /// The lane mask with every lane set.
    pub all_lanes: u64,
    /// The mask of the lanes that are running.
    pub exec: Reg,
    /// The mask that the short forms of compares, carries and `v_cndmask_b32` use.
    pub vcc: Reg,

    pub mov: Opcode,
    pub not: Opcode,
    pub and: Opcode,
    pub or: Opcode,
    pub xor: Opcode,
    /// `a & !b`.
    pub andn2: Opcode,
    /// `a | !b`.
    pub orn2: Opcode,
    pub nand: Opcode,
    pub nor: Opcode,
    pub xnor: Opcode,
    /// `if scc { a } else { b }`.
    pub cselect: Opcode,
    /// `((1 << a) - 1) << b`: the mask of `a` lanes from lane `b` on.
    pub bfm: Opcode,
    /// The number of lanes that are set.
    pub bcnt1: Opcode,
    /// The first lane that is set, or -1.
    pub ff1: Opcode,
    /// `result = exec; exec = a & exec`.
    pub and_saveexec: Opcode,
    /// `result = exec; exec = a | exec`.
    pub or_saveexec: Opcode,
    /// `result = exec; exec = a ^ exec`.
    pub xor_saveexec: Opcode,
    /// `result = exec; exec = a & !exec`.
    pub andn2_saveexec: Opcode,
}

impl WaveSize {
    pub const WAVE32: WaveSize = WaveSize {
        lanes: 32,
        mask_dwords: 1,
        all_lanes: u32::MAX as u64,
        exec: Reg::EXEC.lo(),
        vcc: Reg::VCC.lo(),
        mov: Opcode::s_mov_b32,
        not: Opcode::s_not_b32,
        and: Opcode::s_and_b32,
        or: Opcode::s_or_b32,
        xor: Opcode::s_xor_b32,
        andn2: Opcode::s_andn2_b32,
        orn2: Opcode::s_orn2_b32,
        nand: Opcode::s_nand_b32,
        nor: Opcode::s_nor_b32,
        xnor: Opcode::s_xnor_b32,
        cselect: Opcode::s_cselect_b32,
        bfm: Opcode::s_bfm_b32,
        bcnt1: Opcode::s_bcnt1_i32_b32,
        ff1: Opcode::s_ff1_i32_b32,
        and_saveexec: Opcode::s_and_saveexec_b32,
        or_saveexec: Opcode::s_or_saveexec_b32,
        xor_saveexec: Opcode::s_xor_saveexec_b32,
        andn2_saveexec: Opcode::s_andn2_saveexec_b32,
    };

    pub const WAVE64: WaveSize = WaveSize {
        lanes: 64,
        mask_dwords: 2,
        all_lanes: u64::MAX,
        exec: Reg::EXEC,
        vcc: Reg::VCC,
        mov: Opcode::s_mov_b64,
        not: Opcode::s_not_b64,
        and: Opcode::s_and_b64,
        or: Opcode::s_or_b64,
        xor: Opcode::s_xor_b64,
        andn2: Opcode::s_andn2_b64,
        orn2: Opcode::s_orn2_b64,
        nand: Opcode::s_nand_b64,
        nor: Opcode::s_nor_b64,
        xnor: Opcode::s_xnor_b64,
        cselect: Opcode::s_cselect_b64,
        bfm: Opcode::s_bfm_b64,
        bcnt1: Opcode::s_bcnt1_i32_b64,
        ff1: Opcode::s_ff1_i32_b64,
        and_saveexec: Opcode::s_and_saveexec_b64,
        or_saveexec: Opcode::s_or_saveexec_b64,
        xor_saveexec: Opcode::s_xor_saveexec_b64,
        andn2_saveexec: Opcode::s_andn2_saveexec_b64,
    };

    /// The shift between a lane's bytes of scratch memory and a wave's.
    pub const fn log2_lanes(&self) -> u32 {
        self.lanes.ilog2()
    }
}
