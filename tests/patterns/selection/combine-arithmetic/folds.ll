; RUN: llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; -O0 keeps the IR passes from folding these before the DAG sees them.

; x * 8  =>  x << 3
; CHECK-LABEL: {{^}}power_of_two:
; CHECK-NOT: v_mul
; CHECK: v_lshlrev_b32_e32 v{{[0-9]+}}, 3, v{{[0-9]+}}
; CHECK-NOT: v_mul
; CHECK: s_setpc_b64
define i32 @power_of_two(i32 %x) {
  %r = mul i32 %x, 8
  ret i32 %r
}

; The bits above a narrow sum are garbage, so its operands are not extended.
; CHECK-LABEL: {{^}}narrow_sum:
; CHECK-NOT: {{v_and|v_bfe|sdwa}}
; CHECK: v_add_u32
; CHECK-NOT: {{v_and|v_bfe|sdwa}}
; CHECK: s_setpc_b64
define void @narrow_sum(i8 %x, i8 %y, ptr addrspace(3) %p) {
  %sum = add i8 %x, %y
  store i8 %sum, ptr addrspace(3) %p
  ret void
}

; (x + 3) + 4  =>  x + 7
; CHECK-LABEL: {{^}}constants_meet:
; CHECK-NOT: v_add
; CHECK: v_add_u32_e32 v{{[0-9]+}}, 7, v{{[0-9]+}}
; CHECK-NOT: v_add
; CHECK: s_setpc_b64
define i32 @constants_meet(i32 %x) {
  %first = add i32 %x, 3
  %r = add i32 %first, 4
  ret i32 %r
}
