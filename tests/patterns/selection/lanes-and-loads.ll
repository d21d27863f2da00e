; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; CHECK-LABEL: {{^}}dpp_with_zero:
; CHECK-NOT: v_mov_b32_e32 v{{[0-9]+}}, 0
; CHECK: v_mov_b32_dpp {{.*}} row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
define i32 @dpp_with_zero(i32 %x) {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 false)
  ret i32 %moved
}

; The pointers stay in even registers, although the first argument that is read lies at an odd dword.
; CHECK-LABEL: {{^}}even_pointers:
; CHECK-DAG: s_load_dword s{{[0-9]+}}, s[{{[0-9:]+}}], 0x4
; CHECK-DAG: s_load_dwordx4 s[{{[0-9:]+}}], s[{{[0-9:]+}}], 0x8
define amdgpu_kernel void @even_pointers(i32 %unused, i32 %x, ptr addrspace(1) %p, ptr addrspace(1) %q) {
  store volatile i32 %x, ptr addrspace(1) %p
  store volatile i32 %x, ptr addrspace(1) %q
  ret void
}

; One compare serves the ballot and the back edge.
; CHECK-LABEL: {{^}}one_compare:
; CHECK: v_cmp_eq_u32
; CHECK-NOT: v_cmp
; CHECK: s_andn2_b64 exec, exec
define i64 @one_compare(i32 %key) {
entry:
  br label %loop
loop:
  %leader = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %key)
  %same = icmp eq i32 %key, %leader
  %peers = call i64 @llvm.amdgcn.ballot.i64(i1 %same)
  br i1 %same, label %done, label %loop
done:
  ret i64 %peers
}
