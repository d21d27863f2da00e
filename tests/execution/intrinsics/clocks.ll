; No clock runs backwards.
; CPUS: fiji gfx900
; LAUNCH: --check i32[3]
; EXPECT: 0=1,1,1

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %cycles.first = call i64 @llvm.readcyclecounter()
  %cycles.second = call i64 @llvm.readcyclecounter()
  %cycles.holds = icmp ule i64 %cycles.first, %cycles.second
  %cycles = zext i1 %cycles.holds to i32

  %time.first = call i64 @llvm.amdgcn.s.memtime()
  %time.second = call i64 @llvm.amdgcn.s.memtime()
  %time.holds = icmp ule i64 %time.first, %time.second
  %time = zext i1 %time.holds to i32

  %real.first = call i64 @llvm.amdgcn.s.memrealtime()
  %real.second = call i64 @llvm.amdgcn.s.memrealtime()
  %real.holds = icmp ule i64 %real.first, %real.second
  %real = zext i1 %real.holds to i32

  %cycles.at = getelementptr i32, ptr addrspace(1) %out, i32 0
  store i32 %cycles, ptr addrspace(1) %cycles.at
  %time.at = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %time, ptr addrspace(1) %time.at
  %real.at = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %real, ptr addrspace(1) %real.at
  ret void
}
