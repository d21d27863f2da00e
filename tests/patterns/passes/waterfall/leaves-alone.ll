; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=waterfall %s | FileCheck %s

declare i32 @callee(i32)

; All lanes of a direct call have one target.
define i32 @direct(i32 %x) {
; CHECK-LABEL: define i32 @direct(
; CHECK-SAME: i32 [[X:%.*]]) {
; CHECK-NEXT:    [[RESULT:%.*]] = call i32 @callee(i32 [[X]])
; CHECK-NEXT:    ret i32 [[RESULT]]
; CHECK-NEXT:  }
;
  %result = call i32 @callee(i32 %x)
  ret i32 %result
}
