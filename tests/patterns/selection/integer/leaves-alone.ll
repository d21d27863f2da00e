; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; The shift has a second user, so fusing it would save nothing.
; CHECK-LABEL: {{^}}shared_shift:
; CHECK-NOT: v_lshl_add_u32
; CHECK: v_lshlrev_b32
; CHECK: v_add_u32
; CHECK-NOT: v_lshl_add_u32
; CHECK: s_setpc_b64
define i32 @shared_shift(i32 %x, i32 %y, ptr addrspace(3) %p) {
  %shifted = shl i32 %x, 3
  store i32 %shifted, ptr addrspace(3) %p
  %r = add i32 %shifted, %y
  ret i32 %r
}

; A factor of 25 bits does not fit the 24-bit multiplier.
; CHECK-LABEL: {{^}}wide_factor:
; CHECK-NOT: _u24
; CHECK: v_mul_lo_u32
; CHECK-NOT: _u24
; CHECK: s_setpc_b64
define i32 @wide_factor(i32 %x, i8 %y) {
  %a = lshr i32 %x, 7
  %b = zext i8 %y to i32
  %r = mul i32 %a, %b
  ret i32 %r
}

; With the bounds crossed, the result is always 4. The median would not be.
; CHECK-LABEL: {{^}}crossed_bounds:
; CHECK-NOT: v_med3
; CHECK: s_setpc_b64
define i32 @crossed_bounds(i32 %x) {
  %low = call i32 @llvm.smax.i32(i32 %x, i32 60)
  %r = call i32 @llvm.smin.i32(i32 %low, i32 4)
  ret i32 %r
}

; Two different SGPRs do not fit the constant bus of one instruction.
; CHECK-LABEL: {{^}}two_scalars:
; CHECK-NOT: v_and_or_b32
; CHECK: v_and_b32
; CHECK: v_or_b32
; CHECK-NOT: v_and_or_b32
; CHECK: s_setpc_b64
define i32 @two_scalars(i32 inreg %a, i32 inreg %b, i32 %x) {
  %masked = and i32 %x, %a
  %r = or i32 %masked, %b
  ret i32 %r
}
