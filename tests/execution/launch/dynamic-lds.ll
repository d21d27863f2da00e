; Static LDS, dynamic LDS without an argument, and that of an argument do not overlap.
; LAUNCH: --dynamic-lds 4 i32[3] local:4
; EXPECT: 0=1,2,3
; LAUNCH: i32[3] local:0
; FAILS: outside LDS

@fixed = internal addrspace(3) global i8 poison
@dynamic = external addrspace(3) global [0 x i32], align 4

define amdgpu_kernel void @fill(ptr addrspace(1) %out, ptr addrspace(3) %argument) {
  store volatile i8 1, ptr addrspace(3) @fixed
  store volatile i32 2, ptr addrspace(3) @dynamic
  store volatile i32 3, ptr addrspace(3) %argument
  %a = load volatile i8, ptr addrspace(3) @fixed
  %b = load volatile i32, ptr addrspace(3) @dynamic
  %c = load volatile i32, ptr addrspace(3) %argument
  store i8 %a, ptr addrspace(1) %out
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %b, ptr addrspace(1) %second
  %third = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %c, ptr addrspace(1) %third
  ret void
}
