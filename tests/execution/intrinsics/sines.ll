; `sin` and `cos` take radians, and the hardware's take turns. The results that are exact come first, and are listed.
; LAUNCH: --check --ulps 2 --global 3 f32[]:0,0.125,0.625 f32[3] f32[3] f32[3] f32[3]
; EXPECT: 1=0
; EXPECT: 2=1
; EXPECT: 3=0,0x3f3504f3,0xbf3504f3
; EXPECT: 4=1,0x3f3504f3,0xbf3504f3

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %sin.out,
    ptr addrspace(1) %cos.out,
    ptr addrspace(1) %turn_sin.out,
    ptr addrspace(1) %turn_cos.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %x.in, i32 %id
  %x = load float, ptr addrspace(1) %x.at

  %sin = call float @llvm.sin(float %x)
  %sin.at = getelementptr float, ptr addrspace(1) %sin.out, i32 %id
  store float %sin, ptr addrspace(1) %sin.at

  %cos = call float @llvm.cos(float %x)
  %cos.at = getelementptr float, ptr addrspace(1) %cos.out, i32 %id
  store float %cos, ptr addrspace(1) %cos.at

  %turn_sin = call float @llvm.amdgcn.sin(float %x)
  %turn_sin.at = getelementptr float, ptr addrspace(1) %turn_sin.out, i32 %id
  store float %turn_sin, ptr addrspace(1) %turn_sin.at

  %turn_cos = call float @llvm.amdgcn.cos(float %x)
  %turn_cos.at = getelementptr float, ptr addrspace(1) %turn_cos.out, i32 %id
  store float %turn_cos, ptr addrspace(1) %turn_cos.at
  ret void
}
