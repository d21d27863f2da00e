//! Reads the lines that stand for two instructions: a dual issue, and a matrix product with its scales.

use smallvec::smallvec;

use super::{Masks, Parser, Statement, lowercase, mnemonics};
use crate::isa::{Dual, Form, Opcode, Parsed, Processor, Scanner};

/// A parser for the opcode whose name is the mnemonic's, with another start.
fn parser_for<'a>(scanner: Scanner<'a>, [start, own_start]: [&str; 2], processor: &'a Processor) -> Parsed<Parser<'a>> {
    let mnemonic = lowercase(scanner.next_word());
    let Some(rest) = mnemonic.strip_prefix(start) else {
        return Err(scanner.expected(&format!("an instruction that starts with '{start}'")));
    };
    match mnemonics::opcodes_named(&format!("{own_start}{rest}"), processor).first() {
        Some(&opcode) => Ok(Parser::new(scanner, opcode, processor)),
        None => Err(scanner.error(mnemonics::refusal(&mnemonic, processor))),
    }
}

/// Such as `v_dual_mov_b32 v0, v1 :: v_dual_add_f32 v3, v4, v5`.
pub fn dual<'a>(scanner: Scanner<'a>, processor: &'a Processor) -> Parsed<Statement<'a>> {
    let mut first = parser_for(scanner, ["v_dual_", "v_"], processor)?;
    first.operands(Masks::Implied)?;
    first.scanner.expect("::")?;
    let mut second = parser_for(first.scanner, ["v_dual_", "v_"], processor)?;
    second.unknown = first.unknown.take();
    second.operands(Masks::Implied)?;
    second.scanner.expect_end()?;

    let dual = Dual::new(first.in_form(Form::Native)?, second.in_form(Form::Native)?, processor);
    let dual = dual.map_err(|rule| scanner.error(rule))?;
    Ok(Statement { insts: smallvec![dual.first, dual.second], unknown: second.unknown })
}

/// `v_mfma_scale_*` has the operands of the product, and then those of the `v_mfma_ld_scale_b32` that precedes it.
pub fn scaled_product<'a>(scanner: Scanner<'a>, processor: &'a Processor) -> Parsed<Statement<'a>> {
    let mut product = parser_for(scanner, ["v_mfma_scale_", "v_mfma_"], processor)?;
    product.operands(Masks::Stated)?;
    let mut scales =
        Parser { scanner: product.scanner, ..Parser::new(scanner, Opcode::v_mfma_ld_scale_b32, processor) };
    scales.inst.modifiers.op_sel_hi = 0;
    scales.read_line(Masks::Stated)?;

    product.inst.modifiers.mfma = std::mem::take(&mut scales.inst.modifiers.mfma);
    product.inst.modifiers.mfma.abid = 1;
    scales.inst.modifiers.op_sel_hi &= 0b11;
    Ok(Statement { insts: smallvec![scales.in_form(Form::Native)?, product.in_form(Form::Native)?], unknown: None })
}
