; A mask has a bit for each class: 2 for a quiet NaN, 4 for negative infinity, 128 for a positive denormal, and 256 for
; a positive normal number.
; LAUNCH: --check --global 5 f32[]:1,-inf,nan,1e-40,0 i32[]:256,512,2,256,64 i32[5] i32[5]
; EXPECT: 2=0,1,1,1,0
; EXPECT: 3=1,0,1,0,1

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %mask.in,
    ptr addrspace(1) %fixed.out,
    ptr addrspace(1) %variable.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %x.in, i32 %id
  %x = load float, ptr addrspace(1) %x.at
  %mask.at = getelementptr i32, ptr addrspace(1) %mask.in, i32 %id
  %mask = load i32, ptr addrspace(1) %mask.at

  %fixed.bit = call i1 @llvm.is.fpclass(float %x, i32 134)
  %fixed = zext i1 %fixed.bit to i32
  %fixed.at = getelementptr i32, ptr addrspace(1) %fixed.out, i32 %id
  store i32 %fixed, ptr addrspace(1) %fixed.at

  %variable.bit = call i1 @llvm.amdgcn.class(float %x, i32 %mask)
  %variable = zext i1 %variable.bit to i32
  %variable.at = getelementptr i32, ptr addrspace(1) %variable.out, i32 %id
  store i32 %variable, ptr addrspace(1) %variable.at
  ret void
}
