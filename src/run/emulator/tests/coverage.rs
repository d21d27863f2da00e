//! Every row of the instruction table is either executed, or refused for a stated reason.

use std::collections::BTreeSet;

use super::{launch, processor, program_of};
use crate::isa::{Accepts, Format, Inst, Opcode, Operand, Processor, Reg, Role, Type};
use crate::run::Launch;

/// Between them, these have every row.
const PROCESSORS: [&str; 16] = [
    "tahiti",
    "hawaii",
    "fiji",
    "gfx900",
    "gfx906",
    "gfx908",
    "gfx90a",
    "gfx942",
    "gfx950",
    "gfx1012",
    "gfx1030",
    "gfx1101",
    "gfx1101:wave64",
    "gfx1151",
    "gfx1201",
    "gfx1201:wave64",
];

/// The instructions that no compute kernel can use, by the start of their names, with the reasons that the user gets.
/// The barriers and the messages are refused only for the operands that this test gives them.
const REFUSED: [(&str, &str); 7] = [
    ("s_rfe_", "only a trap handler may return from an exception"),
    ("ds_ordered_count", "a launch has no GDS"),
    ("v_screen_partition_4se_b32", "it serves the rasteriser"),
    ("s_alloc_vgpr", "a launch has a fixed number of VGPRs"),
    ("s_barrier_", "a launch has no barrier but its group's"),
    ("s_get_barrier_state", "a launch has no barrier but its group's"),
    ("s_sendmsg_rtn_", "of its messages, only that for the time"),
];

/// Whether the emulator does not know the order of an instruction's elements.
fn has_unknown_order(opcode: Opcode) -> bool {
    let info = opcode.info();
    let is_wide_sparse_mfma = info.name.starts_with("v_smfmac") && info.sources()[1].width == 8;
    let is_wide_wave_load = info.name.starts_with("global_load_tr") && info.name.ends_with("_w64");
    is_wide_sparse_mfma || is_wide_wave_load || opcode == Opcode::ds_read_b96_tr_b6
}

/// `v_mov_b32_dpp` is a form of `v_mov_b32` that the decoder never gives.
fn machine_opcodes() -> impl Iterator<Item = Opcode> {
    Opcode::all().filter(|&opcode| opcode != Opcode::v_mov_b32_dpp)
}

/// Each vector operand has registers of its own.
fn any_operand(inst: &Inst, index: usize, processor: &Processor) -> Operand {
    let info = inst.opcode.info();
    let expected = &info.operands[index];
    let is_scratch = info.format == Format::Scratch;
    let width = inst.operand_width(expected, processor).max(is_scratch.into());
    let first = if index == 0 || expected.role == Role::Tied { 0 } else { 32 };
    match expected.accepts_on(info, processor) {
        _ if width == 0 => Operand::Off,
        accepts if accepts.contains(Accepts::VGPR) => Reg::vgpr(first, width).into(),
        accepts if accepts.contains(Accepts::AGPR) => Reg::agpr(first, width).into(),
        accepts if accepts.contains(Accepts::OFF) => Operand::Off,
        _ if expected.ty == Type::Mask => processor.wave_size.vcc.into(),
        _ if info.name.starts_with("s_waitcnt_") && expected.role != Role::Imm => Reg::NULL.into(),
        accepts if accepts.contains(Accepts::SGPR) => Reg::sgpr(8, width).into(),
        _ => Operand::Const(0),
    }
}

/// Runs one instruction on garbage, and returns the fault's message, which is empty if there is none.
fn run_alone(opcode: Opcode, processor: &'static Processor, rows_run: &mut BTreeSet<Opcode>) -> String {
    let count = opcode.info().operands.len();
    let mut inst = Inst::new(opcode, &vec![Operand::Off; count]);
    for index in 0..count {
        inst.operands[index] = any_operand(&inst, index, processor);
    }
    let mut program = program_of(processor, [inst, Inst::new(Opcode::s_endpgm, &[])]);
    program.kernels[0].descriptor.vgprs = 64;
    // Every register is uninitialised, so this shows that the sanitizer can follow the instruction without a panic.
    if rows_run.insert(opcode) {
        let _ = program.run(&Launch { sanitize: true, ..launch(1) });
    }
    program.run(&launch(1)).err().map_or(String::new(), |error| error.to_string())
}

#[test]
fn every_row_is_executed_or_refused() {
    let mut rows_run = BTreeSet::new();
    for processor in PROCESSORS.map(processor) {
        for opcode in machine_opcodes().filter(|opcode| opcode.exists_on(processor)) {
            let name = opcode.info().name;
            let message = run_alone(opcode, processor, &mut rows_run);
            if let Some((_, reason)) = REFUSED.iter().find(|(start, _)| name.starts_with(start)) {
                assert!(message.starts_with(&format!("a kernel cannot use {name}: {reason}")), "{name}: {message}");
            } else if has_unknown_order(opcode) {
                assert!(message.contains("does not model the order"), "{name}: {message}");
            } else {
                // An address is garbage here, so other faults are to be expected.
                let refusals = ["does not support", "does not model", "cannot use", "no instruction", "cannot take"];
                assert!(!refusals.iter().any(|refusal| message.contains(refusal)), "{name}: {message}");
            }
        }
    }
    assert_eq!(rows_run, machine_opcodes().collect());
}
