; One load has a descriptor, and a constant offset that moves both the source and the target. One has a buffer pointer.
; CPUS: tahiti hawaii fiji gfx900 gfx90a gfx942
; LAUNCH: --check --global 3 b32[3] b32[3] b16[8]:0x8001..
; EXPECT: 0=0x80048003,0x80068005,0x80088007
; EXPECT: 1=0x8001,0x8003,0x8005

@staged = internal addrspace(3) global [8 x i32] poison

define amdgpu_kernel void @k(ptr addrspace(1) %dwords, ptr addrspace(1) %shorts, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %second = getelementptr i32, ptr addrspace(3) @staged, i32 4
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %in, i16 0, i64 16, i32 159744)
  %offset = shl i32 %id, 2
  %start = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
  %from = getelementptr i32, ptr addrspace(7) %start, i32 %id
  call void @llvm.amdgcn.raw.ptr.buffer.load.lds(
      ptr addrspace(8) %buffer, ptr addrspace(3) @staged, i32 4, i32 %offset, i32 0, i32 4, i32 0)
  call void @llvm.amdgcn.load.to.lds(ptr addrspace(7) %from, ptr addrspace(3) %second, i32 2, i32 0, i32 1)

  %own = getelementptr i32, ptr addrspace(3) @staged, i32 %id
  %dword.at = getelementptr i32, ptr addrspace(3) %own, i32 1
  %dword = load i32, ptr addrspace(3) %dword.at
  %dword.out = getelementptr i32, ptr addrspace(1) %dwords, i32 %id
  store i32 %dword, ptr addrspace(1) %dword.out
  %short.at = getelementptr i32, ptr addrspace(3) %own, i32 4
  %short = load i32, ptr addrspace(3) %short.at
  %short.out = getelementptr i32, ptr addrspace(1) %shorts, i32 %id
  store i32 %short, ptr addrspace(1) %short.out
  ret void
}
