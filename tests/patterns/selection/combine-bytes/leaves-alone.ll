; RUN: llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; -O0 keeps the IR passes from folding these before the DAG sees them.

; These fields are not whole bytes.
; CHECK-LABEL: {{^}}nibbles:
; CHECK-NOT: v_perm
; CHECK: s_setpc_b64
define i32 @nibbles(i32 %x, i32 %y) {
  %shifted = lshr i32 %x, 4
  %low = and i32 %shifted, 255
  %high = shl i32 %y, 12
  %r = or i32 %high, %low
  ret i32 %r
}

; Both operands may set the second byte.
; CHECK-LABEL: {{^}}overlapping:
; CHECK-NOT: v_perm
; CHECK: s_setpc_b64
define i32 @overlapping(i32 %x, i32 %y) {
  %shifted = lshr i32 %x, 8
  %low = and i32 %shifted, 65535
  %high = shl i32 %y, 8
  %r = or i32 %high, %low
  ret i32 %r
}
