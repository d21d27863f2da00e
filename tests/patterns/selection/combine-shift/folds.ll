; RUN: llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; -O0 keeps the IR passes from folding these before the DAG sees them.

; (x << 3) << 4  =>  x << 7
; CHECK-LABEL: {{^}}two_shifts:
; CHECK-NOT: v_lshl
; CHECK: v_lshlrev_b32_e32 v{{[0-9]+}}, 7, v{{[0-9]+}}
; CHECK-NOT: v_lshl
; CHECK: s_setpc_b64
define i32 @two_shifts(i32 %x) {
  %first = shl i32 %x, 3
  %r = shl i32 %first, 4
  ret i32 %r
}

; x << (n & 31)  =>  x << n, since the hardware reads only five bits of the count
; CHECK-LABEL: {{^}}masked_count:
; CHECK-NOT: v_and
; CHECK: v_lshlrev_b32
; CHECK-NOT: v_and
; CHECK: s_setpc_b64
define i32 @masked_count(i32 %x, i32 %n) {
  %count = and i32 %n, 31
  %r = shl i32 %x, %count
  ret i32 %r
}
