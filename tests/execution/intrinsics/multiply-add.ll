; The square of 4097 is 2^24 + 8193, which no float holds. So the second case shows whether the product is rounded. In
; the third, zero times infinity is zero for `fmul.legacy`. `fmuladd` may round either way, so it is given 2 as a
; factor.
; CPUS: tahiti hawaii fiji gfx900 gfx90a
; LAUNCH: --check --global 3 f32[]:1.5,4097,0 f32[]:4,4097,inf f32[]:0.25,-16777216,1 f32[3] f32[3] f32[3] f32[3]
; EXPECT: 3=6.25,8193,nan
; EXPECT: 4=6.25,8192,nan
; EXPECT: 5=6,16785408,0
; EXPECT: 6=3.25,-16769022,1

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %z.in,
    ptr addrspace(1) %fma.out,
    ptr addrspace(1) %fmad_ftz.out,
    ptr addrspace(1) %fmul_legacy.out,
    ptr addrspace(1) %fmuladd.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %x.in, i32 %id
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %y.in, i32 %id
  %y = load float, ptr addrspace(1) %y.at
  %z.at = getelementptr float, ptr addrspace(1) %z.in, i32 %id
  %z = load float, ptr addrspace(1) %z.at

  %fma = call float @llvm.fma(float %x, float %y, float %z)
  %fma.at = getelementptr float, ptr addrspace(1) %fma.out, i32 %id
  store float %fma, ptr addrspace(1) %fma.at

  %fmad_ftz = call float @llvm.amdgcn.fmad.ftz(float %x, float %y, float %z)
  %fmad_ftz.at = getelementptr float, ptr addrspace(1) %fmad_ftz.out, i32 %id
  store float %fmad_ftz, ptr addrspace(1) %fmad_ftz.at

  %fmul_legacy = call float @llvm.amdgcn.fmul.legacy(float %x, float %y)
  %fmul_legacy.at = getelementptr float, ptr addrspace(1) %fmul_legacy.out, i32 %id
  store float %fmul_legacy, ptr addrspace(1) %fmul_legacy.at

  %fmuladd = call float @llvm.fmuladd(float %x, float 2.0, float %z)
  %fmuladd.at = getelementptr float, ptr addrspace(1) %fmuladd.out, i32 %id
  store float %fmuladd, ptr addrspace(1) %fmuladd.at
  ret void
}
