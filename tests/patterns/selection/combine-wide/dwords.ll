; RUN: llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; -O0 keeps the IR passes from folding these before the DAG sees them.

; A shift by a constant is a funnel shift for each dword but the last.
; CHECK-LABEL: {{^}}constant_shift:
; CHECK-COUNT-2: v_alignbit_b32 v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}}, 5
define i96 @constant_shift(i96 %x) {
  %r = lshr i96 %x, 5
  ret i96 %r
}

; A shift by whole dwords only renames them.
; CHECK-LABEL: {{^}}whole_dwords:
; CHECK-NOT: {{v_alignbit|v_lsh}}
; CHECK: s_setpc_b64
define i128 @whole_dwords(i128 %x) {
  %r = lshr i128 %x, 64
  ret i128 %r
}

; Only the dwords that are used are computed.
; CHECK-LABEL: {{^}}low_dword_of_a_product:
; CHECK-NOT: {{v_mul|v_mad}}
; CHECK: {{v_mul_lo_u32|v_mad_u64_u32}}
; CHECK-NOT: {{v_mul|v_mad}}
; CHECK: s_setpc_b64
define i32 @low_dword_of_a_product(i128 %x, i128 %y) {
  %product = mul i128 %x, %y
  %r = trunc i128 %product to i32
  ret i32 %r
}
