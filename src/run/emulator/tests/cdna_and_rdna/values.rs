//! What each kind of instruction computes.

use super::lanes;

/// `v4` holds the halves 2 and -3, and `v5` the bytes 1, 2, -1 and 3.
const INPUTS: &str = "v_mov_b32 v4, 0x4000c200; v_mov_b32 v5, 0x03ff0201; v_mov_b32 v1, 0x11112222; s_nop 2";
const NAN: u32 = 0x7fc0_0000;

#[track_caller]
fn check(cases: &[(&str, &str, u32)]) {
    for &(cpu, source, in_lane_5) in cases {
        assert_eq!(lanes(cpu, &format!("{INPUTS}; {source}"))[5], in_lane_5, "{cpu}: {source}");
    }
}

#[test]
fn halves_of_registers() {
    check(&[
        ("gfx1030", "v_add_f16 v1, v4, v4", 0x1111_c600),
        ("gfx90a", "v_add_f16 v1, v4, v4", 0xc600),
        ("gfx1101", "v_add_f16 v1.h, v4.h, v4.l", 0xbc00_2222),
        ("gfx1101", "v_mov_b32 v1, v4; v_fmac_f16 v1.h, v4.h, v4.h", 0x4600_c200),
        ("gfx1101", "v_swap_b16 v1.l, v4.h", 0x1111_4000),
        ("gfx1101", "v_cvt_i32_i16 v1, v4.l", 0xffff_c200),
        ("gfx1030", "v_mov_b32 v1, 0; v_pk_fmac_f16 v1, v4, v4", 0x4400_4880),
    ]);
}

#[test]
fn a_dual_issue_reads_before_it_writes() {
    check(&[
        ("gfx1101", "v_dual_mov_b32 v4, v5 :: v_dual_mov_b32 v1, v4", 0x4000_c200),
        ("gfx1201", "v_dual_mov_b32 v1, v4 :: v_dual_mov_b32 v4, v1", 0x4000_c200),
    ]);
}

#[test]
fn lanes_read_each_other() {
    let without_lane_6 = |source: &str| format!("s_mov_b32 exec_lo, 0xffffffbf; {source}; s_mov_b32 exec_lo, -1");
    let bpermute = "v_mov_b32 v6, 160; ds_bpermute_b32 v1, v6, v0";
    check(&[
        ("gfx1030", "v_mov_b32_dpp v1, v0 dpp8:[7,6,5,4,3,2,1,0]", 2),
        ("gfx1030", "v_mov_b32_dpp v1, v0 row_xmask:3", 6),
        ("gfx1030", &without_lane_6("v_mov_b32_dpp v1, v0 row_xmask:3"), 0x1111_2222),
        ("gfx1030", &without_lane_6("v_mov_b32_dpp v1, v0 row_xmask:3 fi:1"), 6),
        ("gfx1101", "v_add3_u32_e64_dpp v1, v0, v0, v0 row_share:9", 19),
        ("gfx1030", "s_mov_b32 s8, 0x00900000; v_permlanex16_b32 v1, v0, s8, 0", 25),
        ("gfx1030", &without_lane_6("s_mov_b32 s8, 0x00600000; v_permlane16_b32 v1, v0, s8, 0 op_sel:[0,1]"), 0),
        ("gfx1201", "v_mov_b32 v6, 3; v_permlanex16_var_b32 v1, v0, v6", 19),
        ("gfx1101:wave64", "v_permlane64_b32 v1, v0", 37),
        ("gfx1101:wave64", bpermute, 8),
        ("gfx1201:wave64", bpermute, 40),
        ("gfx950", "v_mov_b32 v6, v0; s_nop 1; v_permlane32_swap_b32 v6, v1", 37),
        ("gfx942", "v_mov_b32 v7, v0; s_nop 1; v_mov_b64_dpp v[8:9], v[6:7] row_newbcast:9; v_mov_b32 v1, v9", 9),
        ("gfx1030", "v_readlane_b32 s8, v0, 35; v_mov_b32 v1, s8", 3),
    ]);
}

#[test]
fn floats() {
    check(&[
        ("gfx1201", "s_mov_b32 s8, 1.0; s_fmac_f32 s8, 2.0, 4.0; v_mov_b32 v1, s8", 9f32.to_bits()),
        ("gfx1151", "s_cvt_hi_f32_f16 s8, 0x4000c200; v_mov_b32 v1, s8", 2f32.to_bits()),
        ("gfx1201", "s_cmp_nge_f16 0x7e00, 0; s_cselect_b32 s8, 7, 8; v_mov_b32 v1, s8", 7),
        ("gfx1201", "v_s_rcp_f32 s8, 4.0; v_mov_b32 v1, s8", 0.25f32.to_bits()),
        ("gfx1201", "v_minimum_f32 v1, 0x7fc00000, 1.0", NAN),
        ("gfx1201", "v_min_num_f32_e64 v1, 0x7f800001, 1.0", 1f32.to_bits()),
        ("gfx1201", "v_mov_b32 v1, 0x7f800001; v_max_num_f32 v1, v1, v1", NAN + 1),
        ("gfx1101", "v_maxmin_f32 v1, 1.0, 4.0, 2.0", 2f32.to_bits()),
        ("gfx1030", "s_round_mode 1; v_add_f32_e64 v1, 1, 1.0", 0x3f80_0001),
        ("gfx1030", "s_denorm_mode 12; v_mul_f32_e64 v1, 1, 1.0", 0),
        (
            "gfx90a",
            "v_mov_b32 v6, 2.0; v_mov_b32 v7, 4.0; v_pk_mul_f32 v[8:9], v[6:7], v[6:7] op_sel_hi:[0,1] neg_hi:[1,0]; v_mov_b32 v1, v9",
            (-8f32).to_bits(),
        ),
        ("gfx90a", "v_pk_mov_b32 v[8:9], v[4:5], v[4:5] op_sel:[1,0]; v_mov_b32 v1, v9", 0x4000_c200),
        ("gfx1030", "v_mov_b32 v1, 1.0; v_dot2c_f32_f16 v1, v4, v4", 14f32.to_bits()),
        ("gfx1101", "v_dot2_f32_bf16 v1, v4, v4, 1.0", 1029f32.to_bits()),
        ("gfx1101", "v_dot2_f16_f16 v1.l, v4, v4, v4.h", 0x1111_4b80),
    ]);
}

#[test]
fn integers() {
    check(&[
        ("gfx1101", "v_dot4_i32_iu8 v1, v5, v5, 0 neg_lo:[1,0,0]", (1 + 4 - 255 + 9) as u32),
        ("gfx950", "v_bitop3_b32 v1, v1, v4, v5 bitop3:0xca", 0x1111_2222 & 0x4000_c200 | !0x1111_2222 & 0x03ff_0201),
        ("gfx950", "v_ashr_pk_i8_i32 v1, v4, -8, 2", 0x1111_fe7f),
        ("gfx1201", "s_mul_u64 s[8:9], -1, 3; v_mov_b32 v1, s9", u32::MAX),
        ("gfx1030", "s_mov_b32 null, 5; v_mov_b32 v1, null", 0),
        ("gfx1030", "v_cmpx_gt_u32 5, v0; v_mov_b32 v1, 0; s_mov_b32 exec_lo, -1", 0x1111_2222),
        ("gfx1030", "s_mov_b32 m0, 0x10003; v_movrelsd_2_b32 v0, v1", 0x4000_c200),
        ("gfx908", "v_accvgpr_write_b32 a4, v5; s_nop 2; v_accvgpr_read_b32 v1, a4", 0x03ff_0201),
    ]);
}

#[test]
fn small_floats() {
    check(&[
        ("gfx1201", "v_cvt_pk_fp8_f32 v1, 1.0, -2.0 op_sel:[0,0,1]", 0xc038_2222),
        ("gfx942", "v_cvt_pk_fp8_f32 v1, 1.0, -2.0", 0x1111_c840),
        // 480 is beyond fp8, and 65536 beyond bf8.
        ("gfx1201", "v_cvt_pk_fp8_f32 v1, 0x43f00000, 0", 0x1111_007f),
        ("gfx1201", "v_cvt_pk_bf8_f32 v1, 0x47800000, 0", 0x1111_007c),
        ("gfx1201", "s_setreg_imm32_b32 hwreg(1, 23, 1), 1; v_cvt_pk_fp8_f32 v1, 0x43f00000, 0", 0x1111_007e),
        ("gfx1201", "v_cvt_f32_fp8_e64 v1, v5 byte_sel:1", (1f32 / 256.0).to_bits()),
        ("gfx942", "v_cvt_f32_bf8_sdwa v1, v4 src0_sel:BYTE_3", 1f32.to_bits()),
        ("gfx1201", "v_mov_b32 v6, 0x3f810000; v_cvt_sr_fp8_f32 v1, v6, -1 byte_sel:1", 0x1111_3922),
        ("gfx1201", "v_mov_b32 v6, 0x3f8f0000; v_cvt_sr_fp8_f32 v1, v6, 0 byte_sel:1", 0x1111_3822),
        ("gfx950", "v_cvt_scalef32_pk_fp4_f16 v1, v4, 2.0", 0x1111_222b),
        ("gfx950", "v_cvt_scalef32_pk_f16_fp4 v1, v1, 4.0", 0x4400_4400),
        ("gfx950", "v_cvt_pk_bf16_f32 v1, 1.0, v4", 0x4001_3f80),
    ]);
}

#[test]
fn memory() {
    let in_lds = |source: &str| format!("v_lshlrev_b32 v6, 2, v0; ds_write_b32 v6, v4; {source}; ds_read_b32 v1, v6");
    let buffer_load = |stride: u32, flags: u32| {
        let descriptor =
            format!("s_mov_b32 s8, s4; s_or_b32 s9, s5, {}; s_mov_b32 s10, 8; s_mov_b32 s11, {flags}", stride << 16);
        format!(
            "{descriptor}; global_store_dword v[2:3], v4, off offset:8; buffer_load_dword v1, off, s[8:11], 0 offset:8"
        )
    };
    check(&[
        ("gfx942", &in_lds("ds_pk_add_f16 v6, v4"), 0x4400_c600),
        ("gfx1101", &in_lds("ds_cmpstore_b32 v6, v5, v4"), 0x03ff_0201),
        ("gfx1201", &in_lds("ds_cond_sub_u32 v6, v5"), 0x4000_c200 - 0x03ff_0201),
        (
            "gfx90a",
            "v_mov_b32 v6, 0; ds_write_b32 v6, v4; ds_read_b32 a1, v6; wait; v_accvgpr_read_b32 v1, a1",
            0x4000_c200,
        ),
        (
            "gfx1101",
            "scratch_store_dword off, v4, off offset:8; v_mov_b32 v6, 4; s_mov_b32 s8, 4; scratch_load_dword v1, v6, s8",
            0x4000_c200,
        ),
        (
            "gfx1201",
            "s_mov_b32 m0, 2; scratch_store_block off, v[4:35], off; scratch_load_dword v1, off, off offset:4",
            0x03ff_0201,
        ),
        (
            "gfx1201",
            "global_store_dword v[2:3], v5, off offset:252; s_dcache_inv; wait; s_load_i8 s8, s[4:5], 254; wait; v_mov_b32 v1, s8",
            !0,
        ),
        ("gfx1030", "v_mov_b32 v6, 0; ds_write_b32 v6, v4; ds_read_u16_d16_hi v1, v6", 0xc200_2222),
        ("gfx90a", "v_mov_b32 v6, 0; ds_write_b32 v6, v4; ds_read_u16_d16_hi v1, v6", 0xc200_0000),
        // The four range checks: of the offset in its record, of the index, of nothing, and of the offset.
        ("gfx1030", &buffer_load(8, 0), 0),
        ("gfx1030", &buffer_load(12, 0), 0x4000_c200),
        ("gfx1030", &buffer_load(0, 1 << 28), 0x4000_c200),
        ("gfx1030", &buffer_load(0, 2 << 28), 0x4000_c200),
        ("gfx1030", &buffer_load(12, 3 << 28), 0),
    ]);
}

#[test]
fn unified_buffer_formats() {
    // The four unsigned bytes of a dword, whose number differs between the two.
    for (cpu, format) in [("gfx1030", 60), ("gfx1101", 46)] {
        let descriptor = "s_mov_b32 s6, 256; s_mov_b32 s7, 0x30000000";
        let load = format!("tbuffer_load_format_xyz v[6:8], off, s[4:7], 0 format:{format} offset:252");
        check(&[(
            cpu,
            &format!("{descriptor}; global_store_dword v[2:3], v5, off offset:252; {load}; wait; v_mov_b32 v1, v8"),
            255,
        )]);
    }
}

#[test]
fn a_load_transposes() {
    // Each half in LDS holds its index, so lane 5 gets those of its column in a matrix of 16 columns.
    let fill = "v_mov_b32 v7, 0x20002; v_mul_lo_u32 v7, v7, v0; v_or_b32 v7, 0x10000, v7; v_lshlrev_b32 v6, 2, v0; ds_write_b32 v6, v7";
    let load = "v_and_b32 v6, 15, v0; v_lshlrev_b32 v6, 3, v6; ds_read_b64_tr_b16 v[8:9], v6; wait; v_mov_b32 v1, v9";
    check(&[("gfx950", &format!("{fill}; {load}"), 53 << 16 | 37)]);
}
