; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; There is no s_lshl5_add_u32.
; CHECK-LABEL: {{^}}scale_of_32:
; CHECK: s_lshl_b32 s{{[0-9]+}}, s{{[0-9]+}}, 5
; CHECK: s_add_i32
define i32 @scale_of_32(i32 inreg %a, i32 inreg %b) {
  %scaled = shl i32 %a, 5
  %r = add i32 %scaled, %b
  ret i32 %r
}

; One divergent operand takes the operation to the vector unit.
; CHECK-LABEL: {{^}}divergent_operand:
; CHECK-NOT: s_mul_i32
; CHECK: v_mul_lo_u32
; CHECK-NOT: s_mul_i32
; CHECK: s_setpc_b64
define i32 @divergent_operand(i32 inreg %a, i32 %x) {
  %r = mul i32 %a, %x
  ret i32 %r
}

; The scalar unit has no float arithmetic.
; CHECK-LABEL: {{^}}uniform_float:
; CHECK: v_add_f32_e64 v{{[0-9]+}}, s{{[0-9]+}}, 1.0
define float @uniform_float(float inreg %a) {
  %r = fadd float %a, 1.0
  ret float %r
}
