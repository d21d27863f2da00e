; Where a direction meets a cube: the face, in the order +x, -x, +y, -y, +z, -z; two coordinates on it; and twice the
; major component. `fmed3` gives the middle one of the three.
; LAUNCH: --check --global 6 f32[]:4,-4,1,1,1,1 f32[]:1,1,4,-4,2,2 f32[]:2,2,2,2,4,-4 f32[6] f32[6] f32[6] f32[6] f32[6]
; EXPECT: 3=0,1,2,3,4,5
; EXPECT: 4=-2,2,1,1,1,-1
; EXPECT: 5=-1,-1,2,-2,-2,-2
; EXPECT: 6=8,-8,8,-8,8,-8
; EXPECT: 7=2,1,2,1,2,1

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %z.in,
    ptr addrspace(1) %cubeid.out,
    ptr addrspace(1) %cubesc.out,
    ptr addrspace(1) %cubetc.out,
    ptr addrspace(1) %cubema.out,
    ptr addrspace(1) %fmed3.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %x.in, i32 %id
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %y.in, i32 %id
  %y = load float, ptr addrspace(1) %y.at
  %z.at = getelementptr float, ptr addrspace(1) %z.in, i32 %id
  %z = load float, ptr addrspace(1) %z.at

  %cubeid = call float @llvm.amdgcn.cubeid(float %x, float %y, float %z)
  %cubeid.at = getelementptr float, ptr addrspace(1) %cubeid.out, i32 %id
  store float %cubeid, ptr addrspace(1) %cubeid.at

  %cubesc = call float @llvm.amdgcn.cubesc(float %x, float %y, float %z)
  %cubesc.at = getelementptr float, ptr addrspace(1) %cubesc.out, i32 %id
  store float %cubesc, ptr addrspace(1) %cubesc.at

  %cubetc = call float @llvm.amdgcn.cubetc(float %x, float %y, float %z)
  %cubetc.at = getelementptr float, ptr addrspace(1) %cubetc.out, i32 %id
  store float %cubetc, ptr addrspace(1) %cubetc.at

  %cubema = call float @llvm.amdgcn.cubema(float %x, float %y, float %z)
  %cubema.at = getelementptr float, ptr addrspace(1) %cubema.out, i32 %id
  store float %cubema, ptr addrspace(1) %cubema.at

  %fmed3 = call float @llvm.amdgcn.fmed3(float %x, float %y, float %z)
  %fmed3.at = getelementptr float, ptr addrspace(1) %fmed3.out, i32 %id
  store float %fmed3, ptr addrspace(1) %fmed3.at
  ret void
}
