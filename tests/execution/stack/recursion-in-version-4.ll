; Version 4 has no flag for a dynamic stack, so the kernel itself must declare room for recursion.
; LAUNCH: i32[1] i32:3
; EXPECT: 0=12

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
  %result = call i32 @recurse(i32 %n)
  store i32 %result, ptr addrspace(1) %out
  ret void
}

define internal i32 @recurse(i32 %n) noinline {
  %is_last = icmp eq i32 %n, 0
  br i1 %is_last, label %last, label %deeper
deeper:
  %less = sub i32 %n, 1
  %inner = call i32 @recurse(i32 %less)
  %square = mul i32 %inner, %inner
  %sum = add i32 %square, %n
  ret i32 %sum
last:
  ret i32 0
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 400}
