; RUN: opt -S -mtriple=amdgcn -passes=amdgpu-codegenprepare %s | FileCheck %s

; CHECK-LABEL: @both_parts(
; CHECK: call fast float @llvm.amdgcn.rcp.f32(
; CHECK-NOT: amdgcn.rcp
; CHECK: ret i32
define i32 @both_parts(i32 %x, i32 %y) {
  %remainder = srem i32 %x, %y
  %quotient = sdiv i32 %x, %y
  %sum = add i32 %quotient, %remainder
  ret i32 %sum
}

; The numerator alone decides whether floats are exact.
; CHECK-LABEL: @numerator_of_22_bits(
; CHECK: llvm.trunc.f32
define i32 @numerator_of_22_bits(i32 %x, i32 %y) {
  %small = lshr i32 %x, 10
  %quotient = udiv i32 %small, %y
  ret i32 %quotient
}

; CHECK-LABEL: @numerator_of_23_bits(
; CHECK-NOT: llvm.trunc.f32
; CHECK: ret i32
define i32 @numerator_of_23_bits(i32 %x, i32 %y) {
  %small = lshr i32 %x, 9
  %quotient = udiv i32 %small, %y
  ret i32 %quotient
}

; CHECK-LABEL: @long(
; CHECK-NOT: br
; CHECK: ret i64
define i64 @long(i64 %x, i64 %y) {
  %quotient = udiv i64 %x, %y
  ret i64 %quotient
}

; CHECK-LABEL: @by_constant(
; CHECK-NOT: amdgcn.rcp
; CHECK: mul i64
; CHECK: ret i32
define i32 @by_constant(i32 %x) {
  %quotient = udiv i32 %x, 10
  ret i32 %quotient
}
