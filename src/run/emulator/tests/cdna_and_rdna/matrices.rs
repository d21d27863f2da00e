//! Where the matrix products keep their elements.

use super::lanes;

/// Runs `product` into `v[32:..]`, and gives one dword of the result.
///
/// Each register of A, from `v8` on, holds `a`. The first of B, `v16`, is what `b` makes it, and the others are 0.
fn result(cpu: &str, a: &str, b: &str, product: &str, dword: usize) -> Vec<u32> {
    let copies: String = (9..16).map(|index| format!("v_mov_b32 v{index}, v8;")).collect();
    let zeros: String = (16..48).map(|index| format!("v_mov_b32 v{index}, 0;")).collect();
    let read = format!("s_nop 15; s_nop 3; v_mov_b32 v1, v{}", 32 + dword);
    lanes(cpu, &format!("{a}; {copies} {zeros} {b}; s_nop 1; {product}; {read}"))
}

/// Makes each element of A the number of its row, and one element of each lane of B a 1. Then a result is its row's
/// number, times the lanes over which a column of B spreads.
#[test]
fn results_lie_in_their_rows() {
    let bytes =
        |rows: u32| format!("v_and_b32 v8, {}, v0; v_mov_b32 v9, 0x01010101; v_mul_lo_u32 v8, v8, v9", rows - 1);
    type Row = fn(u32) -> u32;
    let cases: [(&str, u32, &str, u32, Row); 7] = [
        ("gfx1101", 16, "v_wmma_i32_16x16x16_iu8 v[32:39], v[8:11], v[16:19], 0", 1, |lane| 6 + lane / 16 % 2),
        ("gfx1101:wave64", 16, "v_wmma_i32_16x16x16_iu8 v[32:35], v[8:11], v[16:19], 0", 1, |lane| 12 + lane / 16),
        ("gfx1201", 16, "v_wmma_i32_16x16x16_iu8 v[32:39], v[8:9], v[16:17], 0", 2, |lane| 3 + lane / 16 % 2 * 8),
        ("gfx1201:wave64", 16, "v_wmma_i32_16x16x16_iu8 v[32:35], v8, v16, 0", 4, |lane| {
            3 + lane / 16 % 2 * 8 + lane / 32 * 4
        }),
        ("gfx942", 16, "v_mfma_i32_16x16x32_i8 v[32:35], v[8:9], v[16:17], 0", 4, |lane| 3 + lane / 16 * 4),
        ("gfx942", 32, "v_mfma_i32_32x32x16_i8 v[32:47], v[8:9], v[16:17], 0", 2, |lane| 3 + lane / 32 * 4),
        ("gfx90a", 4, "v_mfma_i32_4x4x4i8 v[32:35], v8, v16, 0", 1, |_| 3),
    ];
    for (cpu, rows, product, spread, row) in cases {
        let expected: Vec<u32> = (0..64).map(|lane| spread * row(lane)).collect();
        assert_eq!(result(cpu, &bytes(rows), "v_mov_b32 v16, 1", product, 3), expected, "{cpu}: {product}");
    }
}

#[test]
fn blocks_and_lanes_are_broadcast() {
    let product = |modifiers: &str| {
        let product = format!("v_mfma_i32_4x4x4_16b_i8 v[32:35], v8, v16, 0 {modifiers}");
        result("gfx942", "v_mov_b32 v8, v0", "v_mov_b32 v16, v0", &product, 1)[22]
    };
    assert_eq!(["", "cbsz:2 abid:3", "blgp:3"].map(product), [21 * 22, 29 * 22, 21 * 38]);
}

#[test]
fn the_result_gives_the_number_of_blocks() {
    // The name does not say that there are two. The last dword is in the second, whose factors are in the upper lanes.
    let a = "v_lshrrev_b32 v8, 5, v0; v_lshlrev_b32 v8, 14, v8";
    let product = "v_mfma_f32_32x32x2bf16 v[32:63], v8, v16, 0";
    assert_eq!(
        [0, 31].map(|dword| result("gfx90a", a, "v_mov_b32 v16, 0x4000", product, dword)[0]),
        [0, 4f32.to_bits()]
    );
}

#[test]
fn a_sparse_factor_picks_elements() {
    // The low set of positions picks the elements 0 and 1 of each four, and the high one 2 and 3.
    let b = "v_mov_b32 v16, 0x08040201; v_mov_b32 v24, 0xeeee4444";
    for (cpu, product, expected) in [
        ("gfx942", "v_smfmac_i32_16x16x64_i8 v[32:35], v[8:9], v[16:19], v24", 4 * 3),
        ("gfx942", "v_smfmac_i32_16x16x64_i8 v[32:35], v[8:9], v[16:19], v24 abid:1", 4 * 12),
        ("gfx1201", "v_swmmac_i32_16x16x32_iu8 v[32:39], v[8:9], v[16:19], v24 index_key:1", 2 * 12),
    ] {
        assert_eq!(result(cpu, "v_mov_b32 v8, 0x01010101", b, product, 0)[7], expected, "{product}");
    }
}

#[test]
fn floats_are_multiplied() {
    let scaled = "v_mov_b32 v24, 129; v_mov_b32 v25, 126; v_mfma_ld_scale_b32 v24, v25 op_sel_hi:[0,0]; \
        v_mfma_f32_16x16x128_f8f6f4 v[32:35], v[8:11], v[16:19], 0 cbsz:4 blgp:4";
    for (cpu, a, b, product, expected) in [
        (
            "gfx1101",
            0x4000_4000,
            0x4200,
            "v_wmma_f16_16x16x16_f16 v[32:39], v[8:15], v[16:23], v[32:39] op_sel:[0,0,1]",
            0x4600_0000,
        ),
        ("gfx1201", 0x4000_4000, 0x4040, "v_wmma_f32_16x16x16_bf16 v[32:39], v[8:11], v[16:19], 1.0", 13f32.to_bits()),
        (
            "gfx1201",
            0x4000_4000,
            0x4200,
            "v_wmma_f32_16x16x16_f16 v[32:39], v[8:11], v[16:19], 1.0 neg_lo:[1,0,1]",
            (-13f32).to_bits(),
        ),
        ("gfx942", 0x4848_4848, 0x40, "v_mfma_f32_16x16x32_fp8_bf8 v[32:35], v[8:9], v[16:17], 0", 8f32.to_bits()),
        ("gfx950", 0x4444_4444, 0x5, scaled, 48f32.to_bits()),
    ] {
        let [a, b] = [format!("v_mov_b32 v8, {a}"), format!("v_mov_b32 v16, {b}")];
        assert_eq!(result(cpu, &a, &b, product, 0)[9], expected, "{product}");
    }
}
