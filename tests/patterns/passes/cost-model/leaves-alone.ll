; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes='print<cost-model>' %s | FileCheck %s

; Printing a division's cost does not expand it.
define i32 @division(i32 %x, i32 %y) {
; CHECK-LABEL: define i32 @division(
; CHECK-SAME: i32 [[X:%.*]], i32 [[Y:%.*]]) {
; CHECK-NEXT:    [[QUOTIENT:%.*]] = udiv i32 [[X]], [[Y]]
; CHECK-NEXT:    ret i32 [[QUOTIENT]]
; CHECK-NEXT:  }
;
  %quotient = udiv i32 %x, %y
  ret i32 %quotient
}
