; The forms from before `raw` and `struct`. Each lane takes a record of two dwords.
; CPUS: tahiti hawaii fiji gfx900 gfx90a gfx942
; LAUNCH: --check --global 2 i32[]:1,2,3,4
; EXPECT: 0=2,12,4,14

define amdgpu_kernel void @k(ptr addrspace(1) %records) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pointer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %records, i16 8, i32 2, i32 151468)
  %bits = ptrtoint ptr addrspace(8) %pointer to i128
  %buffer = bitcast i128 %bits to <4 x i32>
  %second = call i32 @llvm.amdgcn.tbuffer.load.i32(<4 x i32> %buffer, i32 %id, i32 0, i32 0, i32 4, i32 4, i32 4, i1 1, i1 0)
  call void @llvm.amdgcn.buffer.store.i32(i32 %second, <4 x i32> %buffer, i32 %id, i32 0, i1 0, i1 1)
  %again = call i32 @llvm.amdgcn.buffer.load.format.i32(<4 x i32> %buffer, i32 %id, i32 0, i1 1, i1 0)
  call i32 @llvm.amdgcn.buffer.atomic.cmpswap(i32 %again, i32 %second, <4 x i32> %buffer, i32 %id, i32 4, i1 0)
  call i32 @llvm.amdgcn.buffer.atomic.add(i32 10, <4 x i32> %buffer, i32 %id, i32 4, i1 0)
  ret void
}
