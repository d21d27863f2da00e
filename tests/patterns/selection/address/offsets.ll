; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; A global access takes a signed offset.
; CHECK-LABEL: {{^}}global:
; CHECK: global_load_dword v{{[0-9]+}}, v[{{[0-9:]+}}], off offset:-16
define i32 @global(ptr addrspace(1) %base) {
  %p = getelementptr i8, ptr addrspace(1) %base, i64 -16
  %r = load i32, ptr addrspace(1) %p
  ret i32 %r
}

; A uniform base stays in SGPRs, and a zero-extended index takes one VGPR.
; CHECK-LABEL: {{^}}scalar_base:
; CHECK-NOT: v_addc
; CHECK: global_load_dword v{{[0-9]+}}, v{{[0-9]+}}, s[{{[0-9:]+}}]
; CHECK-NOT: v_addc
; CHECK: s_setpc_b64
define i32 @scalar_base(ptr addrspace(1) inreg %base, i32 %index) {
  %wide = zext i32 %index to i64
  %p = getelementptr i8, ptr addrspace(1) %base, i64 %wide
  %r = load i32, ptr addrspace(1) %p
  ret i32 %r
}

; An LDS access takes 16 bits of offset.
; CHECK-LABEL: {{^}}lds:
; CHECK: ds_read_b32 v{{[0-9]+}}, v{{[0-9]+}} offset:65532
define i32 @lds(ptr addrspace(3) %base) {
  %p = getelementptr i8, ptr addrspace(3) %base, i32 65532
  %r = load i32, ptr addrspace(3) %p
  ret i32 %r
}

; A scalar load takes an offset too.
; CHECK-LABEL: {{^}}constant:
; CHECK: s_load_dword s{{[0-9]+}}, s[{{[0-9:]+}}], 0x40
define i32 @constant(ptr addrspace(4) inreg %base) {
  %p = getelementptr i8, ptr addrspace(4) %base, i64 64
  %r = load i32, ptr addrspace(4) %p
  ret i32 %r
}

; An offset that is too large is split, so that its neighbours can share the addition.
; CHECK-LABEL: {{^}}far:
; CHECK: 0x10000
; CHECK: global_load_dword v{{[0-9]+}}, v[{{[0-9:]+}}], off offset:8
define i32 @far(ptr addrspace(1) %base) {
  %p = getelementptr i8, ptr addrspace(1) %base, i64 65544
  %r = load i32, ptr addrspace(1) %p
  ret i32 %r
}
