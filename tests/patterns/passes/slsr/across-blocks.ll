; RUN: opt -S -passes=slsr,dce %s | FileCheck %s

; The guarded product comes from the first. The last cannot come from the guarded one.
; CHECK-LABEL: @guarded(
; CHECK: then:
; CHECK-NOT: mul
; CHECK: %second = add i32 %first,
; CHECK: join:
; CHECK: %third = mul i32
define i32 @guarded(i32 %row, i32 %stride, i1 %c) {
entry:
  %first = mul i32 %row, %stride
  br i1 %c, label %then, label %join
then:
  %row1 = add i32 %row, 1
  %second = mul i32 %row1, %stride
  br label %join
join:
  %either = phi i32 [ %first, %entry ], [ %second, %then ]
  %row2 = add i32 %row, 2
  %third = mul i32 %row2, %stride
  %all = xor i32 %either, %third
  ret i32 %all
}
