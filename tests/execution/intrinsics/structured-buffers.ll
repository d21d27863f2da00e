; Each lane copies the second dword of a record of 12 bytes into a record of 8. The source has three records, and the
; target four.
; LAUNCH: --check --global 5 i32[10]:-1 i32[15]:100..
; EXPECT: 0=101,-1,104,-1,107,-1,0,-1,-1,-1

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %in, i16 12, i64 3, i32 159744)
  %to = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %out, i16 8, i64 4, i32 159744)
  %zero = lshr i32 %id, 8
  %offset = add i32 %zero, 4
  %value = call i32 @llvm.amdgcn.struct.ptr.atomic.buffer.load(ptr addrspace(8) %from, i32 %id, i32 %offset, i32 0, i32 1)
  call void @llvm.amdgcn.struct.ptr.buffer.store(i32 %value, ptr addrspace(8) %to, i32 %id, i32 0, i32 0, i32 2)
  ret void
}
