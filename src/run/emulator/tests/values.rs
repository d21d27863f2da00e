//! What the instructions compute that compilers rarely emit, and that the execution tests therefore miss.

use super::{assemble, launch, program_of};
use crate::isa::{self, Processor};
use crate::run::emulator::fetch::Fetcher;
use crate::run::emulator::mode::Mode;
use crate::run::emulator::vector::Alu;
use crate::run::emulator::wave::Wave;
use crate::run::emulator::{memory, vector};
use crate::run::{Approx, Argument, Launch};

/// Makes `s[4:7]` a descriptor of the buffer, with `flags` for its last dword.
fn descriptor(flags: u32) -> String {
    format!("s_mov_b32 s6, 256; s_mov_b32 s7, {flags}")
}

/// What the program leaves in `v1`, in each lane.
fn lanes(cpu: &str, source: &str, approx: Approx) -> Vec<u32> {
    let [add, add_with_carry] = match cpu {
        "hawaii" => ["v_add_i32", "v_addc_u32"],
        "fiji" | "stoney" => ["v_add_u32", "v_addc_u32"],
        _ => ["v_add_co_u32", "v_addc_co_u32"],
    };
    let address = format!("v_lshlrev_b32 v0, 2, v0; {add} v2, vcc, v2, v0; {add_with_carry} v3, vcc, 0, v3, vcc");
    let program = assemble(cpu, &format!("{source}; s_waitcnt 0; {address}; flat_store_dword v[2:3], v1"));
    let buffer = program.run(&Launch { approx, ..launch(64) }).unwrap().buffers.remove(0).unwrap();
    buffer.as_chunks().0.iter().map(|&dword| u32::from_le_bytes(dword)).collect()
}

/// What lane 0 alone computes in `v[8:11]`, which start as 0.
fn results(cpu: &str, source: &str) -> [u32; 4] {
    let setup = "s_mov_b32 m0, -1; v_mov_b32 v8, 0; v_mov_b32 v9, 0; v_mov_b32 v10, 0; v_mov_b32 v11, 0";
    let program = assemble(cpu, &format!("{setup}; {source}; s_waitcnt 0; flat_store_dwordx4 v[2:3], v[8:11]"));
    let outcome = program.run(&launch(1)).unwrap_or_else(|error| panic!("{source}: {error}"));
    let (dwords, _) = outcome.buffers[0].as_ref().unwrap().as_chunks();
    [0, 1, 2, 3].map(|index| u32::from_le_bytes(dwords[index]))
}

/// Instructions that put these dwords in the registers of a bank, from `first` on.
fn set(bank: char, first: usize, dwords: &[u32]) -> String {
    dwords.iter().zip(first..).map(|(dword, index)| format!("{bank}_mov_b32 {bank}{index}, {dword};")).collect()
}

#[test]
fn a_widened_load_sees_garbage_beyond_its_buffer() {
    let source = "flat_load_dwordx4 v[4:7], v[2:3]; s_waitcnt vmcnt(0); flat_store_dword v[2:3], v7";
    let outcome = assemble("fiji", source).run(&Launch::new(1, 1, [Argument::Buffer(vec![0; 12])])).unwrap();
    assert_eq!(outcome.buffers[0].as_ref().unwrap()[..4], memory::garbage(3).to_le_bytes());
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

#[test]
fn fast_paths_agree_with_the_general_path() {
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
        let program = program_of(processor, isa::parse(line, processor, &|_| None));
        let descriptor = &program.kernels[0].descriptor;
        let mut alu = Alu::new(processor, Approx::Nearest);
        let mut taken = 0;
        let mut wave = Wave::new(descriptor, memory::Scratch::new(0, 0, 64));
        let step = Fetcher::new(&program, descriptor).fetch(&wave).unwrap();
        wave.set_exec(u64::MAX);
        for _ in 0..2000 {
            // Sparse bits make ties, zeros and denormals; dense ones make infinities and NaNs.
            let mut bits = || match rng.u8(..4) {
                0 => rng.u32(..) | rng.u32(..),
                _ => rng.u32(..) & (rng.u32(..) & rng.u32(..) | 0xfc00_fc00),
            };
            for row in &mut wave.vgprs {
                row.fill(bits());
            }
            wave.sgprs[..2].fill_with(bits);
            wave.mode = Mode::new(if rng.bool() { descriptor.mode } else { rng.u8(..).into() }, processor);
            let before = wave.vgprs.clone();
            if vector::fast::execute(&mut alu, &mut wave, &step) {
                let result = wave.rows(step.def(0)).to_vec();
                wave.vgprs = before;
                vector::execute(&mut alu, &mut wave, &step).unwrap();
                assert_eq!(result, wave.rows(step.def(0)), "{line}");
                taken += 1;
            }
        }
        assert!(taken > 200, "{line}: {taken}");
    }
}

#[test]
fn rare_vector_instructions() {
    const LOWEST: u32 = f32::MIN.to_bits();
    for (cpu, source, expected) in [
        ("gfx900", "v_mov_b32 v8, 1; v_mov_b32 v10, 2; v_swap_b32 v8, v10", [2, 0, 1, 0]),
        ("gfx900", "v_mov_b32 v8, 1; s_mov_b64 exec, 2; v_swap_b32 v8, v10; s_mov_b64 exec, 1", [1, 0, 0, 0]),
        ("fiji", "v_mov_b32 v8, 0x11223344; v_cvt_pkaccum_u8_f32 v8, 4.0, 2", [0x1104_3344, 0, 0, 0]),
        ("hawaii", "v_mov_b32 v9, 5; v_cvt_pkaccum_u8_f32 v8, 0x43a00000, v9", [0xff00, 5, 0, 0]),
        ("hawaii", "v_mullit_f32 v8, 2.0, -2.0, 1.0; v_mullit_f32 v9, 2.0, -2.0, 0", [0xc080_0000, LOWEST, 0, 0]),
        (
            "hawaii",
            "v_mov_b32 v4, 0x7f800000; v_mullit_f32 v8, 0, v4, 1.0; v_mullit_f32 v9, 1.0, -v4, 1.0",
            [0, LOWEST, 0, 0],
        ),
        (
            "hawaii",
            "v_cmps_lt_f32 s[8:9], 1.0, 2.0; v_cmps_u_f64 vcc, 1.0, v[8:9]; v_mov_b32 v8, s8; v_mov_b32 v9, vcc_lo",
            [1, 0, 0, 0],
        ),
        (
            "hawaii",
            "v_mov_b32 v8, 7; v_cmpsx_gt_f32 vcc, 1.0, v8; v_mov_b32 v9, 3; v_cmpsx_lt_f32 vcc, 1.0, v8; v_mov_b32 v9, 4; s_mov_b64 exec, 1",
            [7, 3, 0, 0],
        ),
    ] {
        assert_eq!(results(cpu, source), expected, "{source}");
    }
}

#[test]
fn rare_scalar_instructions() {
    for (source, expected) in [
        ("s_call_b64 s[8:9], 2; v_mov_b32 v9, v8; s_branch to 2; v_mov_b32 v8, 5; s_setpc_b64 s[8:9]", [5, 5, 0, 0]),
        ("s_setvskip 4, 2; v_mov_b32 v8, 1; s_mov_b32 s8, 2; s_setvskip 4, 1; v_mov_b32 v9, s8", [0, 2, 0, 0]),
        ("s_cbranch_cdbgsys_or_user to 1; v_mov_b32 v8, 1", [1, 0, 0, 0]),
        (
            "s_set_gpr_idx_on 2, gpr_idx(SRC0); s_set_gpr_idx_mode gpr_idx(DST); v_mov_b32 v8, 1; s_set_gpr_idx_off",
            [0, 0, 1, 0],
        ),
        ("v_mov_b32 v8, 1; s_setkill 0", [1, 0, 0, 0]),
        ("v_mov_b32 v8, 1; s_setkill 1", [0; 4]),
        ("v_mov_b32 v8, 1; s_endpgm_saved", [0; 4]),
    ] {
        assert_eq!(results("gfx900", source), expected, "{source}");
    }
}

#[test]
fn a_fork_runs_the_smaller_arm_first_and_joins() {
    // Each arm gives its lanes its number, plus 16 if the other arm ran before it.
    let arm = |number: u32| format!("v_or_b32 v1, s12, {number}; s_mov_b32 s12, 16");
    let [not_taken, taken] = [1, 2].map(arm);
    let arms = format!("{not_taken}; s_branch to 3; {taken}; s_cbranch_join s13; s_mov_b64 exec, -1");
    for fork in ["s_cbranch_i_fork vcc, 4", "s_getpc_b64 s[8:9]; s_add_u32 s8, s8, 24; s_cbranch_g_fork vcc, s[8:9]"] {
        let first_and_last_lane = |taken_lanes: u32| {
            let setup = format!("s_mov_b64 s[12:13], 0; v_cmp_gt_u32 vcc, {taken_lanes}, v0");
            let lanes = lanes("fiji", &format!("{setup}; {fork}; {arms}"), Approx::Nearest);
            [lanes[0], lanes[63]]
        };
        assert_eq!([0, 10, 50, 64].map(first_and_last_lane), [[1, 1], [2, 17], [18, 1], [2, 2]], "{fork}");
    }
}

#[test]
fn scalar_stores_and_atomics() {
    let prepare =
        format!("{}; {} s_buffer_store_dwordx2 s[8:9], s[4:7], 32; s_waitcnt 0", descriptor(0), set('s', 8, &[5, 7]));
    let observe = "s_waitcnt 0; s_load_dwordx2 s[10:11], s[4:5], 32; s_waitcnt 0; \
        v_mov_b32 v8, s8; v_mov_b32 v9, s9; v_mov_b32 v10, s10; v_mov_b32 v11, s11";
    // The results are s[8:9], and then the two dwords in memory.
    for (data, operation, expected) in [
        (&[3][..], "s_atomic_add s8, s[4:5], 32", [3, 7, 8, 7]),
        (&[3], "s_atomic_sub s8, s[4:5], 36 glc", [7, 7, 5, 4]),
        (&[9, 5], "s_atomic_cmpswap s[8:9], s[4:5], 32 glc", [5, 5, 9, 7]),
        (&[9, 6], "s_buffer_atomic_cmpswap s[8:9], s[4:7], 32 glc", [5, 6, 5, 7]),
        (&[u32::MAX, 1], "s_buffer_atomic_add_x2 s[8:9], s[4:7], 32 glc", [5, 7, 4, 9]),
        (&[0, u32::MAX], "s_atomic_smin_x2 s[8:9], s[4:5], 32", [0, u32::MAX, 0, u32::MAX]),
        (&[3], "s_buffer_atomic_swap s8, s[4:7], 256 glc", [0, 7, 5, 7]),
    ] {
        let source = format!("{prepare}; {} {operation}; {observe}", set('s', 8, data));
        assert_eq!(results("gfx900", &source), expected, "{operation}");
    }
}

#[test]
fn the_scalar_unit_sees_scratch_swizzled() {
    let base = "s_add_u32 s8, s0, s6; s_addc_u32 s9, s1, 0; s_and_b32 s9, s9, 0xffff; s_mov_b32 s10, 8";
    let write = "buffer_store_dword v0, off, s[0:3], s6 offset:8; s_waitcnt 0";
    let lanes_2_and_3_to_4_and_5 = "s_scratch_load_dwordx2 s[12:13], s[8:9], s10 offset:8; s_waitcnt 0; s_scratch_store_dwordx2 s[12:13], s[8:9], 528";
    let read = "s_waitcnt 0; buffer_load_dword v1, off, s[0:3], s6 offset:8";
    let lanes = lanes("gfx900", &format!("{base}; {write}; {lanes_2_and_3_to_4_and_5}; {read}"), Approx::Nearest);
    assert_eq!(lanes[..7], [0, 1, 2, 3, 2, 3, 6]);
}

#[test]
fn rare_lds_instructions() {
    let prepare = format!("{} ds_write_b128 v0, v[4:7]; s_waitcnt 0", set('v', 4, &[10, 20, 3, 0xffff_fffc]));
    let observe = "s_waitcnt 0; ds_read_b64 v[10:11], v0";
    // The results are what the instruction returns, and then the first two dwords of LDS.
    for (operands, operation, expected) in [
        (&[0][..], "ds_sub_src2_u32 v4 offset:2", [0, 0, 7, 20]),
        (&[4], "ds_rsub_src2_u32 v4 offset:0x7fff", [0, 0, 10, -10i32 as u32]),
        (&[3 << 17 | 4], "ds_write_src2_b32 v0 offset:3; ds_write_src2_b32 v0 offset:0x8003", [0, 0, 0xffff_fffc, 20]),
        (&[2 << 17 | 4], "ds_min_src2_i32 v4 offset:0x8000", [0, 0, 10, 0xffff_fffc]),
        (&[0], "ds_add_src2_u64 v4 offset:2", [0, 0, 13, 16]),
        (&[0], "ds_max_src2_f32 v4 offset:1", [0, 0, 20, 20]),
        (&[1, 2], "ds_wrxchg2_rtn_b32 v[8:9], v0, v4, v5 offset0:1", [20, 10, 2, 1]),
        (&[4, 100], "ds_wrap_rtn_b32 v8, v0, v4, v5", [10, 0, 6, 20]),
        (&[11, 100], "ds_wrap_rtn_b32 v8, v0, v4, v5", [10, 0, 110, 20]),
        (&[1, 0x8000_0002], "ds_condxchg32_rtn_b64 v[8:9], v0, v[4:5]", [10, 20, 10, 2]),
    ] {
        let source = format!("{prepare}; {} {operation}; {observe}", set('v', 4, operands));
        assert_eq!(results("fiji", &source), expected, "{operation}");
    }
}

#[test]
fn lds_is_addressed_by_m0_and_the_lane() {
    let in_lanes_0_to_3 = |source: &str| {
        let setup =
            format!("{}; s_mov_b64 exec, 15; v_lshlrev_b32 v4, 2, v0; s_mov_b32 m0, 16; s_nop 0", descriptor(0));
        lanes("gfx900", &format!("{setup}; {source}"), Approx::Nearest)[..4].to_vec()
    };
    assert_eq!(in_lanes_0_to_3("ds_write_addtid_b32 v0 offset:8; ds_read_b32 v1, v4 offset:24"), [0, 1, 2, 3]);
    assert_eq!(in_lanes_0_to_3("ds_write_b32 v4, v4 offset:24; ds_read_addtid_b32 v1 offset:8"), [0, 4, 8, 12]);

    let fill = "v_mov_b32 v5, 0x04030201; buffer_store_dword v5, off, s[4:7], 0 offset:4; s_waitcnt 0";
    for load in ["buffer_load_ubyte v0, s[4:7], 0 offen offset:4 lds", "global_load_ubyte v0, s[4:5] offset:4 lds"] {
        assert_eq!(
            in_lanes_0_to_3(&format!("{fill}; {load}; s_waitcnt 0; ds_read_b32 v1, v4 offset:20")),
            [1, 2, 3, 4]
        );
    }
    let store = "v_mov_b32 v5, 9; ds_write_addtid_b32 v5; s_waitcnt 0; buffer_store_lds_dword s[4:7], 32 lds";
    assert_eq!(in_lanes_0_to_3(&format!("{store}; buffer_load_dword v1, off, s[4:7], 32")), [9; 4]);
}

/// A format as a typed instruction states it.
const fn typed(data_format: u32, number_format: u32) -> u32 {
    number_format << 4 | data_format
}

const UNORM: u32 = 0;
const SNORM: u32 = 1;
const SSCALED: u32 = 3;
const UINT: u32 = 4;
const SINT: u32 = 5;
const FLOAT: u32 = 7;
const DATA_16_16: u32 = 5;
const DATA_10_11_11: u32 = 6;
const DATA_2_10_10_10: u32 = 9;
const DATA_8_8_8_8: u32 = 10;

fn floats(values: [f32; 4]) -> [u32; 4] {
    values.map(f32::to_bits)
}

/// Runs a load into `v[8:11]` from a buffer that starts with `element`.
fn load_element(cpu: &str, flags: u32, element: u32, load: &str) -> [u32; 4] {
    let fill = format!("v_mov_b32 v4, {element}; flat_store_dword v[2:3], v4");
    results(cpu, &format!("{}; {fill}; {load}", descriptor(flags)))
}

#[test]
fn formatted_loads_convert_each_component() {
    for (format, element, expected) in [
        (typed(DATA_8_8_8_8, UNORM), 0xff33_00ff, floats([1.0, 0.0, 0.2, 1.0])),
        (typed(DATA_8_8_8_8, SNORM), 0x0081_807f, floats([1.0, -1.0, -1.0, 0.0])),
        (typed(DATA_16_16, SSCALED), 0xfffe_0003, floats([3.0, -2.0, 0.0, 0.0])),
        (typed(DATA_16_16, FLOAT), 0xc200_3800, floats([0.5, -3.0, 0.0, 0.0])),
        (typed(DATA_10_11_11, FLOAT), 0x1c0 << 22 | 0x420 << 11 | 0x3c0, floats([1.0, 3.0, 0.5, 0.0])),
        (typed(DATA_2_10_10_10, UINT), 2 << 30 | 1000 << 20 | 5 << 10 | 1, [1, 5, 1000, 2]),
        (typed(DATA_2_10_10_10, SINT), 2 << 30 | 1000 << 20, [0, 0, -24i32 as u32, -2i32 as u32]),
    ] {
        let load = format!("tbuffer_load_format_xyzw v[8:11], off, s[4:7], 0 format:{format}");
        assert_eq!(load_element("hawaii", 0, element, &load), expected, "{load}");
    }

    // The descriptor selects the third component, the constant 1, the first component, and the constant 0.
    let flags = DATA_8_8_8_8 << 15 | UINT << 12 | 0o0416;
    let load = "buffer_load_format_xyzw v[8:11], off, s[4:7], 0";
    assert_eq!(load_element("fiji", flags, 0x0504_0302, load), [4, 1, 2, 0]);
    assert_eq!(load_element("fiji", flags, 0x0504_0302, &format!("{load} offset:256")), [0, 1, 0, 0]);
    let to_lds =
        "s_mov_b32 m0, 8; s_nop 0; buffer_load_format_x off, s[4:7], 0 lds; s_waitcnt 0; ds_read_b32 v8, v0 offset:8";
    assert_eq!(load_element("gfx900", flags, 0x0504_0302, to_lds), [4, 0, 0, 0]);
}

#[test]
fn d16_formats_are_packed_where_the_processor_packs_them() {
    let flags = DATA_8_8_8_8 << 15 | UNORM << 12 | 0o7654;
    for (cpu, load, expected) in [
        ("fiji", "buffer_load_format_d16_xyz v[8:10], off, s[4:7], 0", [0x3c00, 0, 0x3c00, 0]),
        ("stoney", "buffer_load_format_d16_xyzw v[8:9], off, s[4:7], 0", [0x3c00, 0x3c00_3c00, 0, 0]),
        ("gfx900", "v_mov_b32 v8, 7; buffer_load_format_d16_hi_x v8, off, s[4:7], 0", [0x3c00_0007, 0, 0, 0]),
    ] {
        assert_eq!(load_element(cpu, flags, 0xffff_00ff, load), expected, "{load}");
    }
}

#[test]
fn formatted_stores_round_and_saturate() {
    for (store, format, components, expected) in [
        ("xyzw v[4:7]", typed(DATA_8_8_8_8, UNORM), floats([2.0, -1.0, 0.2, 0.5]), 0x8033_00ff),
        ("xyzw v[4:7]", typed(DATA_8_8_8_8, SNORM), floats([2.0, -2.0, f32::NAN, 0.5]), 0x4000_817f),
        ("xy v[4:5]", typed(DATA_8_8_8_8, SINT), [300, -5i32 as u32, 1, 1], 0x0000_fb7f),
        ("xyz v[4:6]", typed(DATA_10_11_11, FLOAT), floats([1.0, -3.0, 0.5, 0.0]), 0x1c0 << 22 | 0x3c0),
        ("d16_xy v4", typed(DATA_16_16, FLOAT), [0xc200_3800, 0, 0, 0], 0xc200_3800),
    ] {
        let store = format!("tbuffer_store_format_{store}, off, s[4:7], 0 format:{format}");
        let source = format!("{}; {} {store}; flat_load_dword v8, v[2:3]", descriptor(0), set('v', 4, &components));
        assert_eq!(results("gfx900", &source)[0], expected, "{store}");
    }
}
