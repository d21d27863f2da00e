; CDNA computes two floats at once, gfx950 rounds to bfloat in one step, and RDNA 3.5 and 4 have scalar floats.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 < %s | FileCheck %s --check-prefix=CDNA
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1201 < %s | FileCheck %s --check-prefix=RDNA

; CDNA-LABEL: scaled_pair:
; CDNA: v_pk_fma_f32 v[0:1], v[4:5], v[0:1], v[2:3] op_sel_hi:[0,1,1] neg_lo:[0,0,1] neg_hi:[0,0,1]
define <2 x float> @scaled_pair(<2 x float> %x, <2 x float> %y, float %scale) {
  %first = insertelement <2 x float> poison, float %scale, i32 0
  %scales = shufflevector <2 x float> %first, <2 x float> poison, <2 x i32> zeroinitializer
  %product = fmul contract <2 x float> %x, %scales
  %difference = fsub contract <2 x float> %product, %y
  ret <2 x float> %difference
}

; CDNA-LABEL: to_bfloat:
; CDNA: v_cvt_pk_bf16_f32 v0, v0, v0
define bfloat @to_bfloat(float %x) {
  %rounded = fptrunc float %x to bfloat
  ret bfloat %rounded
}

; RDNA-LABEL: uniform:
; RDNA: s_cvt_f32_i32
; RDNA: s_fmac_f32
; RDNA: s_floor_f32
define amdgpu_kernel void @uniform(ptr addrspace(1) %out, i32 %n, float %x, float %y) {
  %float = sitofp i32 %n to float
  %product = fmul contract float %float, %x
  %sum = fadd contract float %product, %y
  %floor = call float @llvm.floor.f32(float %sum)
  store float %floor, ptr addrspace(1) %out
  ret void
}
