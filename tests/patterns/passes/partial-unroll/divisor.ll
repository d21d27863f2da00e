; RUN: opt -S -passes=partial-unroll,simplify %s | FileCheck %s

; 33 trips become 11 trips of three loads, which can overlap.
; CHECK: phi i32
; CHECK-COUNT-3: load float
; CHECK-NOT: load
; CHECK: [[NEXT:%.+]] = add {{.*}}i32 %i, 3
; CHECK-NEXT: icmp ult i32 [[NEXT]], 33
define float @sum(ptr addrspace(1) %in) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %p = getelementptr float, ptr addrspace(1) %in, i32 %i
  %x = load float, ptr addrspace(1) %p
  %more = fadd float %sum, %x
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 33
  br i1 %again, label %loop, label %exit
exit:
  ret float %more
}
