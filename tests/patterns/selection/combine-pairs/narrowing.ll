; RUN: llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; -O0 keeps the IR passes from folding these before the DAG sees them.

; x >> 40  =>  high(x) >> 8
; CHECK-LABEL: {{^}}long_shift:
; CHECK-NOT: _b64 v
; CHECK: v_lshrrev_b32_e32 v{{[0-9]+}}, 8, v{{[0-9]+}}
; CHECK-NOT: _b64 v
; CHECK: s_setpc_b64
define i64 @long_shift(i64 %x) {
  %r = lshr i64 %x, 40
  ret i64 %r
}

; The sum of two zero-extended halves cannot carry into the high dword.
; CHECK-LABEL: {{^}}no_carry:
; CHECK-NOT: v_addc
; CHECK: v_add_u32
; CHECK-NOT: v_addc
; CHECK: s_setpc_b64
define i64 @no_carry(i16 %x, i16 %y) {
  %a = zext i16 %x to i64
  %b = zext i16 %y to i64
  %r = add i64 %a, %b
  ret i64 %r
}

; zext(x) < zext(y)  =>  x < y
; CHECK-LABEL: {{^}}extended_compare:
; CHECK: v_cmp_{{lt|gt}}_u32
define i32 @extended_compare(i32 %x, i32 %y) {
  %a = zext i32 %x to i64
  %b = zext i32 %y to i64
  %less = icmp ult i64 %a, %b
  %r = zext i1 %less to i32
  ret i32 %r
}
