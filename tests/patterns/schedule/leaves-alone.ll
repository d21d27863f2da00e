; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; With registers to spare and no load, the source order stays.
; CHECK-LABEL: {{^}}source_order:
; CHECK: v_floor_f32
; CHECK: v_ceil_f32
; CHECK: v_trunc_f32
define float @source_order(float %x, float %y) {
  %floor = call float @llvm.floor.f32(float %x)
  %ceil = call float @llvm.ceil.f32(float %y)
  %trunc = call float @llvm.trunc.f32(float %floor)
  %r = fadd float %trunc, %ceil
  ret float %r
}

; Another wave may write before the barrier what the load reads after it.
; CHECK-LABEL: {{^}}barrier:
; CHECK: s_barrier
; CHECK: ds_read_b32
define i32 @barrier(ptr addrspace(3) %p) {
  call void @llvm.amdgcn.s.barrier()
  %r = load i32, ptr addrspace(3) %p
  ret i32 %r
}

; Volatile loads keep their order, though the slower one is second.
; CHECK-LABEL: {{^}}volatile:
; CHECK: ds_read_b32
; CHECK: global_load_dword
define i32 @volatile(ptr addrspace(1) %p, ptr addrspace(3) %q) {
  %near = load volatile i32, ptr addrspace(3) %q
  %far = load volatile i32, ptr addrspace(1) %p
  %r = add i32 %near, %far
  ret i32 %r
}

; Assembly with side effects may write any memory.
; CHECK-LABEL: {{^}}assembly:
; CHECK: s_sleep
; CHECK: global_load_dword
define i32 @assembly(ptr addrspace(1) %p) {
  call void asm sideeffect "s_sleep 1", "~{memory}"()
  %r = load i32, ptr addrspace(1) %p
  ret i32 %r
}
