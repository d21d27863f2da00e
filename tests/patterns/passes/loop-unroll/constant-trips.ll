; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=loop-unroll,simplify,dce %s | FileCheck %s

; Three trips become three stores, each with its counter's value.
define void @three_trips(ptr addrspace(1) %p) {
; CHECK-LABEL: define void @three_trips(
; CHECK-SAME: ptr addrspace(1) [[P:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    store volatile i32 0, ptr addrspace(1) [[P]], align 4
; CHECK-NEXT:    store volatile i32 1, ptr addrspace(1) [[P]], align 4
; CHECK-NEXT:    store volatile i32 2, ptr addrspace(1) [[P]], align 4
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
