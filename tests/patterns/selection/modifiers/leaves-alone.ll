; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; An integer instruction has no sign modifiers.
; CHECK-LABEL: {{^}}integer_user:
; CHECK: v_xor_b32_e32 v{{[0-9]+}}, 0x80000000, v{{[0-9]+}}
; CHECK: v_mul_lo_u32
define i32 @integer_user(float %x, i32 %y) {
  %negated = fneg float %x
  %bits = bitcast float %negated to i32
  %r = mul i32 %bits, %y
  ret i32 %r
}

; SDWA picks only whole bytes and halves.
; CHECK-LABEL: {{^}}unaligned_field:
; CHECK-NOT: sdwa
; CHECK: v_bfe_u32 v{{[0-9]+}}, v{{[0-9]+}}, 4, 8
; CHECK-NOT: sdwa
; CHECK: s_setpc_b64
define i32 @unaligned_field(i32 %x, i32 %y) {
  %shifted = lshr i32 %y, 4
  %byte = and i32 %shifted, 255
  %r = add i32 %x, %byte
  ret i32 %r
}

; Bit 31 is not the sign of a double's low dword.
; CHECK-LABEL: {{^}}flipped_low_dword:
; CHECK: v_xor_b32_e32 v{{[0-9]+}}, 0x80000000, v{{[0-9]+}}
; CHECK: v_mul_f64 v[{{[0-9:]+}}], v[{{[0-9:]+}}], v[{{[0-9:]+}}]{{$}}
define double @flipped_low_dword(i64 %bits, double %y) {
  %flipped = xor i64 %bits, 2147483648
  %x = bitcast i64 %flipped to double
  %r = fmul double %x, %y
  ret double %r
}
