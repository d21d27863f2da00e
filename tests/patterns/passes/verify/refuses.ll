; RUN: not opt -S -passes=verify %s 2>&1 | FileCheck %s

; The value is defined on only one of the paths to its use.
; CHECK: does not dominate
; CHECK: ret i32 %sum
define i32 @invalid(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %exit
then:
  %sum = add i32 %x, 1
  br label %exit
exit:
  ret i32 %sum
}
