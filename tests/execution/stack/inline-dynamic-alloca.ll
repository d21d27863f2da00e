; An inlined callee gives its dynamic allocas back, as it would on return.
; LAUNCH: --global 1 i32[1] i32:256
; EXPECT: 0=32640
define internal i32 @through(i32 %n, i32 %i) alwaysinline {
  %array = alloca i32, i32 %n, addrspace(5)
  %element = getelementptr i32, ptr addrspace(5) %array, i32 %i
  store volatile i32 %i, ptr addrspace(5) %element
  %value = load volatile i32, ptr addrspace(5) %element
  ret i32 %value
}
define amdgpu_kernel void @sum(ptr addrspace(1) %out, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %sum = phi i32 [0, %entry], [%more, %loop]
  %value = call i32 @through(i32 %n, i32 %i)
  %more = add i32 %sum, %value
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %end
end:
  store i32 %more, ptr addrspace(1) %out
  ret void
}
