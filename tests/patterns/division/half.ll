; RUN: llc -mtriple=amdgcn -mcpu=tahiti -verify-machineinstrs < %s | FileCheck --check-prefixes=ALL,SI %s
; RUN: llc -mtriple=amdgcn -mcpu=fiji -verify-machineinstrs < %s | FileCheck --check-prefixes=ALL,VI,FAST %s
; RUN: llc -mtriple=amdgcn -mcpu=fiji -exact-f16 < %s | FileCheck --check-prefixes=ALL,VI,EXACT %s

; ALL-LABEL: {{^}}quotient:
; SI-COUNT-2: v_div_scale_f32
; SI: v_div_fmas_f32
; SI: v_div_fixup_f32
; SI: v_cvt_f16_f32
; VI: v_rcp_f32
; VI: v_mul_f32
; FAST-NOT: v_fma
; EXACT-COUNT-2: v_fma_f32
; VI: v_cvt_f16_f32
; VI: v_div_fixup_f16
define amdgpu_kernel void @quotient(ptr addrspace(1) %out, half %x, half %y) {
  %quotient = fdiv half %x, %y
  store half %quotient, ptr addrspace(1) %out
  ret void
}

; ALL-LABEL: {{^}}inverse_root:
; FAST: v_rsq_f16
; EXACT: v_sqrt_f32
; EXACT: v_div_fixup_f16
define amdgpu_kernel void @inverse_root(ptr addrspace(1) %out, half %x) {
  %root = call half @llvm.sqrt.f16(half %x)
  %inverse = fdiv half 1.0, %root
  store half %inverse, ptr addrspace(1) %out
  ret void
}

; ALL-LABEL: {{^}}by_reciprocal:
; SI-NOT: v_div_scale
; VI: v_rcp_f16
; VI: v_mul_f16
; ALL: s_endpgm
define amdgpu_kernel void @by_reciprocal(ptr addrspace(1) %out, half %x, half %y) {
  %quotient = fdiv arcp half %x, %y
  store half %quotient, ptr addrspace(1) %out
  ret void
}
