; The bits that a shift brings in are defined, whatever was shifted.
; LAUNCH: i32[1] i32:1
; EXPECT: 0=0

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %choice) {
  %high = shl i32 undef, 8
  %test = icmp ne i32 %choice, 0
  %either = select i1 %test, i32 %high, i32 77
  %low = and i32 %either, 255
  store i32 %low, ptr addrspace(1) %out
  ret void
}
