; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=fiji < %s | FileCheck %s --check-prefixes=CHECK,KEPT
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=fiji -mattr=+fp64-denormals,-fp16-denormals < %s | FileCheck %s --check-prefixes=CHECK,FLUSHED

; KEPT: ; FloatMode: 240
; FLUSHED: ; FloatMode: 48
define amdgpu_kernel void @from_features() {
  ret void
}

; Attributes override features, and the one for f32 overrides the general one.
; CHECK: ; FloatMode: 208
define amdgpu_kernel void @from_attributes() "denormal-fp-math"="ieee" "denormal-fp-math-f32"="preserve-sign,ieee" {
  ret void
}

; CHECK: ; FloatMode: 0
define amdgpu_kernel void @all_flushed() "denormal-fp-math"="preserve-sign" {
  ret void
}
