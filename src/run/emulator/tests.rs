//! Small programs in assembly: one that breaks each rule, and what instructions that compilers rarely emit compute.
//!
//! Every program starts with a buffer of 256 bytes at `s[4:5]` and `v[2:3]`, and the lane's id in `v0`. It has 16
//! VGPRs, 32 SGPRs, 256 bytes of LDS, and 16 bytes of scratch whose wave offset is in `s6`.

use super::kernel::{Descriptor, Inputs, Kernel, Parameter};
use super::memory::IMAGE_BASE;
use super::object::Image;
use super::special::Mode;
use super::*;
use crate::isa::{self, Accepts, Inst, Opcode, Operand, Reg};
use crate::run::{Approx, Argument};

const PROLOGUE: &str = "s_load_dwordx2 s[4:5], s[4:5], 0; s_waitcnt lgkmcnt(0); v_mov_b32 v2, s4; v_mov_b32 v3, s5";
const KEEP_DENORMALS: u32 = 0xf0;

fn load(processor: &'static Processor, xnack: bool, insts: impl Iterator<Item = Inst>) -> Program {
    let mut image = Image::default();
    insts.for_each(|inst| inst.encode(processor, &mut image.bytes));
    image.executable.push(0..image.bytes.len() as u64);
    let descriptor = Descriptor {
        entry: IMAGE_BASE,
        lds_bytes: 256,
        scratch_bytes: 16,
        vgprs: 16,
        sgprs: 32,
        user_sgprs: 6,
        work_item_ids: 1,
        mode: Mode(KEEP_DENORMALS | Mode::IEEE | Mode::DX10_CLAMP),
        inputs: Inputs::SCRATCH_BUFFER | Inputs::KERNARG_PTR | Inputs::WAVE_OFFSET,
    };
    let parameters = vec![Parameter { kind: "global_buffer".into(), offset: 0, size: 8, pointee_align: 1 }];
    let kernel = Kernel { name: "test".into(), parameters, kernarg_bytes: 8, max_group_size: 128, descriptor };
    Program { processor, xnack, image, kernels: vec![kernel] }
}

fn assemble(cpu: &str, source: &str) -> Program {
    let processor = Processor::named(cpu.trim_end_matches(":xnack")).unwrap();
    let source = format!("{PROLOGUE}; {source}; s_endpgm");
    let lines = source.split(';').map(str::trim).filter(|line| !line.is_empty());
    let parse = |line: &str| match line.split_once(" to ") {
        // A branch, with its distance in dwords.
        Some((name, distance)) => {
            let distance = Operand::Const(distance.parse::<i16>().unwrap().cast_unsigned().into());
            Inst::new(Opcode::named(name, processor).next().unwrap(), &[distance])
        }
        None => isa::parse(line, processor, &|_| None).unwrap_or_else(|error| panic!("{line}: {error}")),
    };
    load(processor, cpu.ends_with(":xnack"), lines.map(parse))
}

fn launch(work_items: u32) -> Launch {
    Launch { step_limit: 10_000, ..Launch::new(work_items, work_items, [Argument::Buffer(vec![0; 256])]) }
}

/// The program must run as it is, and fail with this message without the part between `<` and `>`.
#[track_caller]
fn needs(cpu: &str, source: &str, message: &str) {
    let parts: Vec<&str> = source.split(['<', '>']).collect();
    assemble(cpu, &parts.concat()).run(&launch(64)).unwrap();
    fails(cpu, &[parts[0], parts[2]].concat(), message);
}

#[track_caller]
fn fails(cpu: &str, source: &str, message: &str) {
    let error = assemble(cpu, source).run(&launch(128)).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

/// What the program leaves in `v1`, in each lane.
fn lanes(cpu: &str, source: &str, approx: Approx) -> Vec<u32> {
    let add = if cpu.starts_with("gfx9") { ["v_add_co_u32", "v_addc_co_u32"] } else { ["v_add_u32", "v_addc_u32"] };
    let address = format!("v_lshlrev_b32 v0, 2, v0; {} v2, vcc, v2, v0; {} v3, vcc, 0, v3, vcc", add[0], add[1]);
    let program = assemble(cpu, &format!("{source}; {address}; flat_store_dword v[2:3], v1"));
    let buffer = program.run(&Launch { approx, ..launch(64) }).unwrap().buffers.remove(0).unwrap();
    buffer.as_chunks().0.iter().map(|&dword| u32::from_le_bytes(dword)).collect()
}

#[test]
fn a_fault_names_its_place() {
    let source = "s_mov_b32 m0, -1; v_lshlrev_b32 v1, 3, v0; ds_write_b32 v1, v0";
    let expected = "an access of 4 bytes at offset 256 is outside LDS, of 256 bytes\n  at 0x1c: ds_write_b32 v1, v0\n  \
        in kernel 'test', group (0, 0, 0), wave 0, lane 32";
    fails("fiji", source, expected);
}

#[test]
fn results_must_be_waited_for() {
    let load = "flat_load_dword v1, v[2:3]";
    needs("fiji", &format!("{load}; <s_waitcnt vmcnt(0);> v_mov_b32 v4, v1"), "v1 is read without a wait on vmcnt");
    needs("fiji", &format!("{load}; <s_waitcnt vmcnt(0);> v_mov_b32 v1, 0"), "v1 is overwritten");
    needs(
        "fiji",
        &format!("{load}; <flat_store_dword v[2:3], v0;> s_waitcnt vmcnt(1); v_mov_b32 v4, v1"),
        "v1 is read",
    );
    needs("gfx900", "v_mov_b32 v4, 0; ds_read_b32 v1, v4; <s_waitcnt lgkmcnt(0);> v_mov_b32 v4, v1", "on lgkmcnt");
    let two_loads = "s_load_dword s8, s[4:5], 0; s_load_dword s9, s[4:5], 4; s_waitcnt lgkmcnt(1)";
    needs("fiji", &format!("{two_loads}; <s_waitcnt lgkmcnt(0);> s_mov_b32 s10, s8"), "s8 is read");
    let flat_lds = "v_mov_b32 v4, 0; v_mov_b32 v5, 0x10000; flat_load_dword v1, v[4:5]; s_waitcnt vmcnt(0)";
    needs("gfx900", &format!("{flat_lds}; <s_waitcnt lgkmcnt(0);> v_mov_b32 v4, v1"), "on lgkmcnt");
}

#[test]
fn stores_must_be_waited_for() {
    let store = "s_mov_b64 s[8:9], 0; s_mov_b64 s[10:11], 0; buffer_store_dword v0, v[2:3], s[8:11], 0 addr64";
    needs(
        "tahiti",
        &format!("{store}; <s_waitcnt expcnt(0);> v_mov_b32 v0, 0"),
        "v0 is overwritten without a wait on expcnt",
    );
    needs("gfx900", "v_mov_b32 v4, 0; ds_write_b32 v4, v0; <s_waitcnt lgkmcnt(0);> s_barrier", "a barrier is reached");
    needs("fiji", "s_load_dword s8, s[4:5], 0; <s_waitcnt lgkmcnt(0);> flat_store_dword v[2:3], v0", "may overtake");
}

#[test]
fn hazards_need_their_wait_states() {
    for (cpu, producer, states, consumer) in [
        ("gfx900", "v_readfirstlane_b32 s4, v2; v_mov_b32 v4, 0", 4, "global_load_dword v1, v4, s[4:5]"),
        ("tahiti", "v_readfirstlane_b32 s4, v2", 4, "s_load_dword s8, s[4:5], 0"),
        ("tahiti", "s_mov_b64 s[6:7], 0", 4, "s_buffer_load_dword s8, s[4:7], 0"),
        ("hawaii", "v_readfirstlane_b32 s8, v0", 4, "v_readlane_b32 s9, v0, s8"),
        ("fiji", "v_cmp_eq_u32 vcc, 0, v0", 4, "v_div_fmas_f32 v1, v0, v0, v0"),
        ("fiji", "v_mov_b32 v4, v0", 2, "v_mov_b32_dpp v1, v4 row_shr:1"),
        ("fiji", "v_cmpx_eq_u32 vcc, 0, v0", 5, "v_mov_b32_dpp v1, v0 row_shr:1"),
        ("hawaii", "flat_store_dwordx4 v[2:3], v[4:7]", 1, "v_mov_b32 v6, 0"),
        ("fiji", "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 0", 2, "s_getreg_b32 s8, hwreg(HW_REG_MODE)"),
        ("hawaii", "s_setreg_b32 hwreg(HW_REG_MODE, 4, 2), s4", 1, "s_setreg_b32 hwreg(HW_REG_MODE, 6, 2), s4"),
        ("fiji", "s_mov_b32 m0, 0", 1, "s_sendmsg 1"),
        ("gfx900", "s_mov_b32 m0, 0", 1, "s_movrels_b32 s8, s4"),
        ("gfx900:xnack", "flat_load_dword v1, v[2:3]", 1, "flat_load_dword v2, v[2:3]"),
        ("gfx900:xnack", "flat_load_dword v1, v[2:3]", 1, "flat_store_dword v[2:3], v0"),
    ] {
        let all_but_one = if states > 1 { format!("s_nop {}", states - 2) } else { String::new() };
        needs(cpu, &format!("{producer}; {all_but_one}; <s_nop 0;> {consumer}"), "missing wait state");
    }
}

#[test]
fn vccz_must_be_fresh() {
    needs("fiji", "s_mov_b32 vcc_lo, 0; <s_mov_b64 vcc, vcc;> s_cbranch_vccz to 0", "vccz may be stale");
    let pending = "s_load_dword s8, s[4:5], 0; v_cmp_eq_u32 vcc, 0, v0; s_waitcnt lgkmcnt(0)";
    needs("hawaii", &format!("{pending}; <s_mov_b64 vcc, vcc;> s_cbranch_vccz to 0"), "vccz may be stale");
}

#[test]
fn registers_must_be_declared() {
    fails("fiji", "v_mov_b32 v16, 0", "v16 is beyond the 16 VGPRs");
    fails("fiji", "s_mov_b32 s32, 0", "33 SGPRs and 0 extra ones are beyond the 32");
    fails("fiji", "s_mov_b32 s31, 0; s_mov_b64 vcc, 0", "32 SGPRs and 2 extra ones");
    fails("fiji", "s_mov_b32 m0, 12; v_movreld_b32 v4, v0", "the index 12 in m0");
}

#[test]
fn accesses_must_stay_in_bounds() {
    fails(
        "gfx900",
        "global_store_dword v[2:3], v0, off offset:256",
        "at offset 256 is outside argument 0, of 256 bytes",
    );
    fails("gfx900", "global_load_ubyte v1, v[2:3], off offset:-1", "at offset -1 is outside argument 0");
    fails("gfx900", "global_load_dwordx2 v[4:5], v[2:3], off offset:252", "outside argument 0");
    fails("fiji", "s_mov_b64 s[4:5], 0; s_load_dword s8, s[4:5], 0", "at 0x0 is outside every buffer");
    fails("fiji", "s_getpc_b64 s[4:5]; v_mov_b32 v2, s4; v_mov_b32 v3, s5; flat_store_dword v[2:3], v0", "read-only");
    fails("fiji", "buffer_store_dword v0, off, s[0:3], s6 offset:16", "at offset 16 is outside scratch, of 16 bytes");
    fails("fiji", "buffer_store_dword v0, off, s[0:3], 0", "outside this wave's scratch");
    fails("fiji", "buffer_store_dwordx2 v[0:1], off, s[0:3], s6", "one dword at most");
    fails("fiji", "v_mov_b32 v4, -4; buffer_store_dword v0, v4, s[0:3], s6 offen offset:4", "is negative");
    fails("fiji", "v_mov_b32 v4, 0; v_mov_b32 v5, 0x20000; flat_load_dword v1, v[4:5]", "flat_scratch is not set up");
    needs("fiji", "<s_mov_b32 m0, -1;> ds_read_u8 v1, v0", "the bound in m0");
    fails("fiji", "s_mov_b32 m0, -1; ds_read_b32 v1, v0", "0x1 is not aligned to 4 bytes");
    fails("tahiti", "s_mov_b32 m0, -1; v_mov_b32 v4, -4; ds_read_b32 v1, v4 offset:4", "a negative LDS address");
}

#[test]
fn a_widened_load_sees_garbage_beyond_its_buffer() {
    let source = "flat_load_dwordx4 v[4:7], v[2:3]; s_waitcnt vmcnt(0); flat_store_dword v[2:3], v7";
    let outcome = assemble("fiji", source).run(&Launch::new(1, 1, [Argument::Buffer(vec![0; 12])])).unwrap();
    assert_eq!(outcome.buffers[0].as_ref().unwrap()[..4], memory::garbage(3).to_le_bytes());
}

#[test]
fn a_kernel_must_end() {
    fails("fiji", "s_trap 2", "the kernel trapped");
    fails("fiji", "s_branch to -1", "the step limit of 10000");
    fails("fiji", "s_branch to 100", "execution has left the program's code");
    fails("fiji", "v_cmp_gt_u32 vcc, 64, v0; s_cbranch_vccz to -1; s_barrier", "deadlock: wave 0 waits at the barrier");
}

#[test]
fn what_was_never_written_is_garbage() {
    for source in [
        "",
        "v_mov_b32 v1, s20",
        "v_mov_b32 v4, 8; ds_read_b32 v1, v4; s_waitcnt lgkmcnt(0)",
        "buffer_load_dword v1, off, s[0:3], s6; s_waitcnt vmcnt(0)",
    ] {
        assert_eq!(lanes("gfx900", source, Approx::Nearest)[5] >> 16, 0xdead, "{source}");
    }
}

#[test]
fn estimates_round_as_asked() {
    let third = |approx| lanes("fiji", "v_rcp_f32 v1, 0xc0400000", approx)[0];
    assert_eq!([Approx::Nearest, Approx::Low, Approx::High].map(third), [0xbeaa_aaab, 0xbeaa_aaaa, 0xbeaa_aaab]);
    let root = |approx| lanes("fiji", "v_sqrt_f64 v[4:5], 2.0; v_mov_b32 v1, v4", approx)[0];
    assert_eq!([Approx::Nearest, Approx::Low, Approx::High].map(root), [0x6000_0000, 0x6000_0000, 0x8000_0000]);
}

#[test]
fn instructions_compute_what_the_manual_says() {
    const HALVES: &str = "v_mov_b32 v4, 0x4000c200; v_mov_b32 v1, 0x11112222"; // 2 and -3
    let flushing = "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 4), 0";
    for (cpu, source, in_lane_5) in [
        ("gfx900", "v_pk_mul_f16 v1, v4, v4 op_sel:[1,0] neg_hi:[1,0]", 0xc400_c600),
        ("gfx900", "v_pk_add_i16 v1, v4, v4 clamp", 0x7fff_8400),
        ("gfx900", "v_mad_mixhi_f16 v1, v4, v4, 1.0 op_sel:[1,0,0] op_sel_hi:[1,1,0]", 0xc500_2222),
        ("gfx900", "v_fma_f16 v1, v4, v4, 0", 0x1111_4880),
        ("fiji", "v_fma_f16 v1, v4, v4, 0", 0x4880),
        ("gfx906", "v_dot2_f32_f16 v1, v4, v4, 1.0", 14f32.to_bits()),
        ("fiji", "v_mov_b32_sdwa v1, sext(v4) dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_1", 0xffc2_2222),
        ("fiji", "v_mov_b32_dpp v1, v0 row_shr:2", 3),
        ("fiji", "v_mov_b32_dpp v1, v0 row_shr:6", 0x1111_2222),
        ("fiji", "v_mov_b32_dpp v1, v0 row_shr:6 bound_ctrl:0", 0),
        ("fiji", "v_mov_b32_dpp v1, v0 row_ror:6", 15),
        ("fiji", "ds_swizzle_b32 v1, v0 offset:0xc1f; s_waitcnt lgkmcnt(0)", 5 ^ 3),
        ("fiji", "v_lshlrev_b32 v5, 2, v0; ds_permute_b32 v1, v5, v0 offset:8; s_waitcnt lgkmcnt(0)", 3),
        ("fiji", "v_lshlrev_b32 v5, 2, v0; ds_bpermute_b32 v1, v5, v0 offset:8; s_waitcnt lgkmcnt(0)", 7),
        ("gfx900", "s_set_gpr_idx_on 3, gpr_idx(SRC0); v_mov_b32 v1, v1; s_set_gpr_idx_off", 0x4000_c200),
        ("fiji", "s_mov_b32 s8, 0x0d080401; v_perm_b32 v1, v1, v4, s8", 0xffff_22c2),
        ("fiji", "v_sad_u8 v1, v1, v4, 1", 1 + 0x2f + 0x11 + 0xa0 + 0x22),
        ("fiji", "v_mul_f32 v1, 1, 1.0", 1),
        ("fiji", "v_mad_f32 v1, 1, 1.0, 0", 0),
        ("fiji", &format!("{flushing}; v_mul_f32 v1, 1, 1.0"), 0),
        ("fiji", &format!("{flushing}; v_max_f32 v1, 1, 0"), 1),
        ("gfx900", &format!("{flushing}; v_max_f32 v1, 1, 0"), 0),
        ("fiji", "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 1; v_add_f32 v1, 1, 1.0", 0x3f80_0001),
        // The exact sum is just above a tie, which rounding to f64 first would make a tie.
        ("fiji", "v_mov_b32 v5, 0x3f800800; v_fma_f32 v1, v5, v5, 1", 0x3f80_1001),
        ("fiji", "v_cos_f32 v1, 0.5", (-1f32).to_bits()),
        ("fiji", "v_trig_preop_f64 v[4:5], 1.0, 0; v_mov_b32 v1, v4", 0x6dc9_c882),
    ] {
        assert_eq!(lanes(cpu, &format!("{HALVES}; {source}"), Approx::Nearest)[5], in_lane_5, "{source}");
    }
}

/// A row that is added to the table of instructions needs its case here.
#[test]
fn every_opcode_is_supported() {
    let operand = |inst: &Inst, expected: &isa::OperandInfo| {
        let width = if expected.width == 0 { inst.address_width() } else { expected.width };
        match expected.accepts {
            _ if width == 0 => Operand::Off,
            accepts if accepts.contains(Accepts::VGPR) => Reg::vgpr(4, width).into(),
            accepts if accepts.contains(Accepts::OFF) => Operand::Off,
            _ if expected.ty == isa::Type::Mask => Reg::VCC.into(),
            accepts if accepts.contains(Accepts::SGPR) => Reg::sgpr(8, width).into(),
            _ => Operand::Const(0),
        }
    };
    for processor in ["tahiti", "hawaii", "fiji", "gfx900", "gfx906"].map(|name| Processor::named(name).unwrap()) {
        let is_real = |opcode: &Opcode| opcode.info().format != Format::Pseudo && *opcode != Opcode::v_mov_b32_dpp;
        for opcode in Opcode::all().filter(|opcode| opcode.exists_on(processor)).filter(is_real) {
            let operands = opcode.info().operands;
            let mut inst = Inst::new(opcode, &vec![Operand::Off; operands.len()]);
            operands.iter().enumerate().for_each(|(index, expected)| inst.operands[index] = operand(&inst, expected));
            let program = load(processor, false, [inst, Inst::new(Opcode::s_endpgm, &[])].into_iter());
            // An address is garbage here, so other faults are to be expected.
            let error = program.run(&launch(1)).err().map_or(String::new(), |error| error.to_string());
            assert!(!error.contains("does not support") && !error.contains("instruction"), "{opcode:?}: {error}");
        }
    }
}

#[test]
fn short_cuts_agree_with_the_general_way() {
    let mut rng = fastrand::Rng::with_seed(1);
    for line in [
        "v_sub_f32 v8, s0, v2",
        "v_mad_f32 v8, v0, v2, v4",
        "v_fma_f32 v8, v0, v2, v4",
        "v_add_f64 v[8:9], v[0:1], 1.0",
        "v_mul_f64 v[8:9], v[0:1], s[0:1]",
        "v_fma_f64 v[8:9], v[0:1], v[2:3], v[4:5]",
        "v_pk_add_f16 v8, v0, v2 op_sel:[1,0] op_sel_hi:[0,1]",
        "v_add_f16 v8, 0x3555, v2",
        "v_mul_f16 v8, s0, v2",
        "v_fma_f16 v8, v0, v2, v4 op_sel:[1,0,1,0]",
        "v_fma_f16 v8, v0, v2, v4 op_sel:[0,1,0,1]",
        "v_pk_mul_f16 v8, v0, s0",
        "v_pk_fma_f16 v8, v0, v2, v4 op_sel:[0,1,0]",
    ] {
        let processor = Processor::named("gfx900").unwrap();
        let program = load(processor, false, isa::parse(line, processor, &|_| None).into_iter());
        let descriptor = &program.kernels[0].descriptor;
        let (mut alu, mut taken) = (Alu::new(processor, Approx::Nearest), 0);
        let mut wave = Wave::new(descriptor, memory::Scratch::new(0, 0));
        let step = Code::new(&program, descriptor).fetch(&wave).ok().unwrap();
        wave.set(Reg::EXEC, u64::MAX);
        for _ in 0..2000 {
            // Sparse bits make ties, zeros and denormals; dense ones make infinities and NaNs.
            let mut bits = || match rng.u8(..4) {
                0 => rng.u32(..) | rng.u32(..),
                _ => rng.u32(..) & (rng.u32(..) & rng.u32(..) | 0xfc00_fc00),
            };
            wave.vgprs.iter_mut().for_each(|row| row.fill(bits()));
            wave.sgprs[..2].fill_with(bits);
            wave.mode = if rng.bool() { descriptor.mode } else { Mode(rng.u8(..).into()) };
            let before = wave.vgprs.clone();
            if quick::execute(&mut alu, &mut wave, &step).is_some() {
                let result = wave.rows(step.def(0)).to_vec();
                wave.vgprs = before;
                assert!(vector::execute(&mut alu, &mut wave, &step).is_ok());
                assert_eq!(result, wave.rows(step.def(0)), "{line}");
                taken += 1;
            }
        }
        assert!(taken > 200, "{line}: {taken}");
    }
}

#[test]
fn other_waves_hide_a_wait() {
    let mut program = assemble("fiji", "flat_load_dword v1, v[2:3]; s_waitcnt vmcnt(0)");
    let with_ten_waves = program.run(&launch(64)).unwrap();
    program.kernels[0].descriptor.vgprs = 256;
    let alone = program.run(&launch(64)).unwrap();
    assert_eq!((alone.instructions, alone.cycles), (7, 4 + 20 + 3 * 4 + 320 + 4));
    assert!((alone.cycles / 10..alone.cycles / 9).contains(&with_ten_waves.cycles));
}

#[test]
fn a_trace_shows_what_was_written() {
    let mut trace = Vec::new();
    assemble("fiji", "v_lshrrev_b32 v1, 1, v0").trace(&launch(3), &mut trace).unwrap();
    let trace = String::from_utf8(trace).unwrap();
    assert!(trace.lines().any(|line| line.contains("v_lshrrev_b32") && line.ends_with(" v1=[0*2 1]")), "{trace}");
}
