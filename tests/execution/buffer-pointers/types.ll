; An aggregate with a flag and an odd width, a misaligned value, and a pointer to which a buffer pointer points.
; LAUNCH: --check u8[32] u8[32]:1.. u8[64]
; EXPECT: 0=1,0,0,0,5,6,7,0,9,10,11,12,13,14,0,0,0,18,19,20,21,22,23,24,25,0,0,0,29,30,31,32

%record = type { i1, i24, [3 x i16] }

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(1) %spare) {
  %to = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %out, i16 0, i64 32, i32 u0x30027000)
  %from = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %in, i16 0, i64 32, i32 u0x30027000)
  %record = load %record, ptr addrspace(7) %from
  store %record %record, ptr addrspace(7) %to

  %odd.from = getelementptr i8, ptr addrspace(7) %from, i32 17
  %odd.to = getelementptr i8, ptr addrspace(7) %to, i32 17
  %double = load double, ptr addrspace(7) %odd.from, align 1
  store double %double, ptr addrspace(7) %odd.to, align 1, !nontemporal !{i32 1}

  %slots = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %spare, i16 0, i64 64, i32 u0x30027000)
  %slot = getelementptr i8, ptr addrspace(7) %slots, i32 2
  %last.from = getelementptr i8, ptr addrspace(7) %from, i32 28
  store volatile ptr addrspace(7) %last.from, ptr addrspace(7) %slot, align 2
  %loaded = load volatile ptr addrspace(7), ptr addrspace(7) %slot, align 2
  store ptr addrspace(7) null, ptr addrspace(7) %slot, align 2
  %last = load <4 x i8>, ptr addrspace(7) %loaded
  %last.to = getelementptr i8, ptr addrspace(7) %to, i32 28
  store <4 x i8> %last, ptr addrspace(7) %last.to
  ret void
}
