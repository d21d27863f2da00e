; RUN: llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; -O0 keeps the IR passes from folding these before the DAG sees them.

; A narrow minimum depends on all the bits of its dwords, so its operands are extended first.
; CHECK-LABEL: {{^}}narrow_minimum:
; CHECK: {{v_bfe_i32|sext}}
define i8 @narrow_minimum(i8 %x, i8 %y) {
  %r = call i8 @llvm.smin.i8(i8 %x, i8 %y)
  ret i8 %r
}

; A general constant factor needs the multiplier.
; CHECK-LABEL: {{^}}other_factor:
; CHECK: v_mul_lo_u32
define i32 @other_factor(i32 %x) {
  %r = mul i32 %x, 12345
  ret i32 %r
}
