; A kernel has only the LDS that it can reach. Clang gives each OpenCL kernel a callable twin that names its arrays.
; CPUS: hawaii fiji gfx900
; LAUNCH: --kernel first i32[1] i32:9999
; EXPECT: 0=1
; LAUNCH: --kernel second i32[1] i32:9999
; EXPECT: 0=2

@a = internal addrspace(3) global [10000 x i32] undef
@b = internal addrspace(3) global [10000 x i32] undef

define amdgpu_kernel void @first(ptr addrspace(1) %out, i32 %index) {
  call void @first_twin(ptr addrspace(1) %out, i32 %index)
  ret void
}

define amdgpu_kernel void @second(ptr addrspace(1) %out, i32 %index) {
  call void @second_twin(ptr addrspace(1) %out, i32 %index)
  ret void
}

define void @first_twin(ptr addrspace(1) %out, i32 %index) alwaysinline {
  %at = getelementptr i32, ptr addrspace(3) @a, i32 %index
  store volatile i32 1, ptr addrspace(3) %at
  %value = load volatile i32, ptr addrspace(3) %at
  store i32 %value, ptr addrspace(1) %out
  ret void
}

define void @second_twin(ptr addrspace(1) %out, i32 %index) noinline {
  %at = getelementptr i32, ptr addrspace(3) @b, i32 %index
  store volatile i32 2, ptr addrspace(3) %at
  %value = load volatile i32, ptr addrspace(3) %at
  store i32 %value, ptr addrspace(1) %out
  ret void
}
