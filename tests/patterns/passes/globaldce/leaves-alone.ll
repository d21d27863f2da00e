; RUN: opt -S -passes=globaldce %s | FileCheck %s

; CHECK-DAG: @exported = addrspace(1) global ptr @in_initializer
; CHECK-DAG: @listed = internal addrspace(1) global i32 1
@exported = addrspace(1) global ptr @in_initializer
@listed = internal addrspace(1) global i32 1
@llvm.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @listed to ptr)], section "llvm.metadata"

; A global's initializer keeps a function, and that function keeps its callee.
; CHECK: define internal void @in_initializer(
define internal void @in_initializer() {
  call void @callee()
  ret void
}

; CHECK: define internal void @callee(
define internal void @callee() {
  ret void
}

; The host may launch any kernel, and another object may need a weak function.
; CHECK: define internal amdgpu_kernel void @kernel(
define internal amdgpu_kernel void @kernel() {
  ret void
}

; CHECK: define weak void @weak(
define weak void @weak() {
  ret void
}
