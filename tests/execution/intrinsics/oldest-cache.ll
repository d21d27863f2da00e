; A value lives through the invalidation that only gfx6 has.
; CPUS: tahiti
; LAUNCH: --check i32[1]:41
; EXPECT: 0=42

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %old = load i32, ptr addrspace(1) %out
  call void @llvm.amdgcn.buffer.wbinvl1.sc()
  %new = add i32 %old, 1
  store i32 %new, ptr addrspace(1) %out
  ret void
}
