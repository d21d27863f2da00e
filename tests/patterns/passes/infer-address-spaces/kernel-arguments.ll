; RUN: opt -S -passes=infer-address-spaces,dce %s | FileCheck %s
; A kernel's flat argument is global, round a loop too. A pointer that may be either of two spaces stays flat.

@shared = addrspace(3) global i32 undef

; CHECK-LABEL: @walk(
; CHECK: phi ptr addrspace(1)
; CHECK: store i32 1, ptr addrspace(1)
; CHECK: store i32 2, ptr %either
define amdgpu_kernel void @walk(ptr %start, ptr %end, i1 %c) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  store i32 1, ptr %p
  %next = getelementptr i32, ptr %p, i64 1
  %done = icmp eq ptr %next, %end
  br i1 %done, label %exit, label %loop
exit:
  %either = select i1 %c, ptr %start, ptr addrspacecast (ptr addrspace(3) @shared to ptr)
  store i32 2, ptr %either
  ret void
}
