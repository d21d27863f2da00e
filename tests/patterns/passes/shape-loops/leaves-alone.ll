; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=shape-loops %s | FileCheck %s

; The loop has a preheader and one latch, and its value leaves through a phi.
define i32 @in_form(i32 %n) {
; CHECK-LABEL: define i32 @in_form(
; CHECK-SAME: i32 [[N:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br label %[[LOOP:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[LOOP]]:
; CHECK-NEXT:    [[I:%.*]] = phi i32 [ 0, %[[ENTRY]] ], [ [[NEXT:%.*]], %[[LOOP]] ]
; CHECK-NEXT:    [[NEXT]] = add i32 [[I]], 1
; CHECK-NEXT:    [[AGAIN:%.*]] = icmp ult i32 [[NEXT]], [[N]]
; CHECK-NEXT:    br i1 [[AGAIN]], label %[[LOOP]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    [[LAST:%.*]] = phi i32 [ [[NEXT]], %[[LOOP]] ]
; CHECK-NEXT:    ret i32 [[LAST]]
; CHECK-NEXT:  }
;
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  %last = phi i32 [ %next, %loop ]
  ret i32 %last
}
