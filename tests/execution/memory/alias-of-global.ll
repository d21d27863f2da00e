; An alias and its target are one object.
; LAUNCH: --global 1 i32[1]
; EXPECT: 0=2
@counter = addrspace(1) global i32 0
@other_name = alias i32, ptr addrspace(1) @counter
define amdgpu_kernel void @both(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) @counter
  store i32 2, ptr addrspace(1) @other_name
  %value = load i32, ptr addrspace(1) @counter
  store i32 %value, ptr addrspace(1) %out
  ret void
}
