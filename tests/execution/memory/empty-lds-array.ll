; An LDS array of no size is dynamic, with or without `external`, and all such arrays start at one address.
; LAUNCH: --global 1 --dynamic-lds 16 i32[1]
; EXPECT: 0=2
@first = addrspace(3) global [0 x i32] undef
@second = external addrspace(3) global [0 x i32]
define amdgpu_kernel void @both(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(3) @first
  store i32 2, ptr addrspace(3) @second
  %value = load i32, ptr addrspace(3) @first
  store i32 %value, ptr addrspace(1) %out
  ret void
}
