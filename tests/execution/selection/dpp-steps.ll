; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s
; CHECK: v_add_u32_dpp {{.*}} row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
; CHECK: s_nop 1
; CHECK: v_add_u32_dpp {{.*}} row_shr:2
; CHECK: v_mov_b32_dpp {{.*}} row_shr:4
; CHECK-NEXT: v_xor_b32_e32

; The last move leaves some lanes their old value, and so cannot fold.
; CPUS: fiji gfx900 gfx90a gfx942 gfx1030 gfx1100 gfx1201
; LAUNCH: --global 8 i32[8]
; EXPECT: 0=6,4,1,13,15,17,16,16

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x = add i32 %id, 1
  %by1 = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 false)
  %two = add i32 %x, %by1
  %by2 = call i32 @llvm.amdgcn.update.dpp(i32 poison, i32 %two, i32 274, i32 15, i32 15, i1 true)
  %four = add i32 %by2, %two
  %by4 = call i32 @llvm.amdgcn.update.dpp(i32 7, i32 %four, i32 276, i32 15, i32 15, i1 false)
  %mixed = xor i32 %four, %by4
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %mixed, ptr addrspace(1) %own
  ret void
}
