; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s
; Each dot product needs three wait states before its conversion, which the others provide.

; CHECK-COUNT-4: v_dot4
; CHECK-NEXT: v_cvt_f32_i32
define <4 x float> @dots(i32 %a, i32 %b, i32 %c, i32 %d, i32 %x) {
  %dot.a = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %x, i32 0, i1 false)
  %float.a = sitofp i32 %dot.a to float
  %with.a = insertelement <4 x float> poison, float %float.a, i32 0
  %dot.b = call i32 @llvm.amdgcn.sdot4(i32 %b, i32 %x, i32 0, i1 false)
  %float.b = sitofp i32 %dot.b to float
  %with.b = insertelement <4 x float> %with.a, float %float.b, i32 1
  %dot.c = call i32 @llvm.amdgcn.sdot4(i32 %c, i32 %x, i32 0, i1 false)
  %float.c = sitofp i32 %dot.c to float
  %with.c = insertelement <4 x float> %with.b, float %float.c, i32 2
  %dot.d = call i32 @llvm.amdgcn.sdot4(i32 %d, i32 %x, i32 0, i1 false)
  %float.d = sitofp i32 %dot.d to float
  %with.d = insertelement <4 x float> %with.c, float %float.d, i32 3
  ret <4 x float> %with.d
}
