; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; A load of which only one byte is used loads just that byte.
; CHECK-LABEL: {{^}}one_byte:
; CHECK: global_load_ubyte v{{[0-9]+}}, v[{{[0-9:]+}}], off offset:2
define i32 @one_byte(ptr addrspace(1) %p) {
  %x = load i32, ptr addrspace(1) %p
  %shifted = lshr i32 %x, 16
  %r = and i32 %shifted, 255
  ret i32 %r
}

; The load does the sign extension.
; CHECK-LABEL: {{^}}signed_half:
; CHECK-NOT: v_bfe
; CHECK: global_load_sshort
; CHECK-NOT: v_bfe
; CHECK: s_setpc_b64
define i32 @signed_half(ptr addrspace(1) %p) {
  %x = load i16, ptr addrspace(1) %p
  %r = sext i16 %x to i32
  ret i32 %r
}

; An atomic whose result is unused does not return one.
; CHECK-LABEL: {{^}}unused_result:
; CHECK: ds_add_u32
define void @unused_result(ptr addrspace(3) %p, i32 %x) {
  %old = atomicrmw add ptr addrspace(3) %p, i32 %x monotonic
  ret void
}
