; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; The load passes the arithmetic that does not depend on it, and takes its address along.
; CHECK-LABEL: {{^}}with_its_address:
; CHECK: v_addc_co_u32
; CHECK: global_load_dword
; CHECK: v_floor_f32
define float @with_its_address(ptr addrspace(1) %base, i64 %index, float %x) {
  %floor = call float @llvm.floor.f32(float %x)
  %p = getelementptr i8, ptr addrspace(1) %base, i64 %index
  %loaded = load float, ptr addrspace(1) %p
  %r = fadd float %floor, %loaded
  ret float %r
}

; A store to LDS cannot change global memory, so a global load passes it.
; CHECK-LABEL: {{^}}past_another_memory:
; CHECK: global_load_dword
; CHECK: ds_write_b32
define i32 @past_another_memory(ptr addrspace(1) %p, ptr addrspace(3) %q, i32 %x) {
  store i32 %x, ptr addrspace(3) %q
  %r = load i32, ptr addrspace(1) %p
  ret i32 %r
}

; The slower load starts first.
; CHECK-LABEL: {{^}}slow_before_quick:
; CHECK: global_load_dword
; CHECK: ds_read_b32
define i32 @slow_before_quick(ptr addrspace(1) %p, ptr addrspace(3) %q) {
  %near = load i32, ptr addrspace(3) %q
  %far = load i32, ptr addrspace(1) %p
  %r = add i32 %near, %far
  ret i32 %r
}
