; `or disjoint` is a sum only where its branch is taken, so no later product may be computed from it.
; LAUNCH: --global 1 i32[2] i32:5 i32:10
; EXPECT: 0=0,70
define amdgpu_kernel void @products(ptr addrspace(1) %out, i32 %x, i32 %stride) {
  %low = and i32 %x, 1
  %even = icmp eq i32 %low, 0
  %one = or disjoint i32 %x, 1
  %first = mul i32 %one, %stride
  %picked = select i1 %even, i32 %first, i32 0
  store i32 %picked, ptr addrspace(1) %out
  %two = add i32 %x, 2
  %second = mul i32 %two, %stride
  %next = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %second, ptr addrspace(1) %next
  ret void
}
