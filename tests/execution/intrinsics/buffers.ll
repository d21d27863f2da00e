; Each lane copies a dword from one buffer to another. The load past the first buffer's 8 bytes gives 0, and the store
; past the second's 12 bytes is dropped.
; LAUNCH: --check --global 4 i32[4]:-1 i32[]:5,6,7,8
; EXPECT: 0=5,6,0,-1

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %offset = shl i32 %id, 2
  %from = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %in, i16 0, i32 8, i32 u0x30027000)
  %to = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %out, i16 0, i32 12, i32 u0x30027000)
  %value = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %from, i32 %offset, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store(i32 %value, ptr addrspace(8) %to, i32 %offset, i32 0, i32 0)
  ret void
}
