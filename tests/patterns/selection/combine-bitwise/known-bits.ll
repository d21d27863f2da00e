; RUN: llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; -O0 keeps the IR passes from folding these before the DAG sees them.

; (x >> 24) & 0xff  =>  x >> 24
; CHECK-LABEL: {{^}}needless_mask:
; CHECK-NOT: {{v_and|v_bfe}}
; CHECK: v_lshrrev_b32_e32 v{{[0-9]+}}, 24, v{{[0-9]+}}
; CHECK-NOT: {{v_and|v_bfe}}
; CHECK: s_setpc_b64
define i32 @needless_mask(i32 %x) {
  %top = lshr i32 %x, 24
  %r = and i32 %top, 255
  ret i32 %r
}

; (x | 0xff00) & 0xff  =>  x & 0xff
; CHECK-LABEL: {{^}}undemanded_bits:
; CHECK-NOT: v_or
; CHECK: v_and_b32_e32 v{{[0-9]+}}, 0xff, v{{[0-9]+}}
; CHECK-NOT: v_or
; CHECK: s_setpc_b64
define i32 @undemanded_bits(i32 %x) {
  %set = or i32 %x, 65280
  %r = and i32 %set, 255
  ret i32 %r
}

; (x << 8) | (y >> 24)  =>  one funnel shift
; CHECK-LABEL: {{^}}funnel:
; CHECK: v_alignbit_b32 v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}}, 24
define i32 @funnel(i32 %x, i32 %y) {
  %high = shl i32 %x, 8
  %low = lshr i32 %y, 24
  %r = or i32 %high, %low
  ret i32 %r
}
