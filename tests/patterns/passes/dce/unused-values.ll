; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=dce %s | FileCheck %s

; A chain that ends in nothing goes, with its plain load.
define void @chain(ptr addrspace(1) %p) {
; CHECK-LABEL: define void @chain(
; CHECK-SAME: ptr addrspace(1) [[P:%.*]]) {
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
  %x = load i32, ptr addrspace(1) %p
  %y = add i32 %x, 1
  ret void
}

; A phi and its step keep only each other alive.
define void @cycle(ptr addrspace(1) %p) {
; CHECK-LABEL: define void @cycle(
; CHECK-SAME: ptr addrspace(1) [[P:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br label %[[LOOP:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[LOOP]]:
; CHECK-NEXT:    [[AGAIN:%.*]] = load volatile i1, ptr addrspace(1) [[P]], align 1
; CHECK-NEXT:    br i1 [[AGAIN]], label %[[LOOP]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  br label %loop
loop:
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %count, 1
  %again = load volatile i1, ptr addrspace(1) %p
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
