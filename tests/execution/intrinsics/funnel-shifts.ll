; Each takes a dword from the 64 bits x:y. The amount counts modulo 32 bits, or for `alignbyte` modulo 4 bytes.
; LAUNCH: --check --global 3 b32[]:0x1234567,0x1234567,0x1234567 b32[]:0x89abcdef,0x89abcdef,0x89abcdef i32[]:0,3,42 b32[3] b32[3] b32[3]
; EXPECT: 3=0x1234567,0x91a2b3c,0x8d159e26
; EXPECT: 4=0x89abcdef,0xf13579bd,0x59e26af3
; EXPECT: 5=0x89abcdef,0x23456789,0x456789ab

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %n.in,
    ptr addrspace(1) %fshl.out,
    ptr addrspace(1) %fshr.out,
    ptr addrspace(1) %alignbyte.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %y.in, i32 %id
  %y = load i32, ptr addrspace(1) %y.at
  %n.at = getelementptr i32, ptr addrspace(1) %n.in, i32 %id
  %n = load i32, ptr addrspace(1) %n.at

  %fshl = call i32 @llvm.fshl(i32 %x, i32 %y, i32 %n)
  %fshl.at = getelementptr i32, ptr addrspace(1) %fshl.out, i32 %id
  store i32 %fshl, ptr addrspace(1) %fshl.at

  %fshr = call i32 @llvm.fshr(i32 %x, i32 %y, i32 %n)
  %fshr.at = getelementptr i32, ptr addrspace(1) %fshr.out, i32 %id
  store i32 %fshr, ptr addrspace(1) %fshr.at

  %alignbyte = call i32 @llvm.amdgcn.alignbyte(i32 %x, i32 %y, i32 %n)
  %alignbyte.at = getelementptr i32, ptr addrspace(1) %alignbyte.out, i32 %id
  store i32 %alignbyte, ptr addrspace(1) %alignbyte.at
  ret void
}
