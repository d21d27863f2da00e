; The module's own allocator puts the record where the launch can see it: the format's number, then each argument.
; LAUNCH: b32[5] i16:-2
; EXPECT: 0=0x1,0xfffffffe,0xfffe,0x7466656c,0x0

@format = private addrspace(4) constant [11 x i8] c"%hd %hx %s\00"
@word = private addrspace(4) constant [5 x i8] c"left\00"
@record = internal addrspace(1) global ptr addrspace(1) null

declare i32 @printf(ptr addrspace(4), ...)

define ptr addrspace(1) @__printf_alloc(i32 %bytes) {
  %record = load ptr addrspace(1), ptr addrspace(1) @record
  ret ptr addrspace(1) %record
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, i16 %x) {
  store ptr addrspace(1) %out, ptr addrspace(1) @record
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @format, i16 %x, i16 %x, ptr addrspace(4) @word)
  ret void
}
