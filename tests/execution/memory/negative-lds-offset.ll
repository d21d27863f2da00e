; gfx6 may not add an offset to a negative LDS address, so a step back is no part of a large offset.
;
; LAUNCH: --global 4 i32[4]
; EXPECT: 0=0,1,2,3

@table = internal addrspace(3) global [8 x i32] poison

define amdgpu_kernel void @back(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(3) @table, i32 %id
  store i32 %id, ptr addrspace(3) %own
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %next = add i32 %id, 1
  %index = and i32 %next, 7
  %beyond = getelementptr i32, ptr addrspace(3) @table, i32 %index
  %before = getelementptr i32, ptr addrspace(3) %beyond, i32 -1
  %value = load i32, ptr addrspace(3) %before
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %at
  ret void
}
