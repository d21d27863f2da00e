; RUN: opt -S -passes=prepare %s | FileCheck %s
; The callee works on its own copy of a byval argument, and is dropped once it is inlined.

; CHECK-NOT: define {{.*}}@bump
define internal i32 @bump(ptr addrspace(5) byval(i32) %p) {
  %x = load i32, ptr addrspace(5) %p
  %y = add i32 %x, 1
  store i32 %y, ptr addrspace(5) %p
  ret i32 %y
}

; CHECK-LABEL: define i32 @caller(
; CHECK-NEXT: call void @kept()
; CHECK-NEXT: ret i32 11
define i32 @caller() {
  %a = alloca i32, addrspace(5)
  store i32 5, ptr addrspace(5) %a
  %y = call i32 @bump(ptr addrspace(5) byval(i32) %a)
  call void @kept()
  %x = load i32, ptr addrspace(5) %a
  %sum = add i32 %x, %y
  ret i32 %sum
}

define internal void @kept() noinline {
  ret void
}
