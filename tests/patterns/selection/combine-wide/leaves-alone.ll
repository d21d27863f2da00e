; RUN: llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; -O0 keeps the IR passes from folding these before the DAG sees them.

; The bits above an i72 are garbage, which a shift to the right must not bring in.
; CHECK-LABEL: {{^}}odd_width:
; CHECK: {{v_and_b32_e32 v[0-9]+, 0xff|v_bfe_u32|BYTE_0}}
define i72 @odd_width(i72 %x) {
  %r = lshr i72 %x, 4
  ret i72 %r
}

; The top dword of a sum needs the carries from all the others.
; CHECK-LABEL: {{^}}top_dword_of_a_sum:
; CHECK-COUNT-2: v_addc_co_u32
define i32 @top_dword_of_a_sum(i128 %x, i128 %y) {
  %sum = add i128 %x, %y
  %top = lshr i128 %sum, 96
  %r = trunc i128 %top to i32
  ret i32 %r
}
