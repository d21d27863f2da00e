; Stores to two neighbouring LDS bytes become one, which a load of the second must not pass.
; LAUNCH: i32[1] i32:0
; EXPECT: 0=9

@a = internal addrspace(3) global [1 x i8] poison
@b = internal addrspace(3) global [1 x i8] poison

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %zero) {
  store i8 7, ptr addrspace(3) @a
  store i8 9, ptr addrspace(3) @b
  %p = getelementptr i8, ptr addrspace(3) @b, i32 %zero
  %value = load i8, ptr addrspace(3) %p
  %wide = zext i8 %value to i32
  store i32 %wide, ptr addrspace(1) %out
  ret void
}
