; RUN: opt -S -passes=inline %s | FileCheck %s --implicit-check-not=alloca
; Inlining a function twice does not double the memory of its large array.

declare void @fill(ptr addrspace(5))

define internal void @work() alwaysinline {
  %array = alloca [1000 x i32], addrspace(5)
  call void @fill(ptr addrspace(5) %array)
  ret void
}

; CHECK: %array = alloca
; CHECK-COUNT-2: @fill(ptr addrspace(5) %array)
define void @twice() {
  call void @work()
  call void @work()
  ret void
}
