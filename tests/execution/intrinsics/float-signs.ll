; Operations that change at most the sign.
; LAUNCH: --check --global 4 f32[]:1.5,-2,-0,-inf f32[]:-1,0,3,-0 f32[4] f32[4] f32[4]
; EXPECT: 2=1.5,2,0,inf
; EXPECT: 3=-1.5,2,0,-inf
; EXPECT: 4=1.5,-2,-0,-inf

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %fabs.out,
    ptr addrspace(1) %copysign.out,
    ptr addrspace(1) %canonicalize.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %x.in, i32 %id
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %y.in, i32 %id
  %y = load float, ptr addrspace(1) %y.at

  %fabs = call float @llvm.fabs(float %x)
  %fabs.at = getelementptr float, ptr addrspace(1) %fabs.out, i32 %id
  store float %fabs, ptr addrspace(1) %fabs.at

  %copysign = call float @llvm.copysign(float %x, float %y)
  %copysign.at = getelementptr float, ptr addrspace(1) %copysign.out, i32 %id
  store float %copysign, ptr addrspace(1) %copysign.at

  %canonicalize = call float @llvm.canonicalize(float %x)
  %canonicalize.at = getelementptr float, ptr addrspace(1) %canonicalize.out, i32 %id
  store float %canonicalize, ptr addrspace(1) %canonicalize.at
  ret void
}
