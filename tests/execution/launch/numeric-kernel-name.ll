; LAUNCH: --kernel 123 i32[1]
; EXPECT: 0=1
; A quoted name of digits is a name, and `@123` is another symbol.
define amdgpu_kernel void @"123"(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  ret void
}
@123 = addrspace(1) global i32 0
