; RUN: opt -S -passes=simplify %s | FileCheck %s

; CHECK-LABEL: @greater(
; CHECK-NEXT: @llvm.smax.i8(i8 %b, i8 %a)
define i8 @greater(i8 %a, i8 %b) {
  %less = icmp slt i8 %a, %b
  %r = select i1 %less, i8 %b, i8 %a
  ret i8 %r
}

; CHECK-LABEL: @rotate(
; CHECK-NEXT: @llvm.fshr.i32(i32 %x, i32 %x, i32 24)
define i32 @rotate(i32 %x) {
  %up = mul i32 %x, 256
  %down = udiv i32 %x, 16777216
  %r = add i32 %up, %down
  ret i32 %r
}
