; RUN: llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; -O0 keeps the IR passes from folding these before the DAG sees them.

; A third is not exact, so the quotient takes the full sequence.
; CHECK-LABEL: {{^}}by_three:
; CHECK: v_div_scale_f32
; CHECK: v_div_fmas_f32
; CHECK: v_div_fixup_f32
define float @by_three(float %x) {
  %r = fdiv float %x, 3.0
  ret float %r
}

; Without flags, even a reciprocal is correctly rounded.
; CHECK-LABEL: {{^}}reciprocal:
; CHECK: v_div_fixup_f64
define double @reciprocal(double %x) {
  %r = fdiv double 1.0, %x
  ret double %r
}
