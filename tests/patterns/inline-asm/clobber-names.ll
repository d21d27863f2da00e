; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; RUN: sed s/a7/vgpr/ %s | not llc -mcpu=gfx900 2>&1 | FileCheck %s --check-prefix=UNKNOWN

; s102 is no ordinary register on this processor, and there are no AGPRs. Neither needs saving.
; CHECK-LABEL: reserved:
; CHECK: v_writelane_b32 {{v[0-9]+}}, s48
; CHECK-NOT: s102
; UNKNOWN: clobbers 'vgpr', which is no register
define void @reserved() {
  call void asm sideeffect "", "~{s48},~{s102},~{a7}"()
  ret void
}

; A constant that its letter does not admit takes the constraint's register.
; CHECK-LABEL: out_of_range:
; CHECK: v_mov_b32_e32 [[REG:v[0-9]+]], 0x3e8
; CHECK: v_mul_lo_u32 v0, v0, [[REG]]
; CHECK: v_mul_lo_u32 v0, v0, 9
define void @out_of_range() {
  call void asm sideeffect "v_mul_lo_u32 v0, v0, $0", "vI,~{v0}"(i32 1000)
  call void asm sideeffect "v_mul_lo_u32 v0, v0, $0", "vI,~{v0}"(i32 9)
  ret void
}
