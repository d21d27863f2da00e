; `alwaysinline` gives way to `noinline` on a call, and does not unroll a recursion.
; RUN: opt -S -passes=inline %s | FileCheck %s

define internal i32 @twice(i32 %x) alwaysinline {
  %sum = add i32 %x, %x
  ret i32 %sum
}

define internal i32 @forever(i32 %x) alwaysinline {
  %next = call i32 @forever(i32 %x)
  ret i32 %next
}

; CHECK-LABEL: define i32 @caller(
; CHECK: add i32 %x, %x
; CHECK: %kept = call i32 @twice(
; CHECK-NEXT: %again = call i32 @forever(
define i32 @caller(i32 %x) {
  %inlined = call i32 @twice(i32 %x)
  %kept = call i32 @twice(i32 %inlined) noinline
  %again = call i32 @forever(i32 %kept)
  ret i32 %again
}
