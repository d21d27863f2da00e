; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=one-exit %s | FileCheck %s

; Every block already reaches the one return.
define void @loop_with_an_exit(i1 %again) {
; CHECK-LABEL: define void @loop_with_an_exit(
; CHECK-SAME: i1 [[AGAIN:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br label %[[LOOP:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[LOOP]]:
; CHECK-NEXT:    br i1 [[AGAIN]], label %[[LOOP]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  br label %loop
loop:
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
