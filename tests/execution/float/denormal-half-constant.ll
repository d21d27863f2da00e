; The bits of a small denormal are those of an inline integer, which gfx6 and gfx7 cannot read as a half.
;
; LAUNCH: b16[1] b16:0x0002
; EXPECT: 0=0x0003

define amdgpu_kernel void @add(ptr addrspace(1) %out, half %x) {
  %sum = fadd half %x, 0xH0001
  store half %sum, ptr addrspace(1) %out
  ret void
}
