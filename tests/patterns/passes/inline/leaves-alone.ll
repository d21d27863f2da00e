; RUN: opt -S -passes=inline %s | FileCheck %s

define i32 @marked(i32 %x) noinline {
  ret i32 %x
}

; The linker may take another object's definition.
define weak i32 @replaceable(i32 %x) {
  ret i32 %x
}

; Its stack would grow on each trip of a caller's loop.
define i32 @dynamic_alloca(i32 %n) {
  %array = alloca i32, i32 %n, addrspace(5)
  %first = load volatile i32, ptr addrspace(5) %array
  ret i32 %first
}

; Two divisions cost more than the threshold.
define i32 @costly(i32 %x, i32 %y) {
  %first = udiv i32 %x, %y
  %second = udiv i32 %y, %first
  ret i32 %second
}

; CHECK-LABEL: @caller(
; CHECK-NEXT: call i32 @marked(
; CHECK-NEXT: call i32 @replaceable(
; CHECK-NEXT: call i32 @dynamic_alloca(
; CHECK-NEXT: call i32 @costly(
define i32 @caller(i32 %x) {
  %a = call i32 @marked(i32 %x)
  %b = call i32 @replaceable(i32 %a)
  %c = call i32 @dynamic_alloca(i32 %b)
  %d = call i32 @costly(i32 %c, i32 %x)
  ret i32 %d
}
