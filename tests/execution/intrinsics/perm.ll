; Each byte of the selector picks a byte of x:y from 0 to 7, the sign of a short from 8 to 11, 0x00 with 12, or 0xff.
; CPUS: fiji gfx900
; LAUNCH: --check --global 3 b32[]:0x1234567,0x1234567,0x1234567 b32[]:0x89abcdef,0x89abcdef,0x89abcdef b32[]:0x10607,0xb0a0908,0xc0d04ff b32[3]
; EXPECT: 3=0xefcd2301,0xffff,0xff67ff

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %selector.in,
    ptr addrspace(1) %perm.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %y.in, i32 %id
  %y = load i32, ptr addrspace(1) %y.at
  %selector.at = getelementptr i32, ptr addrspace(1) %selector.in, i32 %id
  %selector = load i32, ptr addrspace(1) %selector.at

  %perm = call i32 @llvm.amdgcn.perm(i32 %x, i32 %y, i32 %selector)
  %perm.at = getelementptr i32, ptr addrspace(1) %perm.out, i32 %id
  store i32 %perm, ptr addrspace(1) %perm.at
  ret void
}
