; RUN: opt -S -passes=amdgpu-codegenprepare %s | FileCheck %s --implicit-check-not='= {{[us]div|[us]rem|frem}} '

; A division starts from the hardware's estimate of the divisor's reciprocal.
; CHECK-LABEL: @quotient(
; CHECK: uitofp i32 %y to float
; CHECK: @llvm.amdgcn.rcp
define i32 @quotient(i32 %x, i32 %y) {
  %quotient = udiv i32 %x, %y
  ret i32 %quotient
}

; Operands that are known to be narrow need no wide multiplication.
; CHECK-LABEL: @narrow_operands(
; CHECK-NOT: mul {{.*}}i{{64|128}}
; CHECK: ret i64
define i64 @narrow_operands(i8 %x, i8 %y) {
  %dividend = zext i8 %x to i64
  %divisor = zext i8 %y to i64
  %remainder = urem i64 %dividend, %divisor
  ret i64 %remainder
}

; An exact float remainder takes a loop.
; CHECK-LABEL: @float_remainder(
; CHECK: phi
define float @float_remainder(float %x, float %y) {
  %remainder = frem float %x, %y
  ret float %remainder
}
