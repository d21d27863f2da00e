; Only the lowest bits of the count matter, and from gfx11 on its operand has only 16.
; LAUNCH: --check b32[]:0x11223344
; EXPECT: 0=0x44112233

define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %x = load i32, ptr addrspace(1) %data
  %rotated = call i32 @llvm.amdgcn.alignbyte(i32 %x, i32 %x, i32 u0x47170779)
  store i32 %rotated, ptr addrspace(1) %data
  ret void
}
