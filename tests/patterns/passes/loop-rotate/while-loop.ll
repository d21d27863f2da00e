; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=loop-rotate,simplify,dce %s | FileCheck %s

; A copy of the test guards the loop, which then has one block and one branch.
define void @count(ptr addrspace(1) %p, i32 %n) {
; CHECK-LABEL: define void @count(
; CHECK-SAME: ptr addrspace(1) [[P:%.*]], i32 [[N:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    [[TMP0:%.*]] = icmp sgt i32 [[N]], 0
; CHECK-NEXT:    br i1 [[TMP0]], label %[[BODY:.*]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[BODY]]:
; CHECK-NEXT:    [[TMP1:%.*]] = phi i32 [ [[NEXT:%.*]], %[[BODY]] ], [ 0, %[[ENTRY]] ]
; CHECK-NEXT:    store volatile i32 [[TMP1]], ptr addrspace(1) [[P]], align 4
; CHECK-NEXT:    [[NEXT]] = add i32 [[TMP1]], 1
; CHECK-NEXT:    [[GO:%.*]] = icmp slt i32 [[NEXT]], [[N]]
; CHECK-NEXT:    br i1 [[GO]], label %[[BODY]], label %[[EXIT]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %go = icmp slt i32 %i, %n
  br i1 %go, label %body, label %exit
body:
  store volatile i32 %i, ptr addrspace(1) %p
  %next = add i32 %i, 1
  br label %test
exit:
  ret void
}
