; The descriptor's format is four normalised bytes. The typed accesses state their own: two signed shorts (0x55), and
; three floats (0x7d).
; CPUS: tahiti hawaii fiji gfx900 gfx90a gfx942
; LAUNCH: --check u8[]:0,255,51,102,0,0,0,0 f32[4] i32[2] f32[3]
; EXPECT: 0=0,255,51,102,255,0,0,0
; EXPECT: 1=0,1,0.2,0.4
; EXPECT: 2=-256,26163
; EXPECT: 3=1,2,3

define amdgpu_kernel void @k(ptr addrspace(1) %bytes, ptr addrspace(1) %floats, ptr addrspace(1) %ints, ptr addrspace(1) %typed) {
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %bytes, i16 4, i64 2, i32 331692)
  %four = call <4 x float> @llvm.amdgcn.struct.ptr.buffer.load.format(ptr addrspace(8) %buffer, i32 0, i32 0, i32 0, i32 0)
  store <4 x float> %four, ptr addrspace(1) %floats
  %two = call <2 x i32> @llvm.amdgcn.struct.ptr.tbuffer.load(ptr addrspace(8) %buffer, i32 0, i32 0, i32 0, i32 85, i32 0)
  store <2 x i32> %two, ptr addrspace(1) %ints
  call void @llvm.amdgcn.struct.ptr.buffer.store.format(
      <4 x float> <float 7.0, float -1.0, float 0.0, float 0.0>, ptr addrspace(8) %buffer, i32 1, i32 0, i32 0, i32 0)

  %raw = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %typed, i16 0, i64 12, i32 159744)
  call void @llvm.amdgcn.raw.ptr.tbuffer.store(
      <3 x float> <float 1.0, float 2.0, float 3.0>, ptr addrspace(8) %raw, i32 0, i32 0, i32 125, i32 0)
  ret void
}
