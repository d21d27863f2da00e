; Only gfx6 and gfx7 have these. All lanes share each element.
; CPUS: tahiti hawaii
; LAUNCH: --check --global 4 f32[1]:1.5 f64[1]:1.5
; EXPECT: 0=0
; EXPECT: 1=3

define amdgpu_kernel void @k(ptr addrspace(1) %least, ptr addrspace(1) %greatest) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %single = uitofp i32 %id to float
  %singles = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %least, i16 4, i64 1, i32 159744)
  call float @llvm.amdgcn.struct.ptr.buffer.atomic.fmin(float %single, ptr addrspace(8) %singles, i32 0, i32 0, i32 0, i32 0)
  %double = uitofp i32 %id to double
  %doubles = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %greatest, i16 0, i64 8, i32 159744)
  call double @llvm.amdgcn.raw.ptr.buffer.atomic.fmax(double %double, ptr addrspace(8) %doubles, i32 0, i32 0, i32 0)
  ret void
}
