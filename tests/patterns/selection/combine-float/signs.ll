; RUN: llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; -O0 keeps the IR passes from folding these before the DAG sees them.

; A sign changes by integer logic, on the one dword that holds it.
; CHECK-LABEL: {{^}}magnitude:
; CHECK-NOT: _f64
; CHECK: v_and_b32_e32 v{{[0-9]+}}, 0x7fffffff, v{{[0-9]+}}
; CHECK-NOT: _f64
; CHECK: s_setpc_b64
define double @magnitude(double %x) {
  %r = call double @llvm.fabs.f64(double %x)
  ret double %r
}

; copysign takes one bit from the second operand.
; CHECK-LABEL: {{^}}copy_sign:
; CHECK: v_bfi_b32
define float @copy_sign(float %x, float %y) {
  %r = call float @llvm.copysign.f32(float %x, float %y)
  ret float %r
}

; x - (-y)  =>  x + y
; CHECK-LABEL: {{^}}two_negations:
; CHECK-NOT: v_xor
; CHECK: v_add_f32_e32
; CHECK-NOT: v_xor
; CHECK: s_setpc_b64
define float @two_negations(float %x, float %y) {
  %negated = fneg float %y
  %r = fsub float %x, %negated
  ret float %r
}
