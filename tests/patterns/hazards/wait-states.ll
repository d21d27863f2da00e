; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=fiji < %s | FileCheck %s

; CHECK-LABEL: descriptor:
; CHECK: v_nop
; CHECK-NEXT: s_nop 3
; CHECK-NEXT: buffer_load_dword
define amdgpu_kernel void @descriptor() {
  call void asm sideeffect "
    v_readfirstlane_b32 s0, v0
    v_nop
    buffer_load_dword v0, off, s[0:3], 0", ""()
  ret void
}

; CHECK-LABEL: div_fmas_after_branch:
; CHECK: .LBB
; CHECK: s_nop 2
; CHECK-NEXT: v_div_fmas_f32
define amdgpu_kernel void @div_fmas_after_branch() {
  call void asm sideeffect "
    v_cmp_eq_u32 vcc, v0, v1
    s_cbranch_scc0 1f
    s_nop 7
    1: v_div_fmas_f32 v0, v1, v2, v3", ""()
  ret void
}

; CHECK-LABEL: lane_select:
; CHECK: s_nop 3
; CHECK-NEXT: v_readlane_b32
define amdgpu_kernel void @lane_select() {
  call void asm sideeffect "
    v_readfirstlane_b32 s0, v0
    v_readlane_b32 s1, v1, s0", ""()
  ret void
}

; CHECK-LABEL: dpp:
; CHECK: s_nop 1
; CHECK-NEXT: v_add_f32_dpp v1, v0, v1 row_shr:1 row_mask:0xf bank_mask:0xf
define amdgpu_kernel void @dpp() {
  call void asm sideeffect "
    v_mov_b32 v0, 1
    v_add_f32 v1, v0, v1 row_shr:1", ""()
  ret void
}

; CHECK-LABEL: wide_store:
; CHECK: s_nop 0
; CHECK-NEXT: v_mov_b32
define amdgpu_kernel void @wide_store() {
  call void asm sideeffect "
    flat_store_dwordx4 v[0:1], v[2:5]
    v_mov_b32 v5, 0", ""()
  ret void
}

; CHECK-LABEL: mode:
; CHECK: s_nop 1
; CHECK-NEXT: s_getreg_b32
define amdgpu_kernel void @mode() {
  call void asm sideeffect "
    s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3
    s_getreg_b32 s0, hwreg(HW_REG_MODE)", ""()
  ret void
}
