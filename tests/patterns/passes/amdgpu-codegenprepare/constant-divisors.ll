; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=amdgpu-codegenprepare,simplify,dce %s | FileCheck %s

; x / 5  =>  (x * ceil(2^34 / 5)) >> 34
define i32 @by_five(i32 %x) {
; CHECK-LABEL: define i32 @by_five(
; CHECK-SAME: i32 [[X:%.*]]) {
; CHECK-NEXT:    [[TMP1:%.*]] = zext i32 [[X]] to i64
; CHECK-NEXT:    [[TMP2:%.*]] = mul i64 [[TMP1]], 3435973837
; CHECK-NEXT:    [[TMP3:%.*]] = lshr i64 [[TMP2]], 32
; CHECK-NEXT:    [[TMP4:%.*]] = trunc i64 [[TMP3]] to i32
; CHECK-NEXT:    [[TMP5:%.*]] = lshr i32 [[TMP4]], 2
; CHECK-NEXT:    ret i32 [[TMP5]]
; CHECK-NEXT:  }
;
  %quotient = udiv i32 %x, 5
  ret i32 %quotient
}

; x % 8  =>  x & 7
define i32 @modulo_eight(i32 %x) {
; CHECK-LABEL: define i32 @modulo_eight(
; CHECK-SAME: i32 [[X:%.*]]) {
; CHECK-NEXT:    [[TMP1:%.*]] = and i32 [[X]], 7
; CHECK-NEXT:    ret i32 [[TMP1]]
; CHECK-NEXT:  }
;
  %remainder = urem i32 %x, 8
  ret i32 %remainder
}
