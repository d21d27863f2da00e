//! Every row of the table, with random legal operands, through the encoder, the decoder, the printer and the parser.

use super::*;
use fastrand::Rng;

#[path = "../build/isa/mod.rs"]
#[allow(dead_code)]
mod generator;

fn random_operand(rng: &mut Rng, inst: &Inst, slot: &OperandInfo, processor: &Processor) -> Operand {
    let width = inst.operand_width(slot);
    let kinds: Vec<Accepts> = (slot.accepts - Accepts::LABEL).iter().collect();
    match kinds[rng.usize(..kinds.len())] {
        _ if width == 0 => Operand::Off,
        _ if matches!(inst.opcode, Opcode::s_set_gpr_idx_on | Opcode::s_set_gpr_idx_mode) && slot.role == Role::Imm => {
            Operand::Const(rng.u64(..16))
        }
        _ if slot.role == Role::Imm && inst.opcode.info().format == Format::Smem => Operand::Const(rng.u64(..128)),
        _ if slot.role == Role::Imm => Operand::Const(rng.u64(..=0xffff)),
        Accepts::VGPR => Reg::vgpr(rng.u16(..240), width).into(),
        Accepts::SGPR if slot.ty == Type::Mask && rng.bool() => Reg::VCC.into(),
        Accepts::SGPR if width <= 2 && slot.ty != Type::Mask && rng.u8(..4) == 0 => {
            let specials = [Reg::VCC, Reg::FLAT_SCRATCH, Reg::XNACK_MASK];
            specials[rng.usize(..3)].part(rng.u8(..=2 - width), width).into()
        }
        Accepts::SGPR => Reg::sgpr(rng.u16(..80).next_multiple_of(Reg::sgpr_alignment(width)), width).into(),
        Accepts::INLINE => {
            let code = if rng.bool() && slot.ty != Type::B16 { rng.u16(240..249) } else { rng.u16(128..=208) };
            Operand::Const(constant::inline_value(code, slot.ty, processor).unwrap_or(0))
        }
        Accepts::LITERAL => Operand::Const(constant::literal_value(rng.u32(..) >> rng.u32(..3), slot.ty)),
        _ => Operand::Off,
    }
}

/// Changes one modifier or the form, legally or not.
fn mutate(rng: &mut Rng, inst: &mut Inst) {
    let info = inst.opcode.info();
    let modifiers = &mut inst.modifiers;
    let bit = 1 << rng.u8(..3);
    let unit = info.access.map_or(1, MemoryAccess::offset_unit);
    let offset = (rng.i32(-4096..1 << 20) >> rng.u8(..14)) * unit;
    let is_sdwa = inst.form == Form::Sdwa;
    match rng.u8(..17) {
        0 => modifiers.neg ^= bit,
        1 => modifiers.abs ^= bit,
        2 => modifiers.neg_hi ^= bit,
        3 => modifiers.op_sel ^= 1 << rng.u8(..4),
        4 if bit < 1 << info.sources().len() => modifiers.op_sel_hi ^= bit,
        5 => modifiers.clamp = true,
        6 => modifiers.omod = [Omod::Mul2, Omod::Mul4, Omod::Div2][rng.usize(..3)],
        7 => modifiers.offset = offset,
        8 => modifiers.offset1 = offset,
        9 => modifiers.glc = true,
        10 => modifiers.slc = true,
        11 if info.format == Format::Mtbuf => modifiers.buffer_format = rng.u8(..128),
        11 if info.access.is_some() => modifiers.gds = true,
        12 => modifiers.sdwa.sext ^= bit,
        13 if is_sdwa => modifiers.sdwa.src_sel[rng.usize(..info.sources().len().min(2))] = Select::ALL[rng.usize(..7)],
        14 if is_sdwa && info.format != Format::Vopc && !info.has(Flags::TIED) => {
            modifiers.sdwa.dst_sel = Select::ALL[rng.usize(..7)];
            modifiers.sdwa.dst_unused = Unused::ALL[rng.usize(..3)];
        }
        15 | 16 => {
            modifiers.dpp = Dpp {
                control: rng.u16(0xf0..0x144),
                row_mask: rng.u8(..16),
                bank_mask: rng.u8(..16),
                bound_ctrl: rng.bool(),
            }
        }
        _ => {}
    }
}

/// `None` if the operands that it draws are not legal together.
fn random_inst(rng: &mut Rng, opcode: Opcode, form: Form, processor: &Processor) -> Option<Inst> {
    let info = opcode.info();
    let mut inst = Inst::blank(opcode, form);
    if info.format.is_buffer() && info.position(Role::Addr).is_some() {
        inst.modifiers.offen = rng.bool();
        inst.modifiers.idxen = rng.bool();
        inst.modifiers.addr64 = rng.bool();
    }
    for (index, slot) in info.operands.iter().enumerate().rev() {
        inst.operands[index] = random_operand(rng, &inst, slot, processor);
    }
    if let Some(tied) = info.position(Role::Tied) {
        inst.operands[tied] = inst.operands[0];
    }
    inst.check(processor).ok()?;

    for _ in 0..rng.u8(..16) {
        let mut changed = inst;
        mutate(rng, &mut changed);
        if changed.check(processor).is_ok() {
            inst = changed;
        }
    }
    Some(inst)
}

fn forms(opcode: Opcode, processor: &Processor) -> &'static [Form] {
    let info = opcode.info();
    let is_short = opcode.encoding(processor).is_some_and(|encoding| encoding.format != Format::Vop3);
    if !info.has_e64() || !is_short {
        &[Form::Native]
    } else if info.has_sdwa_on(processor) || info.has_dpp_on(processor) {
        &[Form::Native, Form::E64, Form::Sdwa, Form::Dpp]
    } else {
        &[Form::Native, Form::E64]
    }
}

/// A few legal instructions for each form of each opcode that the processor has.
fn samples(processor: &Processor) -> Vec<Inst> {
    const TRIES: usize = 300;
    const SAMPLES_PER_FORM: usize = 4;
    let mut rng = Rng::with_seed(1);
    let mut samples = Vec::new();
    for opcode in Opcode::all().filter(|&opcode| opcode != Opcode::v_mov_b32_dpp && opcode.exists_on(processor)) {
        let before = samples.len();
        for &form in forms(opcode, processor) {
            let legal = (0..TRIES).filter_map(|_| random_inst(&mut rng, opcode, form, processor));
            samples.extend(legal.take(SAMPLES_PER_FORM));
        }
        assert!(samples.len() > before, "no legal {opcode:?} on {}", processor.name);
    }
    samples
}

fn processors() -> [&'static Processor; 6] {
    ["tahiti", "hawaii", "fiji", "stoney", "gfx900", "gfx906"].map(|name| Processor::named(name).unwrap())
}

fn bytes(inst: &Inst, processor: &Processor) -> Vec<u8> {
    let mut bytes = Vec::new();
    inst.encode(processor, &mut bytes);
    bytes
}

#[test]
fn instructions_survive_bytes_and_text() {
    for processor in processors() {
        for inst in samples(processor) {
            let bytes = bytes(&inst, processor);
            let text = inst.text(processor);
            assert_eq!(inst.size(processor) as usize, bytes.len(), "{text}");
            assert_eq!(decode(&bytes, processor), Some((inst, bytes.len())), "{text} on {}", processor.name);
            if !inst.opcode.info().has(Flags::BRANCH) {
                assert_eq!(parse(&text, processor, &|_| None), Ok(inst), "{text} on {}", processor.name);
            }
        }
    }
}

#[test]
fn illegal_instructions_are_refused() {
    let cases = [
        ("fiji", "v_add_f32 v0, s0, s1", "constant bus"),
        ("fiji", "v_cndmask_b32 v0, s0, v1, vcc", "constant bus"),
        ("fiji", "v_div_fmas_f32 v0, s0, v1, v2", "constant bus"),
        ("fiji", "v_fma_f32 v0, 0x1234, v1, v2", "constant"),
        ("fiji", "s_add_u32 s0, 0x100, 0x200", "one literal"),
        ("fiji", "s_mov_b64 s[0:1], -17", "32-bit literal"),
        ("fiji", "s_mov_b64 s[1:2], 0", "misaligned"),
        ("fiji", "flat_load_dword v0, v[0:1] offset:4", "offset"),
        ("fiji", "v_add_u32_e32 v0, s[0:1], v1, v2", "vcc"),
        ("fiji", "v_and_b32 v0, -v1, v2", "modifier"),
        ("hawaii", "v_qsad_pk_u16_u8 v[0:1], v[1:2], v3, v[4:5]", "overlap"),
        ("tahiti", "buffer_load_dwordx3 v[0:2], off, s[0:3], 0", "no instruction"),
    ];
    for (cpu, line, reason) in cases {
        let error = parse(line, Processor::named(cpu).unwrap(), &|_| None).unwrap_err();
        assert!(error.contains(reason), "{line}: {error}");
    }
}

#[test]
#[ignore = "needs llvm-mc-22"]
fn encodings_equal_llvms() {
    let mut faults = String::new();
    for processor in processors() {
        let samples = samples(processor);
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(
            &file,
            samples.iter().map(|inst| format!("{}\n.long 7\n", inst.text(processor))).collect::<String>(),
        )
        .unwrap();
        let mut command = std::process::Command::new("llvm-mc-22");
        let output = command
            .args(["-triple=amdgcn", "-show-encoding", "-mcpu", processor.name])
            .arg(file.path())
            .output()
            .unwrap();
        let output = String::from_utf8(output.stdout).unwrap();
        assert_eq!(output.matches(".long").count(), samples.len());
        for (inst, answer) in samples.iter().zip(output.split(".long\t7")) {
            let listed: Vec<String> = bytes(inst, processor).iter().map(|byte| format!("{byte:#04x}")).collect();
            if !answer.contains(&format!("[{}]", listed.join(","))) {
                faults += &format!(
                    "{}: {} is {}, not: {}\n",
                    processor.name,
                    inst.text(processor),
                    listed.join(","),
                    answer.trim()
                );
            }
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn the_tables_can_describe_later_generations() {
    let processors = "gfx9 - generation
gfx90a gfx9 generation elf_machine=0x3f
gfx10 gfx9 generation
gfx11 gfx10 generation
gfx1100 gfx11 elf_machine=0x41";
    // gfx10 takes its number from gfx9, not from the column before it. gfx11 has no column, and so is as gfx10.
    let instructions = "[Sop2]\ns_new 1 2 \" | b32 <- b32 b32 | gfx90a,gfx10=s_old";
    let rust = generator::translate(processors, instructions);

    assert!(rust.processors.contains("enum Generation { Gfx9, Gfx90a, Gfx10, Gfx11 }"));
    assert!(rust.processors.contains("generation: Generation::Gfx11, name: \"gfx1100\""));
    let encodings = [("s_new", 1), ("s_old", 2), ("s_old", 1), ("s_old", 1)]
        .map(|(name, number)| format!("Some(Encoding {{ name: {name:?}, format: Format::Sop2, number: {number} }})"));
    assert!(rust.instructions.contains(&format!("encodings: [{}]", encodings.join(", "))), "{}", rust.instructions);
}
