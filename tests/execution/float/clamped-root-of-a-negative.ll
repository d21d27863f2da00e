; gfx6 and gfx7 have `v_rsq_clamp_f32`, which keeps a NaN.
; CPUS: tahiti hawaii
; LAUNCH: f32[1] f32:-1
; EXPECT: 0=nan

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) {
  %root = call float @llvm.amdgcn.rsq.clamp.f32(float %x)
  store float %root, ptr addrspace(1) %out
  ret void
}
