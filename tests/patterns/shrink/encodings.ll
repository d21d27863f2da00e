; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=fiji < %s | FileCheck %s

; CHECK-LABEL: swapped_sources:
; CHECK: v_subrev_f32_e32 v0, s{{[0-9]+}}, v0
define float @swapped_sources(float %a, float inreg %b) {
  %difference = fsub float %a, %b
  ret float %difference
}

; CHECK-LABEL: modifier_needs_64_bits:
; CHECK: v_mul_f32_e64 v0, {{.*}}|v0|
define float @modifier_needs_64_bits(float %a, float %b) {
  %size = call float @llvm.fabs.f32(float %a)
  %product = fmul float %size, %b
  ret float %product
}

; CHECK-LABEL: in_place:
; CHECK: v_mac_f32_e32 v0, v{{[12]}}, v{{[12]}}
define float @in_place(float %sum, float %a, float %b) "denormal-fp-math-f32"="preserve-sign" {
  %next = call float @llvm.fmuladd.f32(float %a, float %b, float %sum)
  ret float %next
}

; A signed 16-bit immediate cannot stand for 40000.
; CHECK-LABEL: short_immediates:
; CHECK-DAG: s_cmpk_{{..}}_u32 s{{[0-9]+}}, 0x9c40
; CHECK-DAG: s_cmp_{{..}}_i32 {{.*}}0x9c41
define i32 @short_immediates(i32 inreg %a, i32 inreg %b) {
  %unsigned = icmp ult i32 %a, 40000
  %signed = icmp slt i32 %b, 40001
  %first = select i1 %unsigned, i32 %b, i32 3
  %second = select i1 %signed, i32 %first, i32 5
  ret i32 %second
}
