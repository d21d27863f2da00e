; 64-bit atomics through a flat pointer that is private in odd lanes and global in even ones.
;
; CPUS: hawaii fiji gfx900
; LAUNCH: --global 4 i64[4] i64[4]
; EXPECT: 0=0x100000000,0x100000001,0x100000002,0x100000003
; EXPECT: 1=0x100000000,0,0x100000002,0

define amdgpu_kernel void @pair(ptr addrspace(1) %out, ptr addrspace(1) %shared) {
  %own = alloca i64, addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i64, ptr addrspace(1) %shared, i32 %id
  %private = addrspacecast ptr addrspace(5) %own to ptr
  %global = addrspacecast ptr addrspace(1) %slot to ptr
  %odd = trunc i32 %id to i1
  %flat = select i1 %odd, ptr %private, ptr %global
  %wide = zext i32 %id to i64
  store atomic i64 %wide, ptr %flat monotonic, align 8
  %old = atomicrmw add ptr %flat, i64 4294967296 monotonic
  %value = load atomic i64, ptr %flat monotonic, align 8
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %value, ptr addrspace(1) %at
  ret void
}
