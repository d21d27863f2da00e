; 14337 names the low 8 bits of MODE, which are 0xf0 with all denormals kept. The program counter is a multiple of 4,
; and not null.
; LAUNCH: --check i32[3]
; EXPECT: 0=0xf0,0,1

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %mode = call i32 @llvm.amdgcn.s.getreg(i32 14337)
  %pc = call i64 @llvm.amdgcn.s.getpc()
  %low = trunc i64 %pc to i32
  %misalignment = and i32 %low, 3
  %is_set = icmp ne i64 %pc, 0
  %set = zext i1 %is_set to i32
  %mode.at = getelementptr i32, ptr addrspace(1) %out, i32 0
  store i32 %mode, ptr addrspace(1) %mode.at
  %misalignment.at = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %misalignment, ptr addrspace(1) %misalignment.at
  %set.at = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %set, ptr addrspace(1) %set.at
  ret void
}
