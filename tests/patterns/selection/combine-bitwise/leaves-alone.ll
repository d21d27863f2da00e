; RUN: llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; -O0 keeps the IR passes from folding these before the DAG sees them.

; The mask clears the copies of the sign that the shift brings in.
; CHECK-LABEL: {{^}}needed_mask:
; CHECK: 0x1ff
define i32 @needed_mask(i32 %x) {
  %top = ashr i32 %x, 24
  %r = and i32 %top, 511
  ret i32 %r
}

; The shifts do not add up to 32.
; CHECK-LABEL: {{^}}not_a_funnel:
; CHECK-NOT: v_alignbit
; CHECK: s_setpc_b64
define i32 @not_a_funnel(i32 %x, i32 %y) {
  %high = shl i32 %x, 8
  %low = lshr i32 %y, 25
  %r = or i32 %high, %low
  ret i32 %r
}
