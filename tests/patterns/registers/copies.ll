; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=fiji -verify-machineinstrs < %s | FileCheck %s

; The phi's input is still live on the edge that does not lead to it, with the same value.
; CHECK-LABEL: triangle:
; CHECK-NOT: v_mov_b32
; CHECK: v_add_u32_e32 v0, vcc, 1, v0
; CHECK-NOT: v_mov_b32
; CHECK: s_setpc_b64
define i32 @triangle(i32 %x, i32 %flag, ptr addrspace(3) %p) {
entry:
  %taken = icmp eq i32 %flag, 0
  br i1 %taken, label %then, label %join
then:
  %next = add i32 %x, 1
  store volatile i32 %next, ptr addrspace(3) %p
  br label %join
join:
  %result = phi i32 [ %x, %entry ], [ %next, %then ]
  ret i32 %result
}

; One element changes in place between a wide load and a wide store.
; CHECK-LABEL: tuple:
; CHECK: flat_load_dwordx4 [[ALL:v\[[0-9:]+\]]], v[0:1]
; CHECK-NOT: v_mov_b32
; CHECK: flat_store_dwordx4 v[0:1], [[ALL]]
define void @tuple(ptr addrspace(1) %p) {
  %all = load volatile <4 x i32>, ptr addrspace(1) %p
  %old = extractelement <4 x i32> %all, i32 2
  %new = xor i32 %old, 7
  %changed = insertelement <4 x i32> %all, i32 %new, i32 2
  store volatile <4 x i32> %changed, ptr addrspace(1) %p
  ret void
}

; A short-lived lane mask gets vcc, and with it the short encodings.
; CHECK-LABEL: mask:
; CHECK: v_cmp_{{[a-z]+}}_u32_e32 vcc,
; CHECK: v_cndmask_b32_e32 v0,
define i32 @mask(i32 %a, i32 %b, i32 %c, i32 %d) {
  %less = icmp ult i32 %a, %b
  %result = select i1 %less, i32 %c, i32 %d
  ret i32 %result
}
