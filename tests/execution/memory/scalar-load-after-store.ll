; The scalar cache sees no vector store, so a uniform load of what may have been written is no scalar load.
; LAUNCH: i32[]:1,2,0 i32:1
; EXPECT: 0=1,7,7

define amdgpu_kernel void @reload(ptr addrspace(1) %buffer, i32 %index) {
  %written = getelementptr i32, ptr addrspace(1) %buffer, i32 %index
  store i32 7, ptr addrspace(1) %written
  %second = getelementptr i32, ptr addrspace(1) %buffer, i32 1
  %value = load i32, ptr addrspace(1) %second
  %third = getelementptr i32, ptr addrspace(1) %buffer, i32 2
  store i32 %value, ptr addrspace(1) %third
  ret void
}
