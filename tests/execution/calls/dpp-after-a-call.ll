; The callee's last VGPR write must keep its distance from the caller's DPP read.
; CPUS: fiji gfx900
; LAUNCH: --global 64 i32[64]
; EXPECT: 0=4,5,6,7
define internal i32 @f(i32 %x) noinline {
  %y = xor i32 %x, 5
  ret i32 %y
}
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @f(i32 %id)
  %z = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %y, i32 177, i32 15, i32 15, i1 true)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %z, ptr addrspace(1) %at
  ret void
}
