; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; A volatile load keeps its width.
; CHECK-LABEL: {{^}}volatile:
; CHECK: global_load_dword
define i32 @volatile(ptr addrspace(1) %p) {
  %x = load volatile i32, ptr addrspace(1) %p
  %r = and i32 %x, 255
  ret i32 %r
}

; The whole dword has another user.
; CHECK-LABEL: {{^}}also_used_whole:
; CHECK-NOT: global_load_ubyte
; CHECK: global_load_dword
; CHECK-NOT: global_load_ubyte
; CHECK: s_setpc_b64
define i32 @also_used_whole(ptr addrspace(1) %p) {
  %x = load i32, ptr addrspace(1) %p
  %top = lshr i32 %x, 24
  %r = mul i32 %x, %top
  ret i32 %r
}

; LDS has no exchange that does not return.
; CHECK-LABEL: {{^}}unused_exchange:
; CHECK: ds_wrxchg_rtn_b32
define void @unused_exchange(ptr addrspace(3) %p, i32 %x) {
  %old = atomicrmw xchg ptr addrspace(3) %p, i32 %x monotonic
  ret void
}
