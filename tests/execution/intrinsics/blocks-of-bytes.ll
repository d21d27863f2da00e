; `memcpy` copies five bytes, `memmove` moves them up by two over themselves, and `memset` fills five from byte 8, to
; which `ptrmask` rounds byte 11 down.
; LAUNCH: --check u8[14] u8[]:1,2,3,4,5,6 i32:5
; EXPECT: 0=1,2,1,2,3,4,5,0,9,9,9,9,9,0

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %length) {
  call void @llvm.memcpy(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %length, i1 false)
  %up = getelementptr i8, ptr addrspace(1) %out, i32 2
  call void @llvm.memmove(ptr addrspace(1) %up, ptr addrspace(1) %out, i32 %length, i1 false)
  %odd = getelementptr i8, ptr addrspace(1) %out, i32 11
  %aligned = call ptr addrspace(1) @llvm.ptrmask(ptr addrspace(1) %odd, i64 -4)
  call void @llvm.memset(ptr addrspace(1) %aligned, i8 9, i32 %length, i1 false)
  ret void
}
