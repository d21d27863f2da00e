; The operand is in a VGPR, and the first lane's counts.
; CPUS: gfx900
; LAUNCH: --check b64[1] b32:0x80000005
; EXPECT: 0=0xc000000000000033

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %mask) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = add i32 %mask, %id
  %doubled = call i64 @llvm.amdgcn.s.bitreplicate(i32 %own)
  store i64 %doubled, ptr addrspace(1) %out
  ret void
}
