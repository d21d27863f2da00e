//! Gives a matrix product its operands from a wave's registers.

use std::array;

use crate::isa::Operand;
use crate::run::emulator::fault::Fault;
use crate::run::emulator::step::Step;
use crate::run::emulator::wave::Wave;
use crate::run::matrix::Product;

pub fn multiply(wave: &mut Wave, step: &Step, product: &Product) -> Result<(), Fault> {
    let scales = wave.matrix_scales.take();
    // The result may overlap a source.
    let mut result = wave.rows(step.def(0)).to_vec();
    let sources = array::from_fn(|index| wave.packed(step.inst.sources()[index]));
    product.compute(sources, scales.as_deref(), &mut result).map_err(|what| step.not_modelled(what))?;
    wave.rows_mut(step.def(0)).copy_from_slice(&result);
    Ok(())
}

/// Runs `v_mfma_ld_scale_b32`. A bit of `op_sel` and one of `op_sel_hi` pick each source's byte.
pub fn load_scales(wave: &mut Wave, step: &Step) -> Result<(), Fault> {
    let modifiers = &step.inst.modifiers;
    if step.inst.sources().iter().any(|source| matches!(source, Operand::Const(65..))) {
        return Err(step.not_modelled("a constant that is a float or negative"));
    }
    let scales = array::from_fn(|source| {
        let byte = usize::from(modifiers.op_sel >> source & 1) + 2 * usize::from(modifiers.op_sel_hi >> source & 1);
        array::from_fn(|lane| wave.packed(step.inst.sources()[source]).field(lane, 8 * byte, 8) as u32)
    });
    wave.matrix_scales = Some(Box::new(scales));
    Ok(())
}
