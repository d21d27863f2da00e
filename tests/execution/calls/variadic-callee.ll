; A variadic function that reads only its named arguments, as C++'s libraries have them.
; LAUNCH: i32[1] i32:20 --check
; EXPECT: 0=21

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %next = call i32 (i32, ...) @increment(i32 %x, double 1.0, i8 2)
  store i32 %next, ptr addrspace(1) %out
  ret void
}

define internal i32 @increment(i32 %x, ...) noinline {
  %next = add i32 %x, 1
  ret i32 %next
}
