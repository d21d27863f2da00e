; RUN: llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; -O0 keeps the IR passes from folding these before the DAG sees them.

; Bytes that are taken apart and put back in their places need no instruction.
; CHECK-LABEL: {{^}}rejoined:
; CHECK-NOT: {{v_perm|v_and|v_or|v_lsh|v_bfe}}
; CHECK: ds_write_b32
; CHECK-NOT: {{v_perm|v_and|v_or|v_lsh|v_bfe}}
; CHECK: s_setpc_b64
define void @rejoined(i32 %x, ptr addrspace(3) %p) {
  %bytes = bitcast i32 %x to <4 x i8>
  %second = extractelement <4 x i8> %bytes, i32 1
  %cleared = insertelement <4 x i8> %bytes, i8 0, i32 1
  %wide = zext i8 %second to i32
  %placed = shl i32 %wide, 8
  %rest = bitcast <4 x i8> %cleared to i32
  %whole = or i32 %rest, %placed
  store i32 %whole, ptr addrspace(3) %p
  ret void
}

; Any choice of bytes from two dwords is one v_perm_b32.
; CHECK-LABEL: {{^}}interleaved:
; CHECK-NOT: {{v_and|v_or|v_lsh|v_bfe}}
; CHECK: v_perm_b32
; CHECK-NOT: {{v_and|v_or|v_lsh|v_bfe}}
; CHECK: s_setpc_b64
define i32 @interleaved(i32 %x, i32 %y) {
  %a = bitcast i32 %x to <4 x i8>
  %b = bitcast i32 %y to <4 x i8>
  %mixed = shufflevector <4 x i8> %a, <4 x i8> %b, <4 x i32> <i32 0, i32 4, i32 1, i32 5>
  %r = bitcast <4 x i8> %mixed to i32
  ret i32 %r
}
