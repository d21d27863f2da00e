; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; CHECK-LABEL: divergent_if:
; CHECK: s_and_saveexec_b64 [[SAVED:s\[[0-9:]+\]]], vcc
; CHECK-NEXT: s_cbranch_execz
; CHECK: global_load_dword
; CHECK: s_mov_b64 exec, [[SAVED]]
define i32 @divergent_if(i32 %x, ptr addrspace(1) %p) {
entry:
  %is_small = icmp ult i32 %x, 9
  br i1 %is_small, label %then, label %join
then:
  %y = load i32, ptr addrspace(1) %p
  br label %join
join:
  %r = phi i32 [ %x, %entry ], [ %y, %then ]
  ret i32 %r
}

; CHECK-LABEL: uniform_loop:
; CHECK-NOT: exec
; CHECK: s_cbranch_scc{{[01]}}
; CHECK-NOT: exec
; CHECK: s_endpgm
define amdgpu_kernel void @uniform_loop(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}
