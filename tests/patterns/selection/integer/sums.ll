; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s

; CHECK-LABEL: uniform_terms:
; CHECK: s_add_i32 [[BOTH:s[0-9]+]],
; CHECK-NEXT: v_add_u32_e32 v0, [[BOTH]], v0
; CHECK-NEXT: s_setpc_b64
define i32 @uniform_terms(i32 %v, i32 inreg %s, i32 inreg %t) {
  %inner = add i32 %v, %s
  %sum = add i32 %inner, %t
  ret i32 %sum
}

; CHECK-LABEL: multiply_add:
; CHECK-NOT: v_mul_lo_u32
; CHECK: v_mad_u64_u32
; CHECK-NOT: v_add
; CHECK: s_setpc_b64
define i32 @multiply_add(i32 %z, i32 %x, i32 inreg %s) {
  %product = mul i32 %x, %s
  %sum = add i32 %product, %z
  ret i32 %sum
}

; Two SGPRs do not fit the constant bus.
; CHECK-LABEL: multiply_add_of_two_scalars:
; CHECK: v_mul_lo_u32
; CHECK-NEXT: v_add_u32
define i32 @multiply_add_of_two_scalars(i32 %x, i32 inreg %s, i32 inreg %t) {
  %product = mul i32 %x, %s
  %sum = add i32 %product, %t
  ret i32 %sum
}

; CHECK-LABEL: multiply_subtract:
; CHECK: s_sub_i32 [[NEGATED:s[0-9]+]], 0,
; CHECK: v_mad_u64_u32 {{.*}}, [[NEGATED]], v[
; CHECK-NOT: v_sub
; CHECK: s_setpc_b64
define i32 @multiply_subtract(i32 %z, i32 %x, i32 inreg %s) {
  %product = mul i32 %x, %s
  %rest = sub i32 %z, %product
  ret i32 %rest
}

; CHECK-LABEL: two_terms_and_a_carry:
; CHECK: v_cmp_
; CHECK-NEXT: v_addc_co_u32_e32 v0, vcc, v{{[01]}}, v{{[01]}}, vcc
; CHECK-NEXT: s_setpc_b64
define i32 @two_terms_and_a_carry(i32 %x, i32 %y, i32 %a, i32 %b) {
  %test = icmp ult i32 %a, %b
  %carry = zext i1 %test to i32
  %inner = add i32 %x, %carry
  %sum = add i32 %inner, %y
  ret i32 %sum
}

; CHECK-LABEL: three_terms_and_an_xor:
; CHECK: v_add3_u32
; CHECK-NEXT: v_xad_u32
; CHECK-NEXT: s_setpc_b64
define i32 @three_terms_and_an_xor(i32 %a, i32 %b, i32 %c, i32 %x, i32 %y) {
  %two = add i32 %a, %b
  %three = add i32 %two, %c
  %mixed = xor i32 %x, %y
  %sum = add i32 %three, %mixed
  ret i32 %sum
}
