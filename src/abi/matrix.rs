//! The instruction that a call of a matrix intrinsic stands for. Its operands are laid out as the hardware wants them.

use crate::ir::{Body, Intrinsic, Value};
use crate::isa::{Flags, Format, Mfma, Modifiers, Opcode, Processor};

/// The bit of a WMMA's `op_sel` that puts 16-bit sums in the high halves.
const HIGH_HALVES: u8 = 1 << 2;

pub struct MatrixCall {
    pub opcode: Opcode,
    pub modifiers: Modifiers,
    /// The positions of A, B and C among the call's operands.
    pub matrices: [usize; 3],
}

impl MatrixCall {
    /// An intrinsic has the name of its instruction, whose operands' widths depend on the generation and the wave size.
    pub fn of(body: &Body, call: Value, intrinsic: Intrinsic, processor: &Processor) -> Result<MatrixCall, String> {
        let name = intrinsic.name().trim_end_matches(".tied").replace("amdgcn", "v").replace('.', "_");
        let Some(opcode) = Opcode::ever_named(&name).find(|opcode| opcode.exists_on(processor)) else {
            return Err(format!("this needs the instruction {name}, which {} does not have", processor.name));
        };
        let info = opcode.info();
        let matrices = if info.has(Flags::SIGN_SELECT) { [1, 3, 4] } else { [0, 1, 2] };
        let widths = [0, 1, 2].map(|index| 32 * u32::from(info.sources()[index].width));
        if widths != matrices.map(|index| body.ty(body.operand(call, index)).bits()) {
            let lanes = processor.wave_size.lanes;
            return Err(format!("{name} takes {widths:?} bits on {}, in waves of {lanes} lanes", processor.name));
        }

        let constant =
            |index: usize| body.operands(call).get(index).and_then(|&value| body.int(value)).unwrap_or(0) as u8;
        let mut modifiers = info.plain_modifiers();
        if info.format == Format::Mfma {
            modifiers.mfma = Mfma { cbsz: constant(3) & 7, abid: constant(4) & 15, blgp: constant(5) & 7 };
        } else if info.has(Flags::SIGN_SELECT) {
            modifiers.neg = constant(0) | constant(2) << 1;
            modifiers.clamp = constant(5) != 0;
        } else if constant(3) != 0 {
            if info.own_op_sel == 0 {
                return Err(format!(
                    "{} packs 16-bit sums, so a product cannot choose the high halves",
                    processor.name
                ));
            }
            modifiers.op_sel = HIGH_HALVES;
        }
        Ok(MatrixCall { opcode, modifiers, matrices })
    }
}
