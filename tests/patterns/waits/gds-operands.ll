; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s

; A GDS instruction reads its address operand late too.
; CHECK-LABEL: overwritten_address:
; CHECK: ds_gws_init v1 gds
; CHECK-NEXT: s_waitcnt expcnt(0)
; CHECK-NEXT: v_mov_b32_e32 v1, 0
define amdgpu_kernel void @overwritten_address() {
  call void asm sideeffect "ds_gws_init v1 gds\0Av_mov_b32 v1, 0", "~{v1}"()
  ret void
}
