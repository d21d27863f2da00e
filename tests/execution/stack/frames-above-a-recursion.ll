; The frames on the way to a recursion count in full: the dynamic stack is only for the recursion.
; LAUNCH: --stack-size 1024 i32[1] i32:3
; EXPECT: 0=12

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
  %result = call i32 @outer(i32 %n)
  store i32 %result, ptr addrspace(1) %out
  ret void
}

define internal i32 @outer(i32 %n) noinline {
  %array = alloca [1000 x i32], addrspace(5)
  %at = getelementptr i32, ptr addrspace(5) %array, i32 %n
  store volatile i32 %n, ptr addrspace(5) %at
  %result = call i32 @inner(i32 %n)
  ret i32 %result
}

define internal i32 @inner(i32 %n) noinline {
  %array = alloca [1000 x i32], addrspace(5)
  %at = getelementptr i32, ptr addrspace(5) %array, i32 %n
  store volatile i32 %n, ptr addrspace(5) %at
  %result = call i32 @recurse(i32 %n)
  ret i32 %result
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
