; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; A mask of two bits is not a bit test.
; CHECK-LABEL: {{^}}two_bits:
; CHECK-NOT: s_bitcmp
; CHECK: s_and_b32 s{{[0-9]+}}, s{{[0-9]+}}, 24
; CHECK-NOT: s_bitcmp
; CHECK: s_setpc_b64
define i32 @two_bits(i32 inreg %a, i32 inreg %b, i32 inreg %c) {
  %bits = and i32 %a, 24
  %set = icmp ne i32 %bits, 0
  %r = select i1 %set, i32 %b, i32 %c
  ret i32 %r
}

; The scalar unit can only test 64-bit values for equality, so an ordering goes to the vector unit.
; CHECK-LABEL: {{^}}uniform_wide_order:
; CHECK: v_cmp_{{lt|gt}}_u64
define i32 @uniform_wide_order(i64 inreg %a, i64 inreg %b) {
  %less = icmp ult i64 %a, %b
  %r = zext i1 %less to i32
  ret i32 %r
}
