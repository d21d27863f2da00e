//! Tests the emulator on small programs in assembly.
//!
//! Every program starts with the address of a buffer of 256 bytes in `s[4:5]` and `v[2:3]`, and the lane's id in `v0`.
//! It has 16 VGPRs, 32 SGPRs, 256 bytes of LDS, and 16 bytes of scratch, whose descriptor is in `s[0:3]` and whose
//! wave offset is in `s6`. On CDNA and RDNA it has 64 VGPRs, and on CDNA as many AGPRs.

mod cdna_and_rdna;
mod coverage;
mod producers;
mod reports;
mod rules;
mod sanitizer;
mod values;

use super::Program;
use super::mode::Mode;
use super::producer::Producer;
use super::program::IMAGE_BASE;
use crate::isa::{self, Dual, Inst, Opcode, Operand, Processor, Waitcnt, WaveSize};
use crate::object::read::{Enables, Image, LoadedDescriptor, LoadedKernel, Parameter};
use crate::run::{Argument, Launch};

const PROLOGUE: &str = "s_load_dwordx2 s[4:5], s[4:5], 0; wait; v_mov_b32 v2, s4; v_mov_b32 v3, s5";
const KEEP_DENORMALS: u32 = 0xf0;

fn program_of(processor: &'static Processor, insts: impl IntoIterator<Item = Inst>) -> Program {
    let mut code = Vec::new();
    for inst in insts {
        inst.encode(processor, &mut code);
    }
    program_with_code(processor, code)
}

fn program_with_code(processor: &'static Processor, bytes: Vec<u8>) -> Program {
    let mut image = Image { base: IMAGE_BASE, bytes, ..Image::default() };
    image.executable.push(0..image.bytes.len() as u64);
    let descriptor = LoadedDescriptor {
        processor,
        entry: IMAGE_BASE,
        lds_bytes: 256,
        scratch_bytes: 16,
        vgprs: if processor.has_wgp || processor.max_agprs > 0 { 64 } else { 16 },
        agprs: processor.max_agprs.min(64).into(),
        sgprs: 32,
        user_sgprs: 6,
        preloaded_dwords: 0..0,
        is_wgp_mode: processor.has_wgp,
        work_item_ids: 1,
        mode: KEEP_DENORMALS | Mode::IEEE | Mode::DX10_CLAMP,
        enables: Enables::SCRATCH_BUFFER | Enables::KERNARG_PTR | Enables::WAVE_OFFSET,
    };
    let kernel = LoadedKernel {
        name: "test".into(),
        parameters: vec![Parameter {
            kind: "global_buffer".into(),
            declaration: String::new(),
            offset: 0,
            size: 8,
            pointee_align: 1,
        }],
        kernarg_bytes: 8,
        max_group_size: 128,
        has_spill_counts: false,
        descriptor,
        printf_formats: [].into(),
    };
    Program {
        processor,
        xnack: false,
        sramecc: processor.supports_sramecc,
        producer: Producer::Handwritten,
        access_notes: Default::default(),
        image,
        kernels: vec![kernel],
    }
}

/// `cpu` may end in `:wave64`.
fn processor(cpu: &str) -> &'static Processor {
    match cpu.strip_suffix(":wave64") {
        Some(name) => Processor::named(name).unwrap().with_wave_size(&WaveSize::WAVE64).unwrap(),
        None => Processor::named(cpu).unwrap(),
    }
}

/// `cpu` may also end in `:xnack`. Semicolons part the instructions, each of which may have its name in the table for the
/// processor's own. `s_branch to 2` jumps by so many dwords, and `wait` waits for every counter.
fn assemble(cpu: &str, source: &str) -> Program {
    let processor = processor(cpu.trim_end_matches(":xnack"));
    let source = format!("{PROLOGUE}; {source}; s_endpgm");
    let mut code = Vec::new();
    for line in source.split(';').map(str::trim).filter(|line| !line.is_empty()) {
        if line == "wait" {
            Waitcnt::ALL.instructions(processor).iter().for_each(|inst| inst.encode(processor, &mut code));
        } else if line.contains("::") {
            Dual::parse(line, processor).unwrap().encode(processor, &mut code);
        } else {
            parse(line, processor).encode(processor, &mut code);
        }
    }
    Program { xnack: cpu.ends_with(":xnack"), ..program_with_code(processor, code) }
}

fn parse(line: &str, processor: &Processor) -> Inst {
    let (name, operands) = line.split_once(' ').unwrap_or((line, ""));
    if let Some(distance) = operands.strip_prefix("to ") {
        let distance = Operand::Const(distance.parse::<i16>().unwrap().cast_unsigned().into());
        return Inst::new(Opcode::named(name, processor).next().unwrap(), &[distance]);
    }
    let is_spelled_so = Opcode::named(name, processor).next().is_some();
    let renamed = Opcode::with_own_name(name).filter(|_| !is_spelled_so).and_then(|opcode| opcode.encoding(processor));
    let line = format!("{} {operands}", renamed.map_or(name, |encoding| encoding.name()));
    isa::parse(line.trim_end(), processor, &|_| None).unwrap_or_else(|error| panic!("{line}: {error}"))
}

fn launch(work_items: u32) -> Launch {
    Launch { step_limit: 10_000, ..Launch::new(work_items, work_items, [Argument::Buffer(vec![0; 256])]) }
}

#[track_caller]
fn assert_stops(program: &Program, launch: &Launch, message: &str) {
    let error = program.run(launch).expect_err(message).to_string();
    assert!(error.contains(message), "{error}");
}

#[track_caller]
fn fails(cpu: &str, source: &str, message: &str) {
    assert_stops(&assemble(cpu, source), &launch(128), message);
}

/// The program must run as it is, and fail with this message without the part between `<` and `>`.
#[track_caller]
fn needs(cpu: &str, source: &str, message: &str) {
    let parts: Vec<&str> = source.split(['<', '>']).collect();
    assemble(cpu, &parts.concat()).run(&launch(64)).unwrap_or_else(|error| panic!("{source}: {error}"));
    fails(cpu, &[parts[0], parts[2]].concat(), message);
}
