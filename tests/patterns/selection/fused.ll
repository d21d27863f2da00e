; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=fiji -verify-machineinstrs < %s | FileCheck -check-prefixes=GCN,VI %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck -check-prefixes=GCN,GFX9 %s

; GCN-LABEL: choose_bits:
; GCN: v_bfi_b32 v0, v0, v1, v2
define i32 @choose_bits(i32 %mask, i32 %x, i32 %y) {
  %differing = xor i32 %x, %y
  %masked = and i32 %differing, %mask
  %r = xor i32 %masked, %y
  ret i32 %r
}

; GCN-LABEL: signed_field:
; GCN: v_bfe_i32 v0, v0, 8, 8
define i32 @signed_field(<2 x i16> %halves) {
  %bytes = bitcast <2 x i16> %halves to <4 x i8>
  %byte = extractelement <4 x i8> %bytes, i32 1
  %r = sext i8 %byte to i32
  ret i32 %r
}

; GCN-LABEL: small_product:
; GCN: v_mad_u32_u24
define i32 @small_product(i16 %a, i16 %b, i32 %c) {
  %x = zext i16 %a to i32
  %y = zext i16 %b to i32
  %product = mul i32 %x, %y
  %r = add i32 %product, %c
  ret i32 %r
}

; GCN-LABEL: three_terms:
; VI-COUNT-2: v_add_u32_e32
; GFX9: v_add3_u32
define i32 @three_terms(i32 %a, i32 %b, i32 %c) {
  %x = add i32 %a, %b
  %r = add i32 %x, %c
  ret i32 %r
}

; GCN-LABEL: rotate_pair:
; GCN-COUNT-2: v_alignbit_b32
; GCN-NOT: _b64 v
; GCN: s_setpc_b64
define i64 @rotate_pair(i64 %x) {
  %r = call i64 @llvm.fshl.i64(i64 %x, i64 %x, i64 13)
  ret i64 %r
}

; GCN-LABEL: signs:
; GCN: v_mul_f32_e64 v0, -|v1|, v0
define float @signs(float %a, float %b) {
  %magnitude = call float @llvm.fabs.f32(float %b)
  %negated = fneg float %magnitude
  %r = fmul float %a, %negated
  ret float %r
}

; GCN-LABEL: halves:
; VI: v_add_f16_sdwa
; GFX9: v_pk_add_f16 v0, v1, v0{{$}}
define <2 x half> @halves(<2 x half> %a, <2 x half> %b) {
  %r = fadd <2 x half> %a, %b
  ret <2 x half> %r
}
