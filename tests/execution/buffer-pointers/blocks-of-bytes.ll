; A copy from a global pointer, a move between two descriptors of the same memory, and a fill.
; LAUNCH: --check u8[28] u8[28]:1.. i32:19
; EXPECT: 0=1,2,3,4,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,0,0,9,9,9

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %length) {
  %start = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %out, i16 0, i64 28, i32 u0x30027000)
  call void @llvm.memcpy(ptr addrspace(7) %start, ptr addrspace(1) %in, i32 %length, i1 false)
  %later = getelementptr i8, ptr addrspace(1) %out, i32 4
  %other = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %later, i16 0, i64 24, i32 u0x30027000)
  call void @llvm.memmove(ptr addrspace(7) %other, ptr addrspace(7) %start, i32 %length, i1 false)
  %tail = getelementptr i8, ptr addrspace(7) %start, i32 25
  call void @llvm.memset(ptr addrspace(7) %tail, i8 9, i64 3, i1 false)
  ret void
}
