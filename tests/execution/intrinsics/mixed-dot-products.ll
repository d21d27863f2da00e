; The first factor's fields are signed, and the second's are not. The bfloats are 1 and 2, times 3 and -1.
; CPUS: gfx1100 gfx1201
; LAUNCH: --check b32[]:0xff02 b32[]:0xff03 i32[1] i32[1] f32[1]
; EXPECT: 2=-239
; EXPECT: 3=-14
; EXPECT: 4=1.5

define amdgpu_kernel void @k(ptr addrspace(1) %x.in, ptr addrspace(1) %y.in, ptr addrspace(1) %bytes.out, ptr addrspace(1) %nibbles.out, ptr addrspace(1) %bfloats.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %y.in, i32 %id
  %y = load i32, ptr addrspace(1) %y.at

  %bytes = call i32 @llvm.amdgcn.sudot4(i1 true, i32 %x, i1 false, i32 %y, i32 10, i1 false)
  %bytes.at = getelementptr i32, ptr addrspace(1) %bytes.out, i32 %id
  store i32 %bytes, ptr addrspace(1) %bytes.at

  %nibbles = call i32 @llvm.amdgcn.sudot8(i1 true, i32 %x, i1 false, i32 %y, i32 10, i1 true)
  %nibbles.at = getelementptr i32, ptr addrspace(1) %nibbles.out, i32 %id
  store i32 %nibbles, ptr addrspace(1) %nibbles.at

  %bfloats = call float @llvm.amdgcn.fdot2.f32.bf16(<2 x bfloat> <bfloat 1.0, bfloat 2.0>, <2 x bfloat> <bfloat 3.0, bfloat -1.0>, float 0.5, i1 false)
  %bfloats.at = getelementptr float, ptr addrspace(1) %bfloats.out, i32 %id
  store float %bfloats, ptr addrspace(1) %bfloats.at
  ret void
}
