; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=verify %s | FileCheck %s

; Valid IR comes out as it went in, dead code and all.
define i32 @valid(i32 %x) {
; CHECK-LABEL: define i32 @valid(
; CHECK-SAME: i32 [[X:%.*]]) {
; CHECK-NEXT:    [[UNUSED:%.*]] = add i32 [[X]], 0
; CHECK-NEXT:    ret i32 [[X]]
; CHECK-NEXT:  }
;
  %unused = add i32 %x, 0
  ret i32 %x
}
