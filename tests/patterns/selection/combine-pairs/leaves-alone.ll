; RUN: llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; -O0 keeps the IR passes from folding these before the DAG sees them.

; The sum of two whole dwords may carry.
; CHECK-LABEL: {{^}}carry:
; CHECK: v_add_co_u32
; CHECK: v_addc_co_u32
define i64 @carry(i32 %x, i32 %y) {
  %a = zext i32 %x to i64
  %b = zext i32 %y to i64
  %r = add i64 %a, %b
  ret i64 %r
}

; A variable count may cross the dwords.
; CHECK-LABEL: {{^}}variable_shift:
; CHECK: v_lshrrev_b64
define i64 @variable_shift(i64 %x, i64 %count) {
  %r = lshr i64 %x, %count
  ret i64 %r
}

; One value is sign-extended and the other zero-extended, so the low dwords do not decide.
; CHECK-LABEL: {{^}}mixed_extensions:
; CHECK: v_cmp_{{lt|gt}}_i64
define i32 @mixed_extensions(i32 %x, i32 %y) {
  %a = sext i32 %x to i64
  %b = zext i32 %y to i64
  %less = icmp slt i64 %a, %b
  %r = zext i1 %less to i32
  ret i32 %r
}
