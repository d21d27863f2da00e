; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s

; A value lives across a call just above the VGPRs of a callee that is known, and else in a callee-saved one.
; CHECK-LABEL: calls_known:
; CHECK: NumVgprs: {{[0-9]$}}
; CHECK-LABEL: calls_weak:
; CHECK: v_mov_b32_e32 v40, v0
; CHECK: s_swappc_b64

define internal i32 @known(i32 %x) noinline {
  %square = mul i32 %x, %x
  ret i32 %square
}

define weak i32 @weak(i32 %x) {
  ret i32 %x
}

define amdgpu_kernel void @calls_known(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %result = call i32 @known(i32 %id)
  %sum = add i32 %result, %id
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @calls_weak(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %result = call i32 @weak(i32 %id)
  %sum = add i32 %result, %id
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
