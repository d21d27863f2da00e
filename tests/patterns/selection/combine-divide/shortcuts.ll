; RUN: llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; -O0 keeps the IR passes from folding these before the DAG sees them.

; x / 4  =>  x * 0.25, which is exact
; CHECK-LABEL: {{^}}power_of_two:
; CHECK-NOT: {{v_rcp|v_div}}
; CHECK: v_mul_f32_e32 v{{[0-9]+}}, 0x3e800000, v{{[0-9]+}}
; CHECK-NOT: {{v_rcp|v_div}}
; CHECK: s_setpc_b64
define float @power_of_two(float %x) {
  %r = fdiv float %x, 4.0
  ret float %r
}

; x / y  =>  x * rcp(y), where the flags allow an estimate
; CHECK-LABEL: {{^}}approximate:
; CHECK-NOT: v_div
; CHECK: v_rcp_f32
; CHECK: v_mul_f32
; CHECK-NOT: v_div
; CHECK: s_setpc_b64
define float @approximate(float %x, float %y) {
  %r = fdiv afn float %x, %y
  ret float %r
}
