; The bits of this half, 1, are an inline constant only where there are 16-bit instructions.
; LAUNCH: --global 1 i32[1] i32:0
; EXPECT: 0=0x33800000
define amdgpu_kernel void @sum(ptr addrspace(1) %out, i32 %bits) {
  %low = trunc i32 %bits to i16
  %zero = bitcast i16 %low to half
  %sum = fadd half %zero, 0xH0001
  %wide = fpext half %sum to float
  store float %wide, ptr addrspace(1) %out
  ret void
}
