; These give a finite value for zero. Only gfx6 and gfx7 have them.
; CPUS: tahiti hawaii
; LAUNCH: --check --global 3 f32[]:4,0.5,0 f32[3] f32[3] f32[3]
; EXPECT: 1=0.25,2,0
; EXPECT: 2=2,-1,0xff7fffff
; EXPECT: 3=0.5,1.4142135,0

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %rcp_legacy.out,
    ptr addrspace(1) %log_clamp.out,
    ptr addrspace(1) %rsq_legacy.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %x.in, i32 %id
  %x = load float, ptr addrspace(1) %x.at

  %rcp_legacy = call float @llvm.amdgcn.rcp.legacy(float %x)
  %rcp_legacy.at = getelementptr float, ptr addrspace(1) %rcp_legacy.out, i32 %id
  store float %rcp_legacy, ptr addrspace(1) %rcp_legacy.at

  %log_clamp = call float @llvm.amdgcn.log.clamp(float %x)
  %log_clamp.at = getelementptr float, ptr addrspace(1) %log_clamp.out, i32 %id
  store float %log_clamp, ptr addrspace(1) %log_clamp.at

  %rsq_legacy = call float @llvm.amdgcn.rsq.legacy(float %x)
  %rsq_legacy.at = getelementptr float, ptr addrspace(1) %rsq_legacy.out, i32 %id
  store float %rsq_legacy, ptr addrspace(1) %rsq_legacy.at
  ret void
}
