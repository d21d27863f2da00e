; A product whose terms are combined by xor.
; LAUNCH: --check --global 3 i16[]:3,291,-1 i16[]:3,69,-1 i16[3]
; EXPECT: 2=5,19823,21845

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %product.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i16, ptr addrspace(1) %x.in, i32 %id
  %x = load i16, ptr addrspace(1) %x.at
  %y.at = getelementptr i16, ptr addrspace(1) %y.in, i32 %id
  %y = load i16, ptr addrspace(1) %y.at

  %product = call i16 @llvm.clmul(i16 %x, i16 %y)

  %product.at = getelementptr i16, ptr addrspace(1) %product.out, i32 %id
  store i16 %product, ptr addrspace(1) %product.at
  ret void
}
