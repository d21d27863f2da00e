; RUN: llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; -O0 keeps the IR passes from folding these before the DAG sees them.

; 255 is a possible value, so known bits do not decide.
; CHECK-LABEL: {{^}}undecided:
; CHECK: v_cmp_
; CHECK: v_cndmask
define i32 @undecided(i32 %x, i32 %y) {
  %byte = and i32 %x, 255
  %small = icmp ult i32 %byte, 255
  %r = select i1 %small, i32 %y, i32 0
  ret i32 %r
}

; A NaN does not equal itself.
; CHECK-LABEL: {{^}}float_with_itself:
; CHECK: v_cmp_{{eq|o}}_f32
define i32 @float_with_itself(float %x) {
  %equal = fcmp oeq float %x, %x
  %r = zext i1 %equal to i32
  ret i32 %r
}
