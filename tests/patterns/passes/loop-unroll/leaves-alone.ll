; RUN: opt -S -passes=loop-unroll %s | FileCheck %s

; CHECK-LABEL: @unknown_trips(
; CHECK: phi
; CHECK: store
; CHECK-NOT: store
define void @unknown_trips(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; The copies would cost too much.
; CHECK-LABEL: @many_trips(
; CHECK: phi
; CHECK: store
; CHECK-NOT: store
define void @many_trips(ptr addrspace(1) %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 100
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @optimised_for_size(
; CHECK: phi
; CHECK: store
; CHECK-NOT: store
define void @optimised_for_size(ptr addrspace(1) %p) optsize {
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
