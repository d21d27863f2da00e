; RUN: llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; -O0 keeps the IR passes from folding these before the DAG sees them.

; -0.0 + 0.0 is +0.0, so the addition stays.
; CHECK-LABEL: {{^}}plus_zero:
; CHECK: v_add_f32_e32 v{{[0-9]+}}, 0, v{{[0-9]+}}
define float @plus_zero(float %x) {
  %r = fadd float %x, 0.0
  ret float %r
}

; The round trip through a half loses bits.
; CHECK-LABEL: {{^}}through_a_half:
; CHECK: v_cvt_f16_f32
; CHECK: v_cvt_f32_f16
define float @through_a_half(float %x) {
  %narrow = fptrunc float %x to half
  %r = fpext half %narrow to float
  ret float %r
}
