; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s

; A linker may take another module's copy, with a larger frame. The call goes to this module's own.
; CHECK-LABEL: calls_odr:
; CHECK: odr$local@rel32@lo
; CHECK: .amdhsa_uses_dynamic_stack 0
define linkonce_odr void @odr() noinline {
  ret void
}
define amdgpu_kernel void @calls_odr() {
  call void @odr()
  ret void
}

; Another definition may do anything, so it counts as an external function does.
; CHECK-LABEL: calls_weak:
; CHECK: .amdhsa_uses_dynamic_stack 1
; CHECK: .amdhsa_next_free_vgpr 64
define weak void @weak() {
  ret void
}
define amdgpu_kernel void @calls_weak() {
  call void @weak()
  ret void
}
; CHECK: .set odr$local, odr
