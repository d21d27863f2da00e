; The offset and the width count modulo 32, and a field stops at the top of the dword.
; LAUNCH: --check --global 4 b32[]:0x89abcdef,0x89abcdef,0x89abcdef,0x89abcdef i32[]:4,24,36,8 i32[]:8,16,35,0 b32[4] b32[4]
; EXPECT: 3=0xde,0x89,0x6,0x0
; EXPECT: 4=0xffffffde,0xffffff89,0xfffffffe,0x0

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %offset.in,
    ptr addrspace(1) %width.in,
    ptr addrspace(1) %ubfe.out,
    ptr addrspace(1) %sbfe.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at
  %offset.at = getelementptr i32, ptr addrspace(1) %offset.in, i32 %id
  %offset = load i32, ptr addrspace(1) %offset.at
  %width.at = getelementptr i32, ptr addrspace(1) %width.in, i32 %id
  %width = load i32, ptr addrspace(1) %width.at

  %ubfe = call i32 @llvm.amdgcn.ubfe(i32 %x, i32 %offset, i32 %width)
  %ubfe.at = getelementptr i32, ptr addrspace(1) %ubfe.out, i32 %id
  store i32 %ubfe, ptr addrspace(1) %ubfe.at

  %sbfe = call i32 @llvm.amdgcn.sbfe(i32 %x, i32 %offset, i32 %width)
  %sbfe.at = getelementptr i32, ptr addrspace(1) %sbfe.out, i32 %id
  store i32 %sbfe, ptr addrspace(1) %sbfe.at
  ret void
}
