; A sum goes from lane to lane, so 2^24 absorbs each 1 after it. Only `fminimum` and `fmaximum` pass a NaN on.
; LAUNCH: --check --global 3 f32[]:1.5,-2,4,0.5,16777216,1,1,1,1,nan,-3,2 f32[3] f32[3] f32[3] f32[3] f32[3] f32[3]
; EXPECT: 1=8,16777220,nan
; EXPECT: 2=-12,33554432,nan
; EXPECT: 3=-2,1,-3
; EXPECT: 4=4,16777216,2
; EXPECT: 5=-2,1,nan
; EXPECT: 6=4,16777216,nan

define amdgpu_kernel void @k(
    ptr addrspace(1) %v.in,
    ptr addrspace(1) %fadd.out,
    ptr addrspace(1) %fmul.out,
    ptr addrspace(1) %fmin.out,
    ptr addrspace(1) %fmax.out,
    ptr addrspace(1) %fminimum.out,
    ptr addrspace(1) %fmaximum.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %v.at = getelementptr <4 x float>, ptr addrspace(1) %v.in, i32 %id
  %v = load <4 x float>, ptr addrspace(1) %v.at

  %fadd = call float @llvm.vector.reduce.fadd(float 4.0, <4 x float> %v)
  %fadd.at = getelementptr float, ptr addrspace(1) %fadd.out, i32 %id
  store float %fadd, ptr addrspace(1) %fadd.at

  %fmul = call float @llvm.vector.reduce.fmul(float 2.0, <4 x float> %v)
  %fmul.at = getelementptr float, ptr addrspace(1) %fmul.out, i32 %id
  store float %fmul, ptr addrspace(1) %fmul.at

  %fmin = call float @llvm.vector.reduce.fmin(<4 x float> %v)
  %fmin.at = getelementptr float, ptr addrspace(1) %fmin.out, i32 %id
  store float %fmin, ptr addrspace(1) %fmin.at

  %fmax = call float @llvm.vector.reduce.fmax(<4 x float> %v)
  %fmax.at = getelementptr float, ptr addrspace(1) %fmax.out, i32 %id
  store float %fmax, ptr addrspace(1) %fmax.at

  %fminimum = call float @llvm.vector.reduce.fminimum(<4 x float> %v)
  %fminimum.at = getelementptr float, ptr addrspace(1) %fminimum.out, i32 %id
  store float %fminimum, ptr addrspace(1) %fminimum.at

  %fmaximum = call float @llvm.vector.reduce.fmaximum(<4 x float> %v)
  %fmaximum.at = getelementptr float, ptr addrspace(1) %fmaximum.out, i32 %id
  store float %fmaximum, ptr addrspace(1) %fmaximum.at
  ret void
}
