; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; Denormals are kept and nothing allows contraction, so the product is rounded by itself.
; CHECK-LABEL: {{^}}strict:
; CHECK: v_mul_f32
; CHECK: v_add_f32
define float @strict(float %x, float %y, float %z) {
  %product = fmul float %x, %y
  %r = fadd float %product, %z
  ret float %r
}

; The median does not order zeros by their signs, so it cannot have a zero for a bound.
; CHECK-LABEL: {{^}}bound_of_zero:
; CHECK-NOT: v_med3
; CHECK: v_max{{3?}}_f32
; CHECK: v_min_f32
; CHECK-NOT: v_med3
; CHECK: s_setpc_b64
define float @bound_of_zero(float %x) {
  %low = call float @llvm.maxnum.f32(float %x, float 0.0)
  %r = call float @llvm.minnum.f32(float %low, float 4.0)
  ret float %r
}

; The byte conversions are unsigned.
; CHECK-LABEL: {{^}}signed_byte:
; CHECK-NOT: ubyte
; CHECK: v_cvt_f32_i32
; CHECK-NOT: ubyte
; CHECK: s_setpc_b64
define float @signed_byte(i8 %x) {
  %r = sitofp i8 %x to float
  ret float %r
}
