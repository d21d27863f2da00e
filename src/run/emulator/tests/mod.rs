//! Tests the emulator on small programs in assembly.
//!
//! Every program starts with the address of a buffer of 256 bytes in `s[4:5]` and `v[2:3]`, and the lane's id in `v0`.
//! It has 16 VGPRs, 32 SGPRs, 256 bytes of LDS, and 16 bytes of scratch, whose descriptor is in `s[0:3]` and whose
//! wave offset is in `s6`.

mod coverage;
mod producers;
mod reports;
mod rules;
mod values;

use super::Program;
use super::mode::Mode;
use super::producer::Producer;
use super::program::IMAGE_BASE;
use crate::isa::{self, Inst, Opcode, Operand, Processor};
use crate::object::read::{Enables, Image, LoadedDescriptor, LoadedKernel, Parameter};
use crate::run::{Argument, Launch};

const PROLOGUE: &str = "s_load_dwordx2 s[4:5], s[4:5], 0; s_waitcnt lgkmcnt(0); v_mov_b32 v2, s4; v_mov_b32 v3, s5";
const KEEP_DENORMALS: u32 = 0xf0;

fn program_of(processor: &'static Processor, insts: impl IntoIterator<Item = Inst>) -> Program {
    let mut image = Image { base: IMAGE_BASE, ..Image::default() };
    for inst in insts {
        inst.encode(processor, &mut image.bytes);
    }
    image.executable.push(0..image.bytes.len() as u64);
    let descriptor = LoadedDescriptor {
        entry: IMAGE_BASE,
        lds_bytes: 256,
        scratch_bytes: 16,
        vgprs: 16,
        sgprs: 32,
        user_sgprs: 6,
        work_item_ids: 1,
        mode: KEEP_DENORMALS | Mode::IEEE | Mode::DX10_CLAMP,
        enables: Enables::SCRATCH_BUFFER | Enables::KERNARG_PTR | Enables::WAVE_OFFSET,
    };
    let kernel = LoadedKernel {
        name: "test".into(),
        parameters: vec![Parameter { kind: "global_buffer".into(), offset: 0, size: 8, pointee_align: 1 }],
        kernarg_bytes: 8,
        max_group_size: 128,
        has_spill_counts: false,
        descriptor,
    };
    Program { processor, xnack: false, producer: Producer::Handwritten, image, kernels: vec![kernel] }
}

/// `cpu` may end in `:xnack`. Semicolons part the instructions, and `s_branch to 2` jumps by so many dwords.
fn assemble(cpu: &str, source: &str) -> Program {
    let processor = Processor::named(cpu.trim_end_matches(":xnack")).unwrap();
    let source = format!("{PROLOGUE}; {source}; s_endpgm");
    let lines = source.split(';').map(str::trim).filter(|line| !line.is_empty());
    let parse = |line: &str| match line.split_once(" to ") {
        Some((name, distance)) => {
            let distance = Operand::Const(distance.parse::<i16>().unwrap().cast_unsigned().into());
            Inst::new(Opcode::named(name, processor).next().unwrap(), &[distance])
        }
        None => isa::parse(line, processor, &|_| None).unwrap_or_else(|error| panic!("{line}: {error}")),
    };
    Program { xnack: cpu.ends_with(":xnack"), ..program_of(processor, lines.map(parse)) }
}

fn launch(work_items: u32) -> Launch {
    Launch { step_limit: 10_000, ..Launch::new(work_items, work_items, [Argument::Buffer(vec![0; 256])]) }
}

#[track_caller]
fn assert_stops(program: &Program, launch: &Launch, message: &str) {
    let error = program.run(launch).unwrap_err().to_string();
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
    assemble(cpu, &parts.concat()).run(&launch(64)).unwrap();
    fails(cpu, &[parts[0], parts[2]].concat(), message);
}
