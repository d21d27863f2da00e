; RUN: llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; -O0 keeps the IR passes from folding these before the DAG sees them.

; The hardware would also read bit 4 of the count.
; CHECK-LABEL: {{^}}narrower_mask:
; CHECK: v_and_b32_e32 v{{[0-9]+}}, 15, v{{[0-9]+}}
; CHECK: v_lshlrev_b32
define i32 @narrower_mask(i32 %x, i32 %n) {
  %count = and i32 %n, 15
  %r = shl i32 %x, %count
  ret i32 %r
}

; A logical shift of an arithmetic one keeps some copies of the sign, so the two do not add up.
; CHECK-LABEL: {{^}}mixed_shifts:
; CHECK: v_ashrrev_i32_e32 v{{[0-9]+}}, 3, v{{[0-9]+}}
; CHECK: v_lshrrev_b32_e32 v{{[0-9]+}}, 4, v{{[0-9]+}}
define i32 @mixed_shifts(i32 %x) {
  %first = ashr i32 %x, 3
  %r = lshr i32 %first, 4
  ret i32 %r
}
