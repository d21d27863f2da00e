; Powers of two are exact, and an odd exponent keeps the sign.
; LAUNCH: --check --global 4 f32[]:2,-2,4,0.5 f32[]:10,3,0.5,0 i32[]:10,3,-2,0 f32[4] f32[4]
; EXPECT: 3=1024,-8,2,1
; EXPECT: 4=1024,-8,0.0625,1

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %n.in,
    ptr addrspace(1) %pow.out,
    ptr addrspace(1) %powi.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %x.in, i32 %id
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %y.in, i32 %id
  %y = load float, ptr addrspace(1) %y.at
  %n.at = getelementptr i32, ptr addrspace(1) %n.in, i32 %id
  %n = load i32, ptr addrspace(1) %n.at

  %pow = call float @llvm.pow(float %x, float %y)
  %pow.at = getelementptr float, ptr addrspace(1) %pow.out, i32 %id
  store float %pow, ptr addrspace(1) %pow.at

  %powi = call float @llvm.powi(float %x, i32 %n)
  %powi.at = getelementptr float, ptr addrspace(1) %powi.out, i32 %id
  store float %powi, ptr addrspace(1) %powi.at
  ret void
}
