//! The matrix intrinsics, whose layouts and sums the interpreter shares with the emulator.

use num_bigint::BigUint;

use super::Interpreted;
use super::value::Datum;
use super::wave::WaveOperation;
use crate::abi::MatrixCall;
use crate::ir::Intrinsic;
use crate::run::element::{Packed, Row};
use crate::run::matrix::Product;

impl WaveOperation<'_> {
    /// The result in each lane.
    pub(super) fn matrix_product(&self, intrinsic: Intrinsic) -> Interpreted<Vec<Datum>> {
        if self.active.len() != self.invocation.wave_size {
            return Err("a matrix product needs all lanes of the wave".into());
        }
        let processor = self.invocation.target.processor;
        let call = MatrixCall::of(self.body, self.inst, intrinsic, processor)?;
        let product = Product::of(call.opcode, call.modifiers, processor).expect("the opcode multiplies matrices");
        let sources = call.matrices.map(|index| self.rows(index));
        let mut result = sources[2].clone();
        product.compute(sources.each_ref().map(|rows| Packed::Rows(rows)), None, &mut result)?;

        let bits_in = |lane: usize| BigUint::new(result.iter().map(|row| row[lane]).collect());
        Ok(self.active.iter().map(|lane| Datum::unpacked(bits_in(lane.number), self.body.ty(self.inst))).collect())
    }

    /// An operand as the VGPRs that would hold it.
    fn rows(&self, index: usize) -> Vec<Row> {
        let dwords = self.body.ty(self.body.operand(self.inst, index)).bits() / u32::BITS;
        let mut rows: Vec<Row> = vec![[0; _]; dwords as usize];
        for lane in self.active {
            for (row, dword) in rows.iter_mut().zip(self.operand(lane, index).packed().iter_u32_digits()) {
                row[lane.number] = dword;
            }
        }
        rows
    }
}
