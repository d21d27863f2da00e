//! The matrix products of CDNA (MFMA) and RDNA (WMMA), and the dot products whose factors have a choice of sign.

use super::Builder;
use crate::abi::MatrixCall;
use crate::dag::inst::Operand;
use crate::dag::node::{Node, Pieces, Shape, Unit};
use crate::diag::{Error, Result};
use crate::ir::{Intrinsic, Value};
use crate::isa::{Bank, Format, Modifiers, Opcode, Opcode::*, Reg};
use crate::mir::{Effect, Inst};

impl Builder<'_, '_> {
    /// `None` if the intrinsic is not of this kind.
    pub(super) fn matrix_intrinsic(&mut self, inst: Value, intrinsic: Intrinsic) -> Result<Option<Pieces>> {
        use Intrinsic::*;
        let has_sign_choice = self.has(v_dot4_i32_iu8);
        Ok(Some(match intrinsic {
            _ if intrinsic.is_matrix_product() => self.matrix_product(inst, intrinsic)?,
            SUDot4 => self.mixed_dot(inst, v_dot4_i32_iu8)?,
            SUDot8 => self.mixed_dot(inst, v_dot8_i32_iu4)?,
            SDot4 if has_sign_choice => self.dot(inst, v_dot4_i32_iu8, [0, 1, 2], 0b11),
            SDot8 if has_sign_choice => self.dot(inst, v_dot8_i32_iu4, [0, 1, 2], 0b11),
            _ => return Ok(None),
        }))
    }

    /// Each factor follows an operand that says whether it is signed.
    fn mixed_dot(&mut self, inst: Value, opcode: Opcode) -> Result<Pieces> {
        let signs = self.immediate(inst, 0) | self.immediate(inst, 2) << 1;
        Ok(self.dot(inst, self.require(opcode)?, [1, 3, 4], signs as u8))
    }

    /// The operand after the three with these indices asks for a clamp.
    fn dot(&mut self, inst: Value, opcode: Opcode, operands: [usize; 3], signs: u8) -> Pieces {
        let sources = operands.map(|index| self.node(self.body.operand(inst, index)).into());
        let modifiers =
            Modifiers { neg: signs, clamp: self.immediate(inst, operands[2] + 1) != 0, ..Modifiers::PACKED };
        self.modified_instruction(inst, opcode, &sources, modifiers)
    }

    fn matrix_product(&mut self, inst: Value, intrinsic: Intrinsic) -> Result<Pieces> {
        let call = MatrixCall::of(self.body, inst, intrinsic, self.dag.target.processor).map_err(Error::plain)?;
        let MatrixCall { opcode, modifiers, .. } = call;
        let matrices = call.matrices.map(|index| self.body.operand(inst, index));

        let [a, b] = [0, 1].map(|index| Operand::InBank(self.bits_as_node(matrices[index]), Bank::Vector));
        let addend = self.bits_of(matrices[2]);
        let result = if opcode.info().format == Format::Mfma && !self.dag.target.processor.has_unified_vgprs {
            self.product_in_agprs(opcode, [a, b], &addend, modifiers)
        } else {
            // A WMMA's addend stays in registers, as in llc's code. A 16-bit sum may fill only half of each.
            let can_be_inline =
                opcode.info().format == Format::Mfma && addend.iter().all(|&dword| self.dag.is_zero(dword));
            let c =
                if can_be_inline { Operand::Imm(0) } else { Operand::InBank(self.dag.tuple(&addend), Bank::Vector) };
            let result = self.dag.temporary(Shape::Dwords(addend.len() as u8), Unit::Vector);
            let product = self.dag.inst(opcode, &[result.into()], &[a, b, c]);
            self.dag.add_inst(Inst { modifiers, early_clobber: true, ..product });
            self.dag.parts(result)
        };
        Ok(self.unpack_bits(&result, self.body.ty(inst)))
    }

    /// The first CDNA accumulates only in AGPRs, so each product borrows the lowest ones.
    fn product_in_agprs(
        &mut self,
        opcode: Opcode,
        [a, b]: [Operand; 2],
        addend: &[Node],
        modifiers: Modifiers,
    ) -> Pieces {
        let sums = Reg::agpr(0, addend.len() as u8);
        self.write_agprs(sums, addend);
        let product = self.dag.inst(opcode, &[Operand::Physical(sums)], &[a, b, Operand::Physical(sums)]);
        self.dag.add_inst(Inst { modifiers, effect: Effect::Ordered, ..product });
        self.read_agprs(sums)
    }

    /// No value stays in AGPRs. It is copied there just before its use, and back just after its definition.
    pub(super) fn write_agprs(&mut self, agprs: Reg, dwords: &[Node]) {
        for (index, &dword) in (0..).zip(dwords) {
            let source = if self.dag.is_zero(dword) { Operand::Imm(0) } else { Operand::InBank(dword, Bank::Vector) };
            self.dag.add_ordered(v_accvgpr_write_b32, &[Operand::Physical(agprs.part(index, 1))], &[source]);
        }
    }

    pub(super) fn read_agprs(&mut self, agprs: Reg) -> Pieces {
        let mut dwords = Pieces::new();
        for index in 0..agprs.width() {
            let dword = self.dag.temporary(Shape::DWORD, Unit::Vector);
            self.dag.add_ordered(v_accvgpr_read_b32, &[dword.into()], &[Operand::Physical(agprs.part(index, 1))]);
            dwords.push(dword);
        }
        dwords
    }
}
