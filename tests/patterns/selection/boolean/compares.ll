; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; A uniform compare sets SCC just before the select that reads it.
; CHECK-LABEL: {{^}}uniform_select:
; CHECK: s_cmp{{k?}}_lt_u32
; CHECK-NEXT: s_cselect_b32
define i32 @uniform_select(i32 inreg %a, i32 inreg %b, i32 inreg %c) {
  %less = icmp ult i32 %a, 7
  %r = select i1 %less, i32 %b, i32 %c
  ret i32 %r
}

; (a & 16) != 0  =>  s_bitcmp1_b32
; CHECK-LABEL: {{^}}bit_test:
; CHECK-NOT: s_and_b32
; CHECK: s_bitcmp1_b32 s{{[0-9]+}}, 4
; CHECK-NOT: s_and_b32
; CHECK: s_setpc_b64
define i32 @bit_test(i32 inreg %a, i32 inreg %b, i32 inreg %c) {
  %bit = and i32 %a, 16
  %set = icmp ne i32 %bit, 0
  %r = select i1 %set, i32 %b, i32 %c
  ret i32 %r
}

; Divergent booleans are lane masks, which the scalar unit combines.
; CHECK-LABEL: {{^}}both:
; CHECK-COUNT-2: v_cmp_
; CHECK: s_and_b64 [[MASK:vcc|s\[[0-9:]+\]]],
; CHECK: v_cndmask_b32{{.*}}, [[MASK]]
define i32 @both(i32 %x, i32 %y) {
  %first = icmp slt i32 %x, 7
  %second = icmp slt i32 %y, 9
  %all = and i1 %first, %second
  %r = select i1 %all, i32 %x, i32 %y
  ret i32 %r
}
