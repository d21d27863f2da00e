; The three kinds of minimum and maximum differ in whether a NaN wins.
; LAUNCH: --check --global 4 f32[]:1,-3,nan,2 f32[]:2,-inf,5,nan f32[4] f32[4] f32[4] f32[4] f32[4] f32[4]
; EXPECT: 2=1,-inf,5,2
; EXPECT: 3=2,-3,5,2
; EXPECT: 4=1,-inf,nan,nan
; EXPECT: 5=2,-3,nan,nan
; EXPECT: 6=1,-inf,5,2
; EXPECT: 7=2,-3,5,2

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %minnum.out,
    ptr addrspace(1) %maxnum.out,
    ptr addrspace(1) %minimum.out,
    ptr addrspace(1) %maximum.out,
    ptr addrspace(1) %minimumnum.out,
    ptr addrspace(1) %maximumnum.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %x.in, i32 %id
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %y.in, i32 %id
  %y = load float, ptr addrspace(1) %y.at

  %minnum = call float @llvm.minnum(float %x, float %y)
  %minnum.at = getelementptr float, ptr addrspace(1) %minnum.out, i32 %id
  store float %minnum, ptr addrspace(1) %minnum.at

  %maxnum = call float @llvm.maxnum(float %x, float %y)
  %maxnum.at = getelementptr float, ptr addrspace(1) %maxnum.out, i32 %id
  store float %maxnum, ptr addrspace(1) %maxnum.at

  %minimum = call float @llvm.minimum(float %x, float %y)
  %minimum.at = getelementptr float, ptr addrspace(1) %minimum.out, i32 %id
  store float %minimum, ptr addrspace(1) %minimum.at

  %maximum = call float @llvm.maximum(float %x, float %y)
  %maximum.at = getelementptr float, ptr addrspace(1) %maximum.out, i32 %id
  store float %maximum, ptr addrspace(1) %maximum.at

  %minimumnum = call float @llvm.minimumnum(float %x, float %y)
  %minimumnum.at = getelementptr float, ptr addrspace(1) %minimumnum.out, i32 %id
  store float %minimumnum, ptr addrspace(1) %minimumnum.at

  %maximumnum = call float @llvm.maximumnum(float %x, float %y)
  %maximumnum.at = getelementptr float, ptr addrspace(1) %maximumnum.out, i32 %id
  store float %maximumnum, ptr addrspace(1) %maximumnum.at
  ret void
}
