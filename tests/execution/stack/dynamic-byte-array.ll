; An array of bytes starts where the stack ended before it was made, not where it ends now.
; LAUNCH: i32[1] i32:16
; EXPECT: 0=42

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %size) {
  %bytes = alloca i8, i32 %size, align 1, addrspace(5)
  store i8 42, ptr addrspace(5) %bytes
  %value = call i32 @first(ptr addrspace(5) %bytes)
  store i32 %value, ptr addrspace(1) %out
  ret void
}

define internal i32 @first(ptr addrspace(5) %bytes) noinline {
  %byte = load i8, ptr addrspace(5) %bytes
  %wide = zext i8 %byte to i32
  ret i32 %wide
}
