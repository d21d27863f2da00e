//! One line for each way of writing an instruction, with the bytes that llvm-mc 22 makes of it.

use crate::isa::{Processor, Scanner, Statement};

/// Each case is a processor, the bytes in hex, and the line. Printing the instructions must keep those bytes.
#[track_caller]
fn assert_encodes(cases: &str) {
    for case in cases.lines().map(str::trim).filter(|case| !case.is_empty()) {
        let (cpu, rest) = case.split_once(' ').unwrap();
        let (expected, line) = rest.split_once(' ').unwrap();
        let processor = Processor::named(cpu).unwrap();
        let assemble = |line: &str| {
            let statement =
                Statement::parse(Scanner::new(line), processor).unwrap_or_else(|error| panic!("{line}: {error:?}"));
            let mut bytes = Vec::new();
            statement.encode(processor, &mut bytes);
            assert_eq!(const_hex::encode(bytes), expected, "{line}");
            statement.insts
        };
        if let [inst] = assemble(line)[..] {
            assemble(&inst.text(processor));
        }
    }
}

#[test]
fn numbers_follow_their_spelling() {
    assert_encodes(
        r#"
        gfx900 f4060e58 v_ashrrev_i16 v7, 2.0, v3
        gfx900 ff060e60ecffffff v_max_i16 v7, -20, v3
        gfx900 ff060e60ffff0000 v_max_i16 v7, 0xffff, v3
        gfx900 ff060e6000002040 v_max_i16 v7, 2.5, v3
        gfx900 ff060e5aecff0000 v_max_f16 v7, -20, v3
        gfx900 ff0582be9cffffff s_not_b64 s[2:3], -100
        gfx900 f434047e v_floor_f64 v[2:3], 0x40000000
        gfx900 ff34047e9999b93f v_floor_f64 v[2:3], 0.1
        gfx900 ff020e7e00002041 v_mov_b32 v7, 0x1.4p3
        gfx900 ff020e7e0000803e v_mov_b32 v7, 25e-2
        gfx900 ff020e7e03000000 v_mov_b32 v7, lit(3)
        gfx900 ff34047e00000040 v_floor_f64 v[2:3], lit(2.0)
        gfx900 ff3e0e7e000040c0 v_floor_f32 v7, neg(3.0)
        gfx900 f53e0e7e v_floor_f32 v7, -|-2.0|
        gfx900 07005fd1f4000020 v_floor_f32_e64 v7, neg(2.0)
        hawaii f4160e7e v_cvt_f32_f16 v7, 2.0
        hawaii ff060f04e8030000 v_writelane_b32 v7, 1000, 3
        gfx1100 02002bd7fffe010000005940 v_ldexp_f64 v[2:3], 0x40590000, 0x40590000
        gfx1100 020028d7ff08022000000440 v_mul_f64 v[2:3], neg(2.5), v[4:5]
        gfx1100 ff060e7800400000 v_pk_fmac_f16 v7, 2.0, v3
        gfx1151 ff0351bf00400000 s_cmp_lt_f16 0x4000, s3
        "#,
    );
}

#[test]
fn expressions_have_the_precedence_of_gnu_as() {
    assert_encodes(
        r#"
        fiji 8a0087be s_mov_b32 s7, 2 + 1 << 3
        fiji 840087be s_mov_b32 s7, 2 | 1 + 1
        fiji 8c0087be s_mov_b32 s7, (7 > 3) & 12
        fiji c50087be s_mov_b32 s7, ~5 ^ 1
        fiji 810087be s_mov_b32 s7, !0 + !9
        fiji 9f0087be s_mov_b32 s7, -1 >> 59
        fiji c20087be s_mov_b32 s7, 17 % 5 * 0b11 - 010
        fiji a00087be s_mov_b32 s7, 'A' / 2
        fiji 9a0087be s_mov_b32 s7, max(3, 9, 4) + or(1, 16)
        gfx1100 062080b0 s_version UC_VERSION_GFX11 | UC_VERSION_W64_BIT
        "#,
    );
}

#[test]
fn registers_have_several_spellings() {
    assert_encodes(
        r#"
        fiji 7e0184be s_mov_b64 [s4, s5], [exec_lo, exec_hi]
        fiji 000050dc02000006 flat_load_dword v[2 * 3], v[1 + 1:7 / 2]
        fiji 6d6e7380 s_add_u32 ttmp3, tba_hi, tma_lo
        gfx900 7bef6f80 s_add_u32 ttmp3, ttmp15, pops_exiting_wave_id
        gfx900 070001d1fe060000 v_add_f32_e64 v7, lds_direct, s3
        gfx1100 000051dc0300fc07 scratch_load_b32 v7, v3, null
        gfx1030 000030e00007017d buffer_load_dword v7, off, s[4:7], null
        gfx1100 02003cd7fdfa0100 v_lshlrev_b64 v[2:3], scc, scc
        gfx90a 000033db04000000 ds_gws_init a4 gds
        "#,
    );
}

#[test]
fn masks_and_commas_may_be_left_out() {
    assert_encodes(
        r#"
        gfx1030 03090e02 v_cndmask_b32 v7, v3, v4
        gfx1030 0308027d v_cmp_lt_i32 s3, v4
        fiji 03090e0a V_MUL_F32 v7 v3 v4
        fiji c20103c000000000 s_load_dword s7, s[4:5] glc
        "#,
    );
}

#[test]
fn immediates_may_be_spelled_out() {
    assert_encodes(
        r#"
        fiji 4f807ad803000007 ds_swizzle_b32 v7, v3 offset:swizzle(QUAD_PERM, 3, 3, 0, 1)
        fiji 13417ad803000007 ds_swizzle_b32 v7, v3 offset:swizzle(BITMASK_PERM, "i10pp")
        fiji b8007ad803000007 ds_swizzle_b32 v7, v3 offset:swizzle(BROADCAST, 8, 5)
        fiji 1f087ad803000007 ds_swizzle_b32 v7, v3 offset:swizzle(SWAP, 2)
        fiji 1f3c7ad803000007 ds_swizzle_b32 v7, v3 offset:swizzle(REVERSE, 16)
        gfx900 60c47ad803000007 ds_swizzle_b32 v7, v3 offset:swizzle(ROTATE, 1, 3)
        fiji 7f028cbf s_waitcnt vmcnt_sat(99) & lgkmcnt(2)
        fiji 4f0090bf s_sendmsg sendmsg(MSG_SYSMSG, SYSMSG_OP_TTRACE_PC)
        gfx1201 954087b8 s_getreg_b32 s7, hwreg(HW_REG_WAVE_SCRATCH_BASE_HI, 2, 9)
        gfx1030 061007b9 s_getreg_b32 s7, {size: 3, id: 6}
        gfx1010 1f3fa3bf s_waitcnt_depctr depctr_va_vdst(3)
        fiji 090081bf s_endpgm 9
        fiji fdff85bf s_cbranch_scc1 -3
        fiji 000090ea00070103 tbuffer_load_format_x v7, off, s[4:7], s3 format:[BUF_NUM_FORMAT_SINT, BUF_DATA_FORMAT_16]
        fiji 0000a0eb00070103 tbuffer_load_format_x v7, off, s[4:7], dfmt:4, nfmt:7, s3
        gfx1100 000090e900070103 tbuffer_load_format_x v7, off, s[4:7], s3 format:[BUF_FMT_32_32_FLOAT]
        "#,
    );
}

#[test]
fn rare_modifiers_and_forms() {
    assert_encodes(
        r#"
        fiji 028041d003090200 v_cmp_lt_f32_e64 s[2:3], v3, v4 clamp
        gfx900 070047d103010010 v_cvt_u32_f32 v7, v3 mul:4
        gfx900 070001d103090200 v_add_f32 v7, v3, v4 mul:1
        gfx900 f9080e2803360606 v_or_b32 v7, v3, v4 clamp
        gfx900 c24102c000000006 s_load_dword s7, s[4:5], s3 offset:0
        hawaii ff8403c0000000f0 s_load_dword s7, s[4:5], 0xf0000000
        gfx900 f85f50dc00000307 scratch_load_dword v7, off, s3 offset:-8
        gfx906 0700a3d30309160c v_dot2_f32_f16 v7, v3, v4, v5 op_sel_hi:[1,0]
        gfx1030 075004d703090200 v_sub_nc_u16 v7, v3, v4 op_sel:[0,1,1]
        gfx1030 0090e8dc02047d00 global_atomic_or v[2:3], v4, off dlc noslc
        gfx1030 000030e000068103 buffer_load_dword v[6:7], off, s[4:7], s3 tfe
        gfx1030 fa860e7e032301ff v_movrels_b32 v7, v3 row_ror:3
        gfx1030 fa020e7e032309ff v_mov_b32 v7, v3 row_ror:3 bound_ctrl:0
        gfx1100 fa020e7e032301ff v_mov_b32 v7, v3 row_ror:3 bound_ctrl:0
        gfx1201 7c400fee0000480202000000 global_atomic_or_b32 v[2:3], v4, off th:TH_ATOMIC_CASCADE_RT scope:SCOPE_DEV
        gfx90a 00803cdd02047f00 global_atomic_add_f64 v[2:3], v[4:5], off scc
        "#,
    );
}

#[test]
fn mnemonics_have_aliases() {
    assert_encodes(
        r#"
        tahiti 076a4cd203090200 v_sub_co_u32 v7, vcc, v3, v4
        gfx908 0740d8d303010018 v_accvgpr_read v7, a3
        gfx942 0080cad302090204 v_mfma_f32_4x4x4f16 a[0:3], v[2:3], v[4:5], a[0:3]
        gfx942 0080ead302092604 v_smfmac_i32_16x16x64i8 a[0:3], v[2:3], v[4:7], v9
        gfx1201 048102aa s_sub_u64 s[2:3], s[4:5], 1
        gfx1100 00000000 v_illegal
        gfx950 0000acd3142b02080008add304190224 v_mfma_scale_f32_16x16x128_f8f6f4 v[0:3], v[4:11], v[12:19], v[0:3], v20, v21 op_sel_hi:[1,0,0] blgp:1
        "#,
    );
}

#[test]
fn an_error_has_its_column() {
    // A `^` marks the place.
    let cases = [
        ("fiji", "^v_frobnicate v0", "no instruction"),
        ("fiji", "^image_load v0", "graphics"),
        ("fiji", "v_mov_b32 v0, ^v256", "v0 to v255"),
        ("fiji", "v_add_f64 v[0:1], v[2:3], ^v4", "width"),
        ("fiji", "v_add_u32 v0, ^v1, v2, v3", "register file"),
        ("fiji", "v_add_u32 v0, v1, v2^", "expected an operand"),
        ("fiji", "v_mov_b32 v0, ^1e40", "beyond the range"),
        ("fiji", "v_mov_b32 v0, 1 ^/ 0", "zero"),
        ("fiji", "s_mov_b64 s[0:1], [s2, ^s4]", "follows"),
        ("fiji", "s_getreg_b32 s0, hwreg(^HW_REG_HW_ID1)", "has no"),
        ("fiji", "ds_read_b32 v0, v1 offset:^later", "already set"),
        ("gfx906", "global_atomic_add v[0:1], v2, off ^sideways", "a modifier"),
    ];
    for (cpu, marked, reason) in cases {
        let line = marked.replace('^', "");
        let error = Statement::parse(Scanner::new(&line), Processor::named(cpu).unwrap()).err().expect(marked);
        assert!(error.message.contains(reason), "{marked}: {error:?}");
        assert_eq!(Some(line.len() - error.column.bytes_after), marked.find('^'), "{marked}: {error:?}");
    }
}

#[test]
fn a_deep_expression_is_refused() {
    for expression in ["(".repeat(100_000), "-".repeat(100_000), "x+".repeat(100_000), "max(".repeat(100_000)] {
        assert!(Scanner::new(&expression).expression().unwrap_err().message.contains("limit"));
    }
}
