; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; The hardware picks a flat address's memory before it adds the offset, so the whole sum is computed.
; CHECK-LABEL: {{^}}flat:
; CHECK: v_add_co_u32
; CHECK: flat_load_dword v{{[0-9]+}}, v[{{[0-9:]+}}]{{$}}
define i32 @flat(ptr %base) {
  %p = getelementptr i8, ptr %base, i64 16
  %r = load i32, ptr %p
  ret i32 %r
}

; The VGPR beside a scalar base is unsigned, so a signed index needs a 64-bit sum.
; CHECK-LABEL: {{^}}signed_index:
; CHECK: global_load_dword v{{[0-9]+}}, v[{{[0-9:]+}}], off
define i32 @signed_index(ptr addrspace(1) inreg %base, i32 %index) {
  %p = getelementptr i8, ptr addrspace(1) %base, i32 %index
  %r = load i32, ptr addrspace(1) %p
  ret i32 %r
}
