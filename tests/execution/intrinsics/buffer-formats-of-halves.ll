; Floats in memory are halves in registers: one to a VGPR on fiji, and two on gfx900.
; CPUS: fiji gfx900
; LAUNCH: --check f32[]:1,2,3,4,0,0,0,0 f16[4]
; EXPECT: 0=1,2,3,4,2,4,6,0.5
; EXPECT: 1=1,2,3,4

define amdgpu_kernel void @k(ptr addrspace(1) %floats, ptr addrspace(1) %halves) {
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %floats, i16 0, i64 32, i32 491436)
  %four = call <4 x half> @llvm.amdgcn.raw.ptr.buffer.load.format(ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  store <4 x half> %four, ptr addrspace(1) %halves
  %three = call <3 x half> @llvm.amdgcn.raw.ptr.tbuffer.load(ptr addrspace(8) %buffer, i32 0, i32 0, i32 125, i32 0)
  %doubled = fadd <3 x half> %three, %three
  call void @llvm.amdgcn.raw.ptr.tbuffer.store(<3 x half> %doubled, ptr addrspace(8) %buffer, i32 16, i32 0, i32 125, i32 0)
  call void @llvm.amdgcn.raw.ptr.tbuffer.store(half 0.5, ptr addrspace(8) %buffer, i32 28, i32 0, i32 116, i32 0)
  ret void
}
