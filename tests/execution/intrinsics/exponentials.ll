; The results that are exact come first, and are listed. The others need only be near the interpreter's.
; LAUNCH: --check --ulps 2 --global 5 f32[]:0,-inf,3,-2,0.7 f32[5] f32[5] f32[5] f32[5]
; EXPECT: 1=1,0
; EXPECT: 2=1,0
; EXPECT: 3=1,0,8,0.25
; EXPECT: 4=1,0,8,0.25

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %exp.out,
    ptr addrspace(1) %exp10.out,
    ptr addrspace(1) %exp2.out,
    ptr addrspace(1) %estimate.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %x.in, i32 %id
  %x = load float, ptr addrspace(1) %x.at

  %exp = call float @llvm.exp(float %x)
  %exp.at = getelementptr float, ptr addrspace(1) %exp.out, i32 %id
  store float %exp, ptr addrspace(1) %exp.at

  %exp10 = call float @llvm.exp10(float %x)
  %exp10.at = getelementptr float, ptr addrspace(1) %exp10.out, i32 %id
  store float %exp10, ptr addrspace(1) %exp10.at

  %exp2 = call float @llvm.exp2(float %x)
  %exp2.at = getelementptr float, ptr addrspace(1) %exp2.out, i32 %id
  store float %exp2, ptr addrspace(1) %exp2.at

  %estimate = call float @llvm.amdgcn.exp2(float %x)
  %estimate.at = getelementptr float, ptr addrspace(1) %estimate.out, i32 %id
  store float %estimate, ptr addrspace(1) %estimate.at
  ret void
}
