; RUN: not llc -mtriple=amdgcn-amd-amdhsa -mcpu=fiji < %s 2>&1 | FileCheck %s

; With no stack, s0 is an ordinary register.
define amdgpu_kernel void @no_stack() {
  call void asm sideeffect "s_mov_b32 s0, 0", "~{s0}"()
  ret void
}

; The load would go through a broken scratch descriptor.
; CHECK: error: in inline assembly 's_mov_b32 s2, 0': this function needs the overwritten register to reach its stack
; CHECK-NEXT: :14:
define amdgpu_kernel void @descriptor() {
  %slot = alloca i32, addrspace(5)
  call void asm sideeffect "s_mov_b32 s2, 0", "~{s2}"()
  %value = load volatile i32, ptr addrspace(5) %slot
  ret void
}
