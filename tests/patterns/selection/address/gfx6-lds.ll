; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=tahiti -verify-machineinstrs < %s | FileCheck %s

; gfx6 checks the base against the bounds of LDS before it adds the offset, so the base must not be negative.
; CHECK-LABEL: {{^}}unknown_sign:
; CHECK: v_add_i32_e32 v{{[0-9]+}}, vcc, 16, v{{[0-9]+}}
; CHECK: ds_read_b32 v{{[0-9]+}}, v{{[0-9]+}}{{$}}
define i32 @unknown_sign(ptr addrspace(3) %base) {
  %p = getelementptr i8, ptr addrspace(3) %base, i32 16
  %r = load i32, ptr addrspace(3) %p
  ret i32 %r
}

; A base that is known to be small may keep its offset.
; CHECK-LABEL: {{^}}small_base:
; CHECK: ds_read_b32 v{{[0-9]+}}, v{{[0-9]+}} offset:16
define i32 @small_base(i32 %x) {
  %small = and i32 %x, 1020
  %base = inttoptr i32 %small to ptr addrspace(3)
  %p = getelementptr i8, ptr addrspace(3) %base, i32 16
  %r = load i32, ptr addrspace(3) %p
  ret i32 %r
}
