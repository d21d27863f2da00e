; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck --check-prefixes=CHECK,GFX9 %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=fiji -verify-machineinstrs < %s | FileCheck --check-prefixes=CHECK,GFX8 %s

; A wait follows the request at once. Before gfx9, the request is repeated for as long as it is lost.
; CHECK-LABEL: {{^}}barrier:
; CHECK: s_mov_b32 m0, 0
; GFX9-NEXT: s_nop 0
; GFX8-NEXT: [[AGAIN:.LBB[0-9_]+]]:
; GFX8-NEXT: s_setreg_imm32_b32 hwreg(HW_REG_TRAPSTS, 8, 1), 0
; CHECK-NEXT: ds_gws_barrier v{{[0-9]+}} offset:3 gds
; CHECK-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX8-NEXT: s_getreg_b32 [[LOST:s[0-9]+]], hwreg(HW_REG_TRAPSTS, 8, 1)
; GFX8-NEXT: s_cmp_lg_u32 [[LOST]], 0
; GFX8-NEXT: s_cbranch_scc1 [[AGAIN]]
; CHECK-NEXT: s_endpgm
define amdgpu_kernel void @barrier(i32 %others) {
  call void @llvm.amdgcn.ds.gws.barrier(i32 %others, i32 67)
  ret void
}

; A resource that is not constant goes into the upper half of m0.
; CHECK-LABEL: {{^}}variable_resource:
; CHECK: v_readfirstlane_b32 [[NUMBER:s[0-9]+]], v0
; CHECK: s_lshl_b32 [[SHIFTED:s[0-9]+]], [[NUMBER]], 16
; CHECK: s_mov_b32 m0, [[SHIFTED]]
; CHECK: ds_gws_sema_v gds
define void @variable_resource(i32 %resource) {
  call void @llvm.amdgcn.ds.gws.sema.v(i32 %resource)
  ret void
}
