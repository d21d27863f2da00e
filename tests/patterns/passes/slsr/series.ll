; RUN: opt -S -passes=slsr,simplify %s | FileCheck %s
; One multiplication serves a row of strided indices.

; CHECK: mul i32
; CHECK-NOT: mul
; CHECK: %second = add i32 %first, %stride
; CHECK: [[TWICE:%.+]] = shl i32 %stride, 1
; CHECK: %fourth = add i32 %second, [[TWICE]]
define void @rows(ptr addrspace(1) %out, i32 %row, i32 %stride, i32 %column) {
  %a = mul i32 %row, %stride
  %first = add i32 %a, %column
  store volatile i32 %first, ptr addrspace(1) %out
  %row1 = add i32 %row, 1
  %b = mul i32 %row1, %stride
  %second = add i32 %b, %column
  store volatile i32 %second, ptr addrspace(1) %out
  %row3 = add i32 %row, 3
  %c = mul i32 %stride, %row3
  %fourth = add i32 %column, %c
  store volatile i32 %fourth, ptr addrspace(1) %out
  ret void
}

; The constant may lie within a sum of two variables.
; CHECK-LABEL: @with_origin(
; CHECK: %first = mul i32
; CHECK-NOT: mul
; CHECK: %second = add i32 %first,
define i32 @with_origin(i32 %row, i32 %origin, i32 %stride) {
  %at = add i32 %row, %origin
  %first = mul i32 %at, %stride
  %row1 = or disjoint i32 %row, 1
  %at1 = add i32 %origin, %row1
  %second = mul i32 %at1, %stride
  %both = xor i32 %first, %second
  ret i32 %both
}
