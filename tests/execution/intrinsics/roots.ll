; Roots and reciprocals of powers of four are exact, also as estimates. `rsq.clamp` gives the largest float for
; infinity.
; LAUNCH: --check --global 3 f32[]:4,0.0625,0 f32[3] f32[3] f32[3] f32[3] f32[3]
; EXPECT: 1=2,0.25,0
; EXPECT: 2=2,0.25,0
; EXPECT: 3=0.25,16,inf
; EXPECT: 4=0.5,4,inf
; EXPECT: 5=0.5,4,0x7f7fffff

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %sqrt.out,
    ptr addrspace(1) %estimate.out,
    ptr addrspace(1) %rcp.out,
    ptr addrspace(1) %rsq.out,
    ptr addrspace(1) %rsq_clamp.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %x.in, i32 %id
  %x = load float, ptr addrspace(1) %x.at

  %sqrt = call float @llvm.sqrt(float %x)
  %sqrt.at = getelementptr float, ptr addrspace(1) %sqrt.out, i32 %id
  store float %sqrt, ptr addrspace(1) %sqrt.at

  %estimate = call float @llvm.amdgcn.sqrt(float %x)
  %estimate.at = getelementptr float, ptr addrspace(1) %estimate.out, i32 %id
  store float %estimate, ptr addrspace(1) %estimate.at

  %rcp = call float @llvm.amdgcn.rcp(float %x)
  %rcp.at = getelementptr float, ptr addrspace(1) %rcp.out, i32 %id
  store float %rcp, ptr addrspace(1) %rcp.at

  %rsq = call float @llvm.amdgcn.rsq(float %x)
  %rsq.at = getelementptr float, ptr addrspace(1) %rsq.out, i32 %id
  store float %rsq, ptr addrspace(1) %rsq.at

  %rsq_clamp = call float @llvm.amdgcn.rsq.clamp(float %x)
  %rsq_clamp.at = getelementptr float, ptr addrspace(1) %rsq_clamp.out, i32 %id
  store float %rsq_clamp, ptr addrspace(1) %rsq_clamp.at
  ret void
}
