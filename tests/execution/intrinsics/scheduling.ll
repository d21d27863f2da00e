; These change only timing, caches and counters, so a value lives through them.
; CPUS: tahiti hawaii fiji gfx900 gfx90a
; LAUNCH: --check i32[1]:41
; EXPECT: 0=42

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %old = load i32, ptr addrspace(1) %out
  call void @llvm.amdgcn.s.sleep(i32 1)
  call void @llvm.amdgcn.s.setprio(i16 2)
  call void @llvm.amdgcn.s.nop(i16 3)
  call void @llvm.amdgcn.s.sethalt(i32 0)
  call void @llvm.amdgcn.s.incperflevel(i32 1)
  call void @llvm.amdgcn.s.decperflevel(i32 1)
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 0)
  call void @llvm.amdgcn.s.sendmsghalt(i32 1, i32 0)
  call void @llvm.amdgcn.s.dcache.inv()
  call void @llvm.amdgcn.buffer.wbinvl1()
  %new = add i32 %old, 1
  store i32 %new, ptr addrspace(1) %out
  ret void
}
