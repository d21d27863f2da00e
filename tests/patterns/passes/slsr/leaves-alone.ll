; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=slsr %s | FileCheck %s

; The products have different strides.
define i32 @two_strides(i32 %row, i32 %a, i32 %b) {
; CHECK-LABEL: define i32 @two_strides(
; CHECK-SAME: i32 [[ROW:%.*]], i32 [[A:%.*]], i32 [[B:%.*]]) {
; CHECK-NEXT:    [[FIRST:%.*]] = mul i32 [[ROW]], [[A]]
; CHECK-NEXT:    [[NEXT:%.*]] = add i32 [[ROW]], 1
; CHECK-NEXT:    [[SECOND:%.*]] = mul i32 [[NEXT]], [[B]]
; CHECK-NEXT:    [[BOTH:%.*]] = xor i32 [[FIRST]], [[SECOND]]
; CHECK-NEXT:    ret i32 [[BOTH]]
; CHECK-NEXT:  }
;
  %first = mul i32 %row, %a
  %next = add i32 %row, 1
  %second = mul i32 %next, %b
  %both = xor i32 %first, %second
  ret i32 %both
}

; A step of three strides would need a multiplication of its own.
define i32 @step_of_three(i32 %row, i32 %stride) {
; CHECK-LABEL: define i32 @step_of_three(
; CHECK-SAME: i32 [[ROW:%.*]], i32 [[STRIDE:%.*]]) {
; CHECK-NEXT:    [[FIRST:%.*]] = mul i32 [[ROW]], [[STRIDE]]
; CHECK-NEXT:    [[NEXT:%.*]] = add i32 [[ROW]], 3
; CHECK-NEXT:    [[SECOND:%.*]] = mul i32 [[NEXT]], [[STRIDE]]
; CHECK-NEXT:    [[BOTH:%.*]] = xor i32 [[FIRST]], [[SECOND]]
; CHECK-NEXT:    ret i32 [[BOTH]]
; CHECK-NEXT:  }
;
  %first = mul i32 %row, %stride
  %next = add i32 %row, 3
  %second = mul i32 %next, %stride
  %both = xor i32 %first, %second
  ret i32 %both
}
