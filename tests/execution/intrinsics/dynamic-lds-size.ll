; The hidden argument at byte 120 counts the LDS of pointer arguments, and that which has no argument.
; LAUNCH: --check --dynamic-lds 32 i32[1] local:64
; EXPECT: 0=96

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(3) %lds) {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %size.at = getelementptr i8, ptr addrspace(4) %hidden, i32 120
  %size = load i32, ptr addrspace(4) %size.at
  store i32 %size, ptr addrspace(1) %out
  ret void
}
