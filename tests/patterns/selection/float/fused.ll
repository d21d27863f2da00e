; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; x * y + z  =>  one fused instruction, where both may contract
; CHECK-LABEL: {{^}}contracted:
; CHECK-NOT: v_mul_f32
; CHECK: v_fma_f32
; CHECK-NOT: v_mul_f32
; CHECK: s_setpc_b64
define float @contracted(float %x, float %y, float %z) {
  %product = fmul contract float %x, %y
  %r = fadd contract float %product, %z
  ret float %r
}

; v_mad_f32 rounds twice, so it needs no flag, but it flushes denormals.
; CHECK-LABEL: {{^}}flushing:
; CHECK-NOT: v_mul_f32
; CHECK: {{v_mad_f32|v_mac_f32}}
; CHECK-NOT: v_mul_f32
; CHECK: s_setpc_b64
define float @flushing(float %x, float %y, float %z) "denormal-fp-math-f32"="preserve-sign" {
  %product = fmul float %x, %y
  %r = fadd float %product, %z
  ret float %r
}

; min(max(x, 0), 1)  =>  the clamp bit
; CHECK-LABEL: {{^}}saturate:
; CHECK-NOT: v_min_f32
; CHECK: v_max_f32_e64 {{.*}} clamp
; CHECK-NOT: v_min_f32
; CHECK: s_setpc_b64
define float @saturate(float %x) {
  %low = call float @llvm.maxnum.f32(float %x, float 0.0)
  %r = call float @llvm.minnum.f32(float %low, float 1.0)
  ret float %r
}

; min(max(x, 2), 4)  =>  v_med3_f32
; CHECK-LABEL: {{^}}bounded:
; CHECK: v_med3_f32 v{{[0-9]+}}, v{{[0-9]+}}, 2.0, 4.0
define float @bounded(float %x) {
  %low = call float @llvm.maxnum.f32(float %x, float 2.0)
  %r = call float @llvm.minnum.f32(float %low, float 4.0)
  ret float %r
}

; uitofp((x >> 16) & 0xff)  =>  v_cvt_f32_ubyte2
; CHECK-LABEL: {{^}}third_byte:
; CHECK: v_cvt_f32_ubyte2
define float @third_byte(i32 %x) {
  %shifted = lshr i32 %x, 16
  %byte = and i32 %shifted, 255
  %r = uitofp i32 %byte to float
  ret float %r
}
