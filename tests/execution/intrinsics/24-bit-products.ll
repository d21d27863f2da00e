; These read only the low 24 bits of each factor, and give the low or the high dword of the product.
; LAUNCH: --check --global 3 b32[]:0x3,0x7fffffff,0x11800000 b32[]:0x5,0x123456,0x400000 b32[3] b32[3] b32[3] b32[3]
; EXPECT: 2=0xf,0x55edcbaa,0x0
; EXPECT: 3=0xf,0xffedcbaa,0x0
; EXPECT: 4=0x0,0x1234,0x2000
; EXPECT: 5=0x0,0xffffffff,0xffffe000

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %mul_u24.out,
    ptr addrspace(1) %mul_i24.out,
    ptr addrspace(1) %mulhi_u24.out,
    ptr addrspace(1) %mulhi_i24.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %y.in, i32 %id
  %y = load i32, ptr addrspace(1) %y.at

  %mul_u24 = call i32 @llvm.amdgcn.mul.u24(i32 %x, i32 %y)
  %mul_u24.at = getelementptr i32, ptr addrspace(1) %mul_u24.out, i32 %id
  store i32 %mul_u24, ptr addrspace(1) %mul_u24.at

  %mul_i24 = call i32 @llvm.amdgcn.mul.i24(i32 %x, i32 %y)
  %mul_i24.at = getelementptr i32, ptr addrspace(1) %mul_i24.out, i32 %id
  store i32 %mul_i24, ptr addrspace(1) %mul_i24.at

  %mulhi_u24 = call i32 @llvm.amdgcn.mulhi.u24(i32 %x, i32 %y)
  %mulhi_u24.at = getelementptr i32, ptr addrspace(1) %mulhi_u24.out, i32 %id
  store i32 %mulhi_u24, ptr addrspace(1) %mulhi_u24.at

  %mulhi_i24 = call i32 @llvm.amdgcn.mulhi.i24(i32 %x, i32 %y)
  %mulhi_i24.at = getelementptr i32, ptr addrspace(1) %mulhi_i24.out, i32 %id
  store i32 %mulhi_i24, ptr addrspace(1) %mulhi_i24.at
  ret void
}
