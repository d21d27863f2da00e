; A lane outside the mask touches no memory: the second work-item would pass the end of the source.
; LAUNCH: --check --global 2 i32[]:0,1,0,1,1,1,0,0 i32[]:10,11,12,13,14,15 i32[8] i32[8] i32[8] i32[8] i32[8] i32[8]
; EXPECT: 2=-1,11,-1,13,14,15,-1,-1
; EXPECT: 3=-1,10,-1,11,14,15,-1,-1
; EXPECT: 4=-1,10,-1,12,15,14,-1,-1
; EXPECT: 5=0,11,0,13,14,15,0,0
; EXPECT: 6=11,13,0,0,14,15,0,0
; EXPECT: 7=11,0,13,0,15,14,0,0

define amdgpu_kernel void @k(
    ptr addrspace(1) %bits.in,
    ptr addrspace(1) %source.in,
    ptr addrspace(1) %loaded.out,
    ptr addrspace(1) %expanded.out,
    ptr addrspace(1) %gathered.out,
    ptr addrspace(1) %stored.out,
    ptr addrspace(1) %compressed.out,
    ptr addrspace(1) %scattered.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %bits.at = getelementptr <4 x i32>, ptr addrspace(1) %bits.in, i32 %id
  %bits = load <4 x i32>, ptr addrspace(1) %bits.at

  %mask = icmp ne <4 x i32> %bits, zeroinitializer

  %from = getelementptr <4 x i32>, ptr addrspace(1) %source.in, i32 %id
  %loaded = call <4 x i32> @llvm.masked.load(ptr addrspace(1) align 16 %from, <4 x i1> %mask, <4 x i32> splat (i32 -1))
  %expanded = call <4 x i32> @llvm.masked.expandload(ptr addrspace(1) align 4 %from, <4 x i1> %mask, <4 x i32> splat (i32 -1))
  %sources = getelementptr i32, ptr addrspace(1) %from, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  ; Before LLVM 22, the alignment was an argument.
  %gathered = call <4 x i32> @llvm.masked.gather.v4i32.v4p1(<4 x ptr addrspace(1)> %sources, i32 4, <4 x i1> %mask, <4 x i32> splat (i32 -1))

  %stored.at = getelementptr <4 x i32>, ptr addrspace(1) %stored.out, i32 %id
  call void @llvm.masked.store.v4i32.p1(<4 x i32> %loaded, ptr addrspace(1) %stored.at, i32 4, <4 x i1> %mask)
  %compressed.at = getelementptr <4 x i32>, ptr addrspace(1) %compressed.out, i32 %id
  call void @llvm.masked.compressstore(<4 x i32> %loaded, ptr addrspace(1) %compressed.at, <4 x i1> %mask)
  %scattered.at = getelementptr <4 x i32>, ptr addrspace(1) %scattered.out, i32 %id
  %targets = getelementptr i32, ptr addrspace(1) %scattered.at, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  call void @llvm.masked.scatter(<4 x i32> %loaded, <4 x ptr addrspace(1)> align 4 %targets, <4 x i1> %mask)

  %loaded.at = getelementptr <4 x i32>, ptr addrspace(1) %loaded.out, i32 %id
  store <4 x i32> %loaded, ptr addrspace(1) %loaded.at
  %expanded.at = getelementptr <4 x i32>, ptr addrspace(1) %expanded.out, i32 %id
  store <4 x i32> %expanded, ptr addrspace(1) %expanded.at
  %gathered.at = getelementptr <4 x i32>, ptr addrspace(1) %gathered.out, i32 %id
  store <4 x i32> %gathered, ptr addrspace(1) %gathered.at
  ret void
}
