//! Every row of the instruction table is either executed, or refused for a stated reason.

use std::collections::BTreeSet;

use super::{launch, program_of};
use crate::isa::{Accepts, Format, Inst, Opcode, Operand, OperandInfo, Processor, Reg, Type};

/// Between them, these have every row of the supported processors.
const PROCESSORS: [&str; 5] = ["tahiti", "hawaii", "fiji", "gfx900", "gfx906"];

/// The instructions that no compute kernel can use, by the start of their names, with the reasons that the user gets.
const REFUSED: [(&str, &str); 3] = [
    ("s_rfe_", "only a trap handler may return from an exception"),
    ("ds_ordered_count", "a launch has no GDS"),
    ("v_screen_partition_4se_b32", "it serves the rasteriser"),
];

/// `v_mov_b32_dpp` is a form of `v_mov_b32` that the decoder never gives.
fn machine_opcodes() -> impl Iterator<Item = Opcode> {
    let is_supported = |opcode: Opcode| Processor::supported().any(|processor| opcode.exists_on(processor));
    Opcode::all().filter(move |&opcode| is_supported(opcode) && opcode != Opcode::v_mov_b32_dpp)
}

fn any_operand(inst: &Inst, expected: &OperandInfo) -> Operand {
    let is_scratch = inst.opcode.info().format == Format::Scratch;
    let width = if expected.width == 0 { inst.address_width().max(is_scratch.into()) } else { expected.width };
    match expected.accepts {
        _ if width == 0 => Operand::Off,
        accepts if accepts.contains(Accepts::VGPR) => Reg::vgpr(4, width).into(),
        accepts if accepts.contains(Accepts::OFF) => Operand::Off,
        _ if expected.ty == Type::Mask => Reg::VCC.into(),
        accepts if accepts.contains(Accepts::SGPR) => Reg::sgpr(8, width).into(),
        _ => Operand::Const(0),
    }
}

/// Runs one instruction on garbage, and returns the fault's message, which is empty if there is none.
fn run_alone(opcode: Opcode, processor: &'static Processor) -> String {
    let operands = opcode.info().operands;
    let mut inst = Inst::new(opcode, &vec![Operand::Off; operands.len()]);
    for (index, expected) in operands.iter().enumerate() {
        inst.operands[index] = any_operand(&inst, expected);
    }
    let program = program_of(processor, [inst, Inst::new(Opcode::s_endpgm, &[])]);
    program.run(&launch(1)).err().map_or(String::new(), |error| error.to_string())
}

#[test]
fn every_row_is_executed_or_refused() {
    let mut rows_run = BTreeSet::new();
    for processor in PROCESSORS.map(|name| Processor::named(name).unwrap()) {
        for opcode in machine_opcodes().filter(|opcode| opcode.exists_on(processor)) {
            let name = opcode.info().name;
            let message = run_alone(opcode, processor);
            if let Some((_, reason)) = REFUSED.iter().find(|(start, _)| name.starts_with(start)) {
                assert!(message.starts_with(&format!("a kernel cannot use {name}: {reason}")), "{name}: {message}");
            } else {
                // An address is garbage here, so other faults are to be expected.
                let refusals = ["does not support", "cannot use", "no instruction", "cannot take"];
                assert!(!refusals.iter().any(|refusal| message.contains(refusal)), "{name}: {message}");
            }
            rows_run.insert(opcode);
        }
    }
    assert_eq!(rows_run, machine_opcodes().collect());
}
