; RUN: llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; -O0 keeps the IR passes from folding these before the DAG sees them.

; (x & 0xff) < 256  =>  true
; CHECK-LABEL: {{^}}decided_by_known_bits:
; CHECK-NOT: {{v_cmp|v_cndmask}}
; CHECK: s_setpc_b64
define i32 @decided_by_known_bits(i32 %x, i32 %y) {
  %byte = and i32 %x, 255
  %small = icmp ult i32 %byte, 256
  %r = select i1 %small, i32 %y, i32 0
  ret i32 %r
}

; !(x < y)  =>  x is not less than y, which also holds for a NaN
; CHECK-LABEL: {{^}}negated_compare:
; CHECK-NOT: {{s_not|s_xor}}
; CHECK: v_cmp_{{nlt|ngt}}_f32
; CHECK-NOT: {{s_not|s_xor}}
; CHECK: s_setpc_b64
define i32 @negated_compare(float %x, float %y, i32 %z) {
  %less = fcmp olt float %x, %y
  %not = xor i1 %less, true
  %zero = icmp eq i32 %z, 0
  %either = or i1 %not, %zero
  %r = zext i1 %either to i32
  ret i32 %r
}
