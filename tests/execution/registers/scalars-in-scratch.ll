; More scalars live across a call than the lanes of the callee-saved VGPRs hold, in a kernel and in a function.
; LAUNCH: --kernel in_kernel --global 3 i32[1200] i32[1200]:5.. --check
; LAUNCH: --kernel in_function --global 3 i32[1200] i32[1200]:5.. --check
define void @other() noinline {
  ret void
}
define amdgpu_kernel void @in_kernel(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %table = load [1200 x i32], ptr addrspace(1) %in
  call void @other()
  store [1200 x i32] %table, ptr addrspace(1) %out
  ret void
}
; The frame puts the slots past the reach of an instruction's own offset.
define void @copy(ptr addrspace(1) %out, ptr addrspace(4) inreg %in) noinline {
  %frame = alloca [5000 x i8], addrspace(5)
  store volatile i8 0, ptr addrspace(5) %frame
  %table = load [1200 x i32], ptr addrspace(4) %in
  call void @other()
  store [1200 x i32] %table, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @in_function(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  call void @copy(ptr addrspace(1) %out, ptr addrspace(4) inreg %in)
  ret void
}
