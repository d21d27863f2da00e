; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs < %s | FileCheck %s

; CHECK-LABEL: {{^}}both_halves:
; CHECK-NOT: v_perm
; CHECK: v_pk_fma_f16 v{{[0-9]+}}, v1, v0, v2 op_sel_hi:[0,1,1]
; CHECK-NEXT: s_setpc_b64
define <2 x half> @both_halves(<2 x half> %a, half %b, <2 x half> %c) {
  %a0 = extractelement <2 x half> %a, i32 0
  %a1 = extractelement <2 x half> %a, i32 1
  %c0 = extractelement <2 x half> %c, i32 0
  %c1 = extractelement <2 x half> %c, i32 1
  %r0 = call half @llvm.fma.f16(half %a0, half %b, half %c0)
  %r1 = call half @llvm.fma.f16(half %a1, half %b, half %c1)
  %low = insertelement <2 x half> poison, half %r0, i32 0
  %both = insertelement <2 x half> %low, half %r1, i32 1
  ret <2 x half> %both
}

; Packing the sources would cost more than packing the results.
; CHECK-LABEL: {{^}}scattered_sources:
; CHECK-NOT: v_pk_add_f16
; CHECK: s_setpc_b64
define <2 x half> @scattered_sources(half %a, half %b, half %c, half %d) {
  %r0 = fadd half %a, %b
  %r1 = fadd half %c, %d
  %low = insertelement <2 x half> poison, half %r0, i32 0
  %both = insertelement <2 x half> %low, half %r1, i32 1
  ret <2 x half> %both
}

; CHECK-LABEL: {{^}}one_element_changes:
; CHECK: v_mul_f16
; CHECK-NOT: v_perm
; CHECK: s_cbranch
define <2 x half> @one_element_changes(<2 x half> %first, half %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %pair = phi <2 x half> [ %first, %entry ], [ %changed, %loop ]
  %low = extractelement <2 x half> %pair, i32 0
  %product = fmul half %low, %x
  %changed = insertelement <2 x half> %pair, half %product, i32 0
  %next = mul i32 %i, 3
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret <2 x half> %changed
}
