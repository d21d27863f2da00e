; RUN: opt -S -passes=prepare %s | FileCheck %s
; An endless loop gets an exit that is never taken.

; CHECK: br i1 true
; CHECK: ret void
define void @spin(ptr addrspace(1) %p) {
entry:
  br label %loop
loop:
  store volatile i32 0, ptr addrspace(1) %p
  br label %loop
}
