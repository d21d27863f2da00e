//! Every row of the table, with random legal operands, through the encoder, the decoder, the printer and the parser.

use super::*;
use fastrand::Rng;

#[path = "../build/isa/mod.rs"]
#[allow(dead_code)]
mod generator;

fn random_operand(rng: &mut Rng, inst: &Inst, slot: &OperandInfo, processor: &Processor) -> Operand {
    let info = inst.opcode.info();
    let is_scratch_address = info.format == Format::Scratch && slot.role == Role::Addr;
    let width = if is_scratch_address { 1 } else { inst.operand_width(slot, processor) };
    let kinds: Vec<Accepts> = (slot.accepts_on(info, processor) - Accepts::LABEL).iter().collect();
    let vector_index = rng.u16(..220) >> rng.u8(..2) & !u16::from(processor.needs_aligned_vgprs && width > 1);
    match kinds[rng.usize(..kinds.len())] {
        _ if slot.role == Role::Imm && matches!(info.format, Format::Sop1 | Format::Vop3) => {
            Operand::Const(rng.u64(..256))
        }
        _ if inst.opcode == Opcode::s_delay_alu => Operand::Const(rng.u64(..0x800)),
        // LLVM's assembler takes only one register for these.
        Accepts::SGPR if info.format == Format::Sopk && info.name.starts_with("s_waitcnt") => Reg::NULL.into(),
        Accepts::SGPR if info.name.contains("barrier") && slot.role == Role::Src0 => Reg::M0.into(),
        // It also refuses some of their inline floats.
        Accepts::INLINE if info.name.contains("barrier") || info.has(Flags::WMMA) => Operand::Const(rng.u64(..16)),
        Accepts::INLINE if slot.role == Role::Offset && rng.bool() => Operand::Const(0),
        _ if width == 0 => Operand::Off,
        _ if matches!(inst.opcode, Opcode::s_set_gpr_idx_on | Opcode::s_set_gpr_idx_mode) && slot.role == Role::Imm => {
            Operand::Const(rng.u64(..16))
        }
        _ if slot.role == Role::Imm && inst.opcode.info().format == Format::Smem => {
            Operand::Const(rng.u64(..128) >> rng.u8(..3))
        }
        _ if slot.role == Role::Imm => Operand::Const(rng.u64(..=0xffff)),
        Accepts::VGPR => Reg::vgpr(vector_index, width).into(),
        // LLVM's assembler lacks the forms of these two with AGPRs.
        Accepts::AGPR
            if matches!(inst.opcode, Opcode::global_atomic_add_f32_rtn | Opcode::global_atomic_pk_add_f16_rtn) =>
        {
            Operand::Off
        }
        Accepts::AGPR => Reg::agpr(vector_index, width).into(),
        Accepts::SGPR if slot.ty == Type::Mask && rng.bool() => processor.wave_size.vcc.into(),
        Accepts::SGPR if rng.u8(..16) == 0 => Reg::NULL.into(),
        Accepts::SGPR if rng.u8(..16) == 0 && width <= 4 => Reg::ttmp(rng.u16(..4) * 4, width).into(),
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
    match rng.u8(..24) {
        17 => modifiers.dlc = true,
        // LLVM's assembler drops this bit from some float atomics.
        18 if !info.access.is_some_and(MemoryAccess::is_float_atomic) => modifiers.sc1 = true,
        19 => (modifiers.hint, modifiers.scope) = (TemporalHint::ALL[rng.usize(..8)], Scope::ALL[rng.usize(..4)]),
        20 => modifiers.scope = Scope::ALL[rng.usize(..4)],
        21 => modifiers.dpp8 = Dpp8::from_bits(rng.u32(..)),
        22 => modifiers.dpp.fetch_inactive = true,
        // In a product of varying types, `abid` belongs to a longer syntax.
        23 if info.format == Format::Mfma && info.operands[1].width > 0 => {
            modifiers.mfma = Mfma { cbsz: rng.u8(..8), abid: rng.u8(..16), blgp: rng.u8(..8) >> rng.u8(..4) };
        }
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
        13 if is_sdwa && !info.sources().is_empty() => {
            modifiers.sdwa.src_sel[rng.usize(..info.sources().len().min(2))] = Select::ALL[rng.usize(..7)]
        }
        14 if is_sdwa && info.format != Format::Vopc && !info.has(Flags::TIED) => {
            modifiers.sdwa.dst_sel = Select::ALL[rng.usize(..7)];
            modifiers.sdwa.dst_unused = Unused::ALL[rng.usize(..3)];
        }
        15 | 16 => {
            modifiers.dpp = Dpp {
                control: rng.u16(0xf0..0x170),
                row_mask: rng.u8(..16),
                bank_mask: rng.u8(..16),
                bound_ctrl: rng.bool(),
                fetch_inactive: false,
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
        inst.modifiers.addr64 = processor.has_addr64 && rng.bool();
    }
    if info.format == Format::Mfma && info.operands[1].width == 0 {
        inst.modifiers.mfma = Mfma { cbsz: rng.u8(..5), abid: 0, blgp: rng.u8(..5) };
    }
    if form.is_dpp16() && !info.is_narrow() {
        inst.modifiers.dpp.control = rng.u16(0x150..0x160);
    }
    for (index, slot) in info.operands.iter().enumerate().rev() {
        inst.operands[index] = random_operand(rng, &inst, slot, processor);
    }
    if let Some(tied) = info.position(Role::Tied) {
        inst.operands[tied] = inst.operands[0];
    }
    inst.check(processor).ok()?;

    for _ in 0..rng.u8(..24) {
        let mut changed = inst;
        mutate(rng, &mut changed);
        if changed.check(processor).is_ok() {
            inst = changed;
        }
    }
    Some(inst)
}

fn forms(opcode: Opcode, processor: &Processor) -> impl Iterator<Item = Form> {
    let info = opcode.info();
    let forms = [
        (Form::Native, true),
        (Form::E64, info.has_short_form_on(processor)),
        (Form::Sdwa, info.has_sdwa_on(processor)),
        (Form::Dpp, info.has_dpp_on(processor)),
        (Form::Dpp8, info.has_dpp_on(processor) && processor.has_dpp8),
        (Form::E64Dpp, info.has_e64_dpp_on(processor)),
        (Form::E64Dpp8, info.has_e64_dpp_on(processor)),
    ];
    forms.into_iter().filter(|&(_, exists)| exists).map(|(form, _)| form)
}

/// A few legal instructions for each form of each opcode that the processor has.
fn samples(processor: &Processor) -> Vec<Inst> {
    const TRIES: usize = 300;
    const SAMPLES_PER_FORM: usize = 4;
    let mut rng = Rng::with_seed(1);
    let mut samples = Vec::new();
    for opcode in Opcode::all().filter(|&opcode| opcode != Opcode::v_mov_b32_dpp && opcode.exists_on(processor)) {
        let before = samples.len();
        for form in forms(opcode, processor) {
            let legal = (0..TRIES).filter_map(|_| random_inst(&mut rng, opcode, form, processor));
            samples.extend(legal.take(SAMPLES_PER_FORM));
        }
        assert!(samples.len() > before, "no legal {opcode:?} on {}", processor.name);
    }
    samples
}

/// A processor of each generation, at each of its wave sizes.
fn processors() -> impl Iterator<Item = &'static Processor> {
    let names =
        "tahiti hawaii fiji stoney gfx900 gfx906 gfx908 gfx90a gfx942 gfx950 gfx1010 gfx1030 gfx1100 gfx1151 gfx1201";
    names.split(' ').flat_map(|name| {
        let processor = Processor::named(name).unwrap();
        [&WaveSize::WAVE32, &WaveSize::WAVE64].into_iter().filter_map(|size| processor.with_wave_size(size))
    })
}

/// Legal pairs of the samples, if the processor has dual issue.
fn duals(samples: &[Inst], processor: &Processor) -> Vec<Dual> {
    let mut rng = Rng::with_seed(1);
    let plain_move = |index| Inst::new(Opcode::v_mov_b32, &[Reg::vgpr(index, 1).into(), Operand::Const(0)]);
    let can_pair = |inst: &&Inst| (0..2).any(|index| Dual::new(plain_move(index), **inst, processor).is_ok());
    let candidates: Vec<&Inst> = samples.iter().filter(can_pair).collect();
    let pairs = (0..candidates.len() * 20).map(|_| [(); 2].map(|()| *candidates[rng.usize(..candidates.len())]));
    pairs.filter_map(|[first, second]| Dual::new(first, second, processor).ok()).collect()
}

fn dual_bytes(dual: &Dual, processor: &Processor) -> Vec<u8> {
    let mut bytes = Vec::new();
    dual.encode(processor, &mut bytes);
    bytes
}

fn bytes(inst: &Inst, processor: &Processor) -> Vec<u8> {
    let mut bytes = Vec::new();
    inst.encode(processor, &mut bytes);
    bytes
}

#[test]
fn instructions_survive_bytes_and_text() {
    let mut faults = String::new();
    for processor in processors() {
        let samples = samples(processor);
        for &inst in &samples {
            let bytes = bytes(&inst, processor);
            let text = inst.text(processor);
            assert_eq!(inst.size(processor) as usize, bytes.len(), "{text}");
            let decoded = decode(&bytes, processor);
            if decoded != Some((inst, bytes.len())) {
                let decoded = decoded.map(|(inst, _)| inst.text(processor));
                faults += &format!("{}: {text} decodes as {decoded:?}\n", processor.name);
            }
            let parsed = parse(&text, processor, &|_| None);
            if parsed != Ok(inst) {
                faults +=
                    &format!("{}: {text} parses as {:?}\n", processor.name, parsed.map(|inst| inst.text(processor)));
            }
        }

        let duals = duals(&samples, processor);
        assert_eq!(!duals.is_empty(), processor.has_dual_issue && processor.wave_size.lanes == 32);
        for dual in duals {
            let bytes = dual_bytes(&dual, processor);
            assert_eq!(Dual::decode(&bytes, processor), Some((dual, bytes.len())));
            assert_eq!(decode(&bytes, processor), Some((dual.first, bytes.len())));
            assert_eq!(Dual::parse(&dual.text(processor), processor), Ok(dual));
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn waits_survive_their_instructions() {
    let mut rng = Rng::with_seed(1);
    for processor in processors() {
        let none = Waitcnt::none(processor);
        for _ in 0..100 {
            let wait = Waitcnt::from_fn(|counter| if rng.bool() { none[counter] } else { rng.u8(..=none[counter]) });
            let mut read_back = none;
            for inst in wait.instructions(processor) {
                assert_eq!(inst.check(processor), Ok(()));
                read_back = read_back.and(Waitcnt::of(&inst, processor).unwrap());
            }
            assert_eq!(read_back, wait, "on {}", processor.name);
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
        ("fiji", "s_mov_b64 s[0:1], 0x123456789", "32-bit literal"),
        ("fiji", "s_mov_b64 s[1:2], 0", "misaligned"),
        ("fiji", "flat_load_dword v0, v[0:1] offset:4", "offset"),
        ("fiji", "v_add_u32_e32 v0, s[0:1], v1, v2", "vcc"),
        ("fiji", "v_and_b32 v0, -v1, v2", "modifier"),
        ("hawaii", "v_qsad_pk_u16_u8 v[0:1], v[1:2], v3, v[4:5]", "overlap"),
        ("tahiti", "buffer_load_dwordx3 v[0:2], off, s[0:3], 0", "no instruction"),
        ("gfx908", "global_load_dword a0, v[0:1], off", "register file"),
        ("gfx90a", "v_add_f64 v[1:2], v[2:3], v[4:5]", "misaligned"),
        ("gfx1010", "scratch_load_dword v0, v1, s2", "not both"),
        ("gfx1030", "v_fma_f32 v0, s0, s1, s2", "constant bus"),
        ("gfx1030", "v_cmp_eq_u32 vcc, v0, v1", "width"),
        ("gfx1100", "v_add_f16_e32 v128.l, v0.l, v1.h", "v127"),
        ("gfx1201", "buffer_load_b32 v0, off, s[0:3], 4", "SGPR or 0"),
    ];
    for (cpu, line, reason) in cases {
        let error = parse(line, Processor::named(cpu).unwrap(), &|_| None).unwrap_err();
        assert!(error.contains(reason), "{line}: {error}");
    }
}

/// What LLVM's assembler says to each line.
fn llvm_answers(lines: &[(String, Vec<u8>)], processor: &Processor) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, lines.iter().map(|(text, _)| format!("{text}\n.long 7\n")).collect::<String>()).unwrap();
    let mut command = std::process::Command::new("llvm-mc-22");
    command.args(["-triple=amdgcn", "-show-encoding", "-mcpu", processor.name]);
    command.arg(format!("-mattr=+wavefrontsize{}", processor.wave_size.lanes));
    let output = String::from_utf8(command.arg(file.path()).output().unwrap().stdout).unwrap();
    assert_eq!(output.matches(".long").count(), lines.len());
    output.split(".long\t7").map(|answer| answer.trim().into()).collect()
}

#[test]
#[ignore = "needs llvm-mc-22"]
fn encodings_equal_llvms() {
    let mut faults = String::new();
    for processor in processors() {
        let samples = samples(processor);
        let mut lines: Vec<_> = samples.iter().map(|inst| (inst.text(processor), bytes(inst, processor))).collect();
        lines.extend(duals(&samples, processor).iter().map(|dual| (dual.text(processor), dual_bytes(dual, processor))));

        for ((text, bytes), answer) in lines.iter().zip(llvm_answers(&lines, processor)) {
            let listed = bytes.iter().map(|byte| format!("{byte:#04x}")).collect::<Vec<_>>().join(",");
            if !answer.contains(&format!("[{listed}]")) {
                faults +=
                    &format!("{}/{}: {text} is {listed}, not: {answer}\n", processor.name, processor.wave_size.lanes);
            }
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn a_generation_changes_the_one_that_it_starts_from() {
    let processors = "gfx9 - generation\ncdna gfx9 generation\nrdna gfx9 generation";
    let changes_of = |generation: &str| match generation {
        "cdna" => Some("[Sop2]\ns_old -\ns_new 1 | b32 <- b32 b32 |".into()),
        "rdna" => Some("[Sop2]\ns_new 2".into()),
        _ => None,
    };
    let rust = generator::translate(processors, "[Sop2]\ns_old 1 | b32 <- b32 b32 |", changes_of);

    let lists = rust.instructions.split("encodings: [").skip(1).map(|rest| rest.split_once(']').unwrap().0);
    let numbers = |list: &str| list.split(", ").map(|packed| packed.parse::<u64>().unwrap() as u16).collect::<Vec<_>>();
    assert_eq!(lists.map(numbers).collect::<Vec<_>>(), [[1, 0, 1], [0, 1, 2]]);
}
