; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; (x << 3) + y  =>  v_lshl_add_u32
; CHECK-LABEL: {{^}}shift_then_add:
; CHECK: v_lshl_add_u32 v{{[0-9]+}}, v{{[0-9]+}}, 3, v{{[0-9]+}}
define i32 @shift_then_add(i32 %x, i32 %y) {
  %shifted = shl i32 %x, 3
  %r = add i32 %shifted, %y
  ret i32 %r
}

; (x + y) << 3  =>  v_add_lshl_u32
; CHECK-LABEL: {{^}}add_then_shift:
; CHECK: v_add_lshl_u32 v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}}, 3
define i32 @add_then_shift(i32 %x, i32 %y) {
  %sum = add i32 %x, %y
  %r = shl i32 %sum, 3
  ret i32 %r
}

; (x ^ y) + z  =>  v_xad_u32
; CHECK-LABEL: {{^}}xor_then_add:
; CHECK: v_xad_u32
define i32 @xor_then_add(i32 %x, i32 %y, i32 %z) {
  %mixed = xor i32 %x, %y
  %r = add i32 %mixed, %z
  ret i32 %r
}

; (x & y) | z  =>  v_and_or_b32
; CHECK-LABEL: {{^}}and_then_or:
; CHECK: v_and_or_b32
define i32 @and_then_or(i32 %x, i32 %y, i32 %z) {
  %masked = and i32 %x, %y
  %r = or i32 %masked, %z
  ret i32 %r
}

; min(max(x, -4), 60)  =>  v_med3_i32
; CHECK-LABEL: {{^}}clamp:
; CHECK: v_med3_i32 v{{[0-9]+}}, v{{[0-9]+}}, -4, 60
define i32 @clamp(i32 %x) {
  %low = call i32 @llvm.smax.i32(i32 %x, i32 -4)
  %r = call i32 @llvm.smin.i32(i32 %low, i32 60)
  ret i32 %r
}

; (x >> 5) & 0x7f  =>  v_bfe_u32
; CHECK-LABEL: {{^}}field:
; CHECK: v_bfe_u32 v{{[0-9]+}}, v{{[0-9]+}}, 5, 7
define i32 @field(i32 %x) {
  %shifted = lshr i32 %x, 5
  %r = and i32 %shifted, 127
  ret i32 %r
}

; x + zext(c)  =>  an addition of zero with c for its carry
; CHECK-LABEL: {{^}}add_a_boolean:
; CHECK-NOT: v_cndmask
; CHECK: v_addc_co_u32
; CHECK-NOT: v_cndmask
; CHECK: s_setpc_b64
define i32 @add_a_boolean(i32 %x, i32 %y) {
  %less = icmp ult i32 %y, 7
  %one = zext i1 %less to i32
  %r = add i32 %x, %one
  ret i32 %r
}

; ctpop(x) + y  =>  v_bcnt_u32_b32
; CHECK-LABEL: {{^}}count_then_add:
; CHECK-NOT: v_add
; CHECK: v_bcnt_u32_b32 v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}}
; CHECK-NOT: v_add
; CHECK: s_setpc_b64
define i32 @count_then_add(i32 %x, i32 %y) {
  %count = call i32 @llvm.ctpop.i32(i32 %x)
  %r = add i32 %count, %y
  ret i32 %r
}

; x + -40  =>  x - 40, whose constant is inline
; CHECK-LABEL: {{^}}negative_constant:
; CHECK: v_subrev_u32_e32 v{{[0-9]+}}, 40, v{{[0-9]+}}
define i32 @negative_constant(i32 %x) {
  %r = add i32 %x, -40
  ret i32 %r
}
