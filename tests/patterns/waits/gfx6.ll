; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=tahiti < %s | FileCheck %s

; CHECK-LABEL: late_store_data:
; CHECK: buffer_store_dword
; CHECK-NEXT: v_mov_b32
; CHECK-NEXT: s_waitcnt expcnt(0)
define amdgpu_kernel void @late_store_data() {
  call void asm sideeffect "
    buffer_store_dword v0, off, s[0:3], 0
    v_mov_b32 v1, v0
    v_mov_b32 v0, 0", ""()
  ret void
}

; CHECK-LABEL: pending_load:
; CHECK: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: s_mov_b64 vcc, vcc
; CHECK-NEXT: s_cbranch_vccz
define amdgpu_kernel void @pending_load() {
  call void asm sideeffect "
    v_cmp_eq_u32 vcc, v0, v1
    s_load_dword s0, s[4:5], 0
    s_cbranch_vccz 1f
    v_nop
    1:", ""()
  ret void
}

; CHECK-LABEL: half_of_vcc:
; CHECK: s_mov_b32 vcc_lo, 0
; CHECK-NEXT: s_mov_b64 vcc, vcc
define amdgpu_kernel void @half_of_vcc() {
  call void asm sideeffect "
    s_mov_b32 vcc_lo, 0
    s_cbranch_vccz 1f
    v_nop
    1:", ""()
  ret void
}
