; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; (a << 2) + b  =>  s_lshl2_add_u32
; CHECK-LABEL: {{^}}scaled_sum:
; CHECK: s_lshl2_add_u32
define i32 @scaled_sum(i32 inreg %a, i32 inreg %b) {
  %scaled = shl i32 %a, 2
  %r = add i32 %scaled, %b
  ret i32 %r
}

; a & ~b  =>  s_andn2_b32
; CHECK-LABEL: {{^}}and_not:
; CHECK-NOT: s_not_b32
; CHECK: s_andn2_b32
; CHECK-NOT: s_not_b32
; CHECK: s_setpc_b64
define i32 @and_not(i32 inreg %a, i32 inreg %b) {
  %not = xor i32 %b, -1
  %r = and i32 %a, %not
  ret i32 %r
}

; (a >> 5) & 0x7f  =>  s_bfe_u32, with the width and the offset in one operand
; CHECK-LABEL: {{^}}field:
; CHECK: s_bfe_u32 s{{[0-9]+}}, s{{[0-9]+}}, 0x70005
define i32 @field(i32 inreg %a) {
  %shifted = lshr i32 %a, 5
  %r = and i32 %shifted, 127
  ret i32 %r
}

; sext(trunc a)  =>  s_sext_i32_i8
; CHECK-LABEL: {{^}}signed_byte:
; CHECK: s_sext_i32_i8
define i32 @signed_byte(i32 inreg %a) {
  %byte = trunc i32 %a to i8
  %r = sext i8 %byte to i32
  ret i32 %r
}

; max(a, -a)  =>  s_abs_i32
; CHECK-LABEL: {{^}}magnitude:
; CHECK: s_abs_i32
define i32 @magnitude(i32 inreg %a) {
  %r = call i32 @llvm.abs.i32(i32 %a, i1 false)
  ret i32 %r
}
