; The products of two pairs of halves are added to a float. The last operand clamps the sum to [0, 1].
; CPUS: gfx906
; LAUNCH: --check --global 3 f16[]:1.5,2,-1,0.5,0.5,0.5 f16[]:4,0.25,3,2,0.5,0.5 f32[]:100,1,0.25 f32[3] f32[3]
; EXPECT: 3=106.5,-1,0.75
; EXPECT: 4=1,0,0.75

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %z.in,
    ptr addrspace(1) %fdot2.out,
    ptr addrspace(1) %clamped.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr <2 x half>, ptr addrspace(1) %x.in, i32 %id
  %x = load <2 x half>, ptr addrspace(1) %x.at
  %y.at = getelementptr <2 x half>, ptr addrspace(1) %y.in, i32 %id
  %y = load <2 x half>, ptr addrspace(1) %y.at
  %z.at = getelementptr float, ptr addrspace(1) %z.in, i32 %id
  %z = load float, ptr addrspace(1) %z.at

  %fdot2 = call float @llvm.amdgcn.fdot2(<2 x half> %x, <2 x half> %y, float %z, i1 false)
  %fdot2.at = getelementptr float, ptr addrspace(1) %fdot2.out, i32 %id
  store float %fdot2, ptr addrspace(1) %fdot2.at

  %clamped = call float @llvm.amdgcn.fdot2(<2 x half> %x, <2 x half> %y, float %z, i1 true)
  %clamped.at = getelementptr float, ptr addrspace(1) %clamped.out, i32 %id
  store float %clamped, ptr addrspace(1) %clamped.at
  ret void
}
