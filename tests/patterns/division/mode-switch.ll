; The steps of an f32 division need denormals, so a function that flushes them switches the mode around the steps.
; RUN: llc -mtriple=amdgcn -mcpu=fiji -mattr=-fp32-denormals < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=fiji < %s | FileCheck --check-prefix=KEPT %s

; CHECK: s_setreg_imm32_b32 {{.*}}, {{(0x)?}}3
; CHECK-COUNT-5: v_fma_f32
; CHECK: s_setreg_imm32_b32 {{.*}}, {{(0x)?}}0
; CHECK: v_div_fmas_f32
; KEPT-NOT: s_setreg
; KEPT: v_div_fmas_f32
define float @quotient(float %x, float %y) {
  %quotient = fdiv float %x, %y
  ret float %quotient
}
