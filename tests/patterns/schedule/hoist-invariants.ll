; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s
; The constants that v_perm_b32 needs in registers are made once, before the loop.

; CHECK-DAG: s_mov_b32 s{{[0-9]+}}, 0x
; CHECK-DAG: v_mov_b32_e32 v{{[0-9]+}}, 0x
; CHECK: [[LOOP:.LBB0_[0-9]+]]:
; CHECK-NOT: mov
; CHECK: s_cbranch_scc{{.}} [[LOOP]]
define amdgpu_kernel void @look_up(ptr addrspace(1) %out, i32 %count) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %trip = phi i32 [ 0, %entry ], [ %next, %loop ]
  %state = phi i32 [ %id, %entry ], [ %found, %loop ]
  %found = call i32 @llvm.amdgcn.perm(i32 16909060, i32 84281088, i32 %state)
  %next = add i32 %trip, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  store i32 %found, ptr addrspace(1) %out
  ret void
}
