; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=amdgpu-codegenprepare %s | FileCheck %s

; Selection expands a float division, with instructions that the IR has no words for.
define float @float_division(float %x, float %y) {
; CHECK-LABEL: define float @float_division(
; CHECK-SAME: float [[X:%.*]], float [[Y:%.*]]) {
; CHECK-NEXT:    [[QUOTIENT:%.*]] = fdiv float [[X]], [[Y]]
; CHECK-NEXT:    ret float [[QUOTIENT]]
; CHECK-NEXT:  }
;
  %quotient = fdiv float %x, %y
  ret float %quotient
}

; expand-intrinsics takes the other operations that have no instruction.
define i32 @saturating_sum(i32 %x, i32 %y) {
; CHECK-LABEL: define i32 @saturating_sum(
; CHECK-SAME: i32 [[X:%.*]], i32 [[Y:%.*]]) {
; CHECK-NEXT:    [[SUM:%.*]] = call i32 @llvm.sadd.sat.i32(i32 [[X]], i32 [[Y]])
; CHECK-NEXT:    ret i32 [[SUM]]
; CHECK-NEXT:  }
;
  %sum = call i32 @llvm.sadd.sat.i32(i32 %x, i32 %y)
  ret i32 %sum
}
