; 3 * 683 is a tie between two halves, which the tiny addend breaks.
; LAUNCH: f16[1] f16:3 f16:683 f16:0x0001
; EXPECT: 0=2050

define amdgpu_kernel void @k(ptr addrspace(1) %out, half %a, half %b, half %c) {
  %sum = call half @llvm.fma.f16(half %a, half %b, half %c)
  store half %sum, ptr addrspace(1) %out
  ret void
}
