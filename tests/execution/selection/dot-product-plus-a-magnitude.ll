; A packed instruction has no field for `abs`.
; CPUS: gfx906
; LAUNCH: f32[1] f16:1,1 f16:1,1 f32:-5
; EXPECT: 0=7

define amdgpu_kernel void @k(ptr addrspace(1) %out, <2 x half> %a, <2 x half> %b, float %c) {
  %size = call float @llvm.fabs.f32(float %c)
  %sum = call float @llvm.amdgcn.fdot2(<2 x half> %a, <2 x half> %b, float %size, i1 false)
  store float %sum, ptr addrspace(1) %out
  ret void
}
