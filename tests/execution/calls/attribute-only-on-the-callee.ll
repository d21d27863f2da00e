; A call takes the parameter attributes that only its callee states, as LLVM's do.
; LAUNCH: i32[1] i32:5
; EXPECT: 0=6

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %next = call i32 @next(i32 %x)
  store i32 %next, ptr addrspace(1) %out
  ret void
}

define internal i32 @next(i32 inreg %x) noinline {
  %next = add i32 %x, 1
  ret i32 %next
}
