; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; The sign of a double changes in a modifier, not in an instruction on its high dword.
; CHECK-LABEL: {{^}}negated_double:
; CHECK-NOT: v_xor_b32
; CHECK: v_mul_f64 {{.*}}-v[
; CHECK-NOT: v_xor_b32
; CHECK: s_setpc_b64
define double @negated_double(double %x, double %y) {
  %negated = fneg double %y
  %r = fmul double %x, %negated
  ret double %r
}

; SDWA picks a byte of a source.
; CHECK-LABEL: {{^}}second_byte:
; CHECK-NOT: v_bfe
; CHECK: v_add_u32_sdwa {{.*}}_sel:BYTE_1
; CHECK-NOT: v_bfe
; CHECK: s_setpc_b64
define i32 @second_byte(i32 %x, i32 %y) {
  %shifted = lshr i32 %y, 8
  %byte = and i32 %shifted, 255
  %r = add i32 %x, %byte
  ret i32 %r
}

; op_sel swaps the halves of a packed source.
; CHECK-LABEL: {{^}}swapped_halves:
; CHECK-NOT: {{v_alignbit|v_perm}}
; CHECK: v_pk_mul_f16 {{.*}} op_sel:[{{0,1|1,0}}] op_sel_hi:[{{1,0|0,1}}]
; CHECK-NOT: {{v_alignbit|v_perm}}
; CHECK: s_setpc_b64
define <2 x half> @swapped_halves(<2 x half> %x, <2 x half> %y) {
  %swapped = shufflevector <2 x half> %y, <2 x half> poison, <2 x i32> <i32 1, i32 0>
  %r = fmul <2 x half> %x, %swapped
  ret <2 x half> %r
}
