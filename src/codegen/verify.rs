//! The verifier of machine code. A failure is a fault of the compiler, so the pipeline adds the pass to blame.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::CodeContext;
use super::branch_relaxation::BRANCH_OFFSETS;
use super::shrink::shrink;
use crate::diag::{Error, Result};
use crate::isa::{Code, Flags, Inst, Label, Processor};

/// Checks what holds from register allocation on, and so after each pass:
///
/// - Each block has a label of its own, and each branch goes to one of them.
/// - Control cannot run off the end of the last block.
/// - Each instruction is legal for the processor, as it stands or in the encoding that shrinking will give it.
pub fn verify_code(code: &Code, context: &CodeContext) -> Result<()> {
    let processor = context.target.processor;
    verify_labels(code, processor)?;
    verify_end(code)?;
    for inst in code.insts() {
        if inst.check(processor).is_err() {
            let mut shrunk = *inst;
            shrink(&mut shrunk, processor);
            verify_legal(&shrunk, processor)?;
        }
    }
    Ok(())
}

/// Checks finished code: each instruction is legal as it stands, and each branch reaches its target.
///
/// This must run after the last pass even without `-verify-machineinstrs`, because the encoder would silently turn an
/// illegal instruction into another one.
pub fn verify_encodable(code: &Code, context: &CodeContext) -> Result<()> {
    let processor = context.target.processor;
    // Inline assembly was checked when it was read, and no pass changes it.
    for inst in code.insts().filter(|inst| !inst.verbatim) {
        verify_legal(inst, processor)?;
    }
    if super::branch_relaxation::may_exceed_reach(code) {
        verify_reach(code, processor)?;
    }
    Ok(())
}

#[inline]
fn verify_legal(inst: &Inst, processor: &Processor) -> Result<()> {
    inst.check(processor).map_err(|rule| Error::plain(format!("'{}' is illegal: {rule}", inst.text(processor))))
}

fn verify_labels(code: &Code, processor: &Processor) -> Result<()> {
    let mut has_block = SecondaryMap::<Label, bool>::with_capacity(code.label_count());
    for block in &code.blocks {
        let label = block.label;
        if label.index() >= code.label_count() {
            return Err(Error::plain(format!("{label} is not one of this function's labels")));
        }
        if has_block[label] {
            return Err(Error::plain(format!("{label} starts two blocks")));
        }
        has_block[label] = true;
    }

    for inst in code.insts() {
        match inst.target() {
            Some(target) if !has_block[target] => {
                return Err(Error::plain(format!("'{}' goes to no block", inst.text(processor))));
            }
            None if inst.opcode.info().has(Flags::BRANCH) => {
                return Err(Error::plain(format!("'{}' names no label", inst.text(processor))));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Before branches are simplified, dead instructions may still follow the terminator.
fn verify_end(code: &Code) -> Result<()> {
    let last_insts = code.blocks.last().map_or(&[][..], |block| &block.insts);
    if last_insts.iter().any(|inst| inst.opcode.info().has(Flags::TERMINATOR)) {
        Ok(())
    } else {
        Err(Error::plain("control runs off the end of the function"))
    }
}

fn verify_reach(code: &Code, processor: &Processor) -> Result<()> {
    let mut label_addresses = SecondaryMap::<Label, i64>::with_capacity(code.label_count());
    let mut address = 0;
    let mut branches = Vec::new();
    for block in &code.blocks {
        label_addresses[block.label] = address;
        for inst in &block.insts {
            address += i64::from(inst.size(processor));
            if let Some(target) = inst.target() {
                branches.push((address, target));
            }
        }
    }

    for (branch_end, target) in branches {
        let offset = label_addresses[target] - branch_end;
        if !BRANCH_OFFSETS.contains(&offset) {
            return Err(Error::plain(format!("a branch cannot reach {target}, which is {offset} bytes away")));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codegen::testing::{assemble, target};
    use crate::isa::{Opcode, Operand, Reg};

    type Verifier = fn(&Code, &CodeContext) -> Result<()>;

    /// The verifier's complaint about `text` for gfx803, after `damage`. It is empty if there is none.
    fn complaint(verifier: Verifier, text: &str, damage: impl FnOnce(&mut Code)) -> String {
        let target = target("gfx803");
        let mut code = assemble(text, &target);
        damage(&mut code);
        let result = verifier(&code, &CodeContext { target: &target, is_kernel: true });
        result.err().map_or(String::new(), |error| error.message().into())
    }

    fn prepend(opcode: Opcode, operands: &[Operand]) -> impl FnOnce(&mut Code) {
        move |code| code.blocks[0].insts.insert(0, Inst::new(opcode, operands))
    }

    fn vgpr(index: u16) -> Operand {
        Reg::vgpr(index, 1).into()
    }

    #[test]
    fn accepts_a_loop() {
        let text = "label1:\n v_add_f32 v0, v0, v1\n s_cbranch_execnz label1\n s_endpgm";
        assert_eq!(complaint(verify_code, text, |_| {}), "");
        assert_eq!(complaint(verify_encodable, text, |_| {}), "");
    }

    #[test]
    fn refuses_a_branch_to_no_block() {
        assert_eq!(complaint(verify_code, "s_branch label1", |_| {}), "'s_branch label1' goes to no block");
    }

    #[test]
    fn refuses_a_branch_to_a_number() {
        let found = complaint(verify_code, "s_endpgm", prepend(Opcode::s_cbranch_scc0, &[Operand::Const(1)]));
        assert!(found.ends_with("names no label"), "{found}");
    }

    #[test]
    fn refuses_bad_labels() {
        assert_eq!(complaint(verify_code, "label1:\n label1:\n s_endpgm", |_| {}), "label1 starts two blocks");
        assert_eq!(
            complaint(verify_code, "label10:\n s_endpgm", |_| {}),
            "label10 is not one of this function's labels"
        );
    }

    #[test]
    fn refuses_code_with_no_end() {
        for text in ["", "s_nop 0", "s_cbranch_scc0 label1\n s_endpgm\n label1:"] {
            assert_eq!(complaint(verify_code, text, |_| {}), "control runs off the end of the function");
        }
    }

    #[test]
    fn refuses_illegal_instructions() {
        let two_sgprs = [vgpr(0), Reg::sgpr(0, 1).into(), Reg::sgpr(1, 1).into()];
        let misaligned = [Reg::sgpr(1, 2).into(), Operand::Const(0)];
        let three_sources = [vgpr(0), vgpr(1), vgpr(2), vgpr(3)];
        let cases: [(Opcode, &[Operand], &str); 3] = [
            (Opcode::v_add_f32, &two_sgprs, "constant bus"),
            (Opcode::s_mov_b64, &misaligned, "misaligned"),
            (Opcode::v_add3_u32, &three_sources, "lacks the instruction"),
        ];
        for (opcode, operands, rule) in cases {
            for verifier in [verify_code, verify_encodable] {
                let found = complaint(verifier, "s_endpgm", prepend(opcode, operands));
                assert!(found.contains(rule), "{opcode:?}: {found}");
            }
        }
    }

    #[test]
    fn allows_a_literal_in_the_long_form_only_until_shrinking() {
        let operands = [vgpr(0), Operand::Const(0x1234), vgpr(1)];
        assert_eq!(complaint(verify_code, "s_endpgm", prepend(Opcode::v_add_f32, &operands)), "");
        assert!(complaint(verify_encodable, "s_endpgm", prepend(Opcode::v_add_f32, &operands)).contains("is illegal"));
    }

    #[test]
    fn refuses_a_branch_just_out_of_reach() {
        let text = "s_cbranch_scc0 label1\n label1:\n s_endpgm";
        let nop = Inst::new(Opcode::s_nop, &[Operand::Const(0)]);
        let pad = |count| move |code: &mut Code| code.blocks[0].insts.extend(std::iter::repeat_n(nop, count));
        assert_eq!(complaint(verify_encodable, text, pad(32_767)), "");
        assert_eq!(
            complaint(verify_encodable, text, pad(32_768)),
            "a branch cannot reach label1, which is 131072 bytes away"
        );
    }
}
