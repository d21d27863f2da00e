; The float mode decides whether a denormal survives an addition.
; CPUS: fiji gfx900
; LAUNCH: -mattr=+fp16-denormals f16[1] f16:0x0001 f16:0x0002
; EXPECT: 0=0x0003
; LAUNCH: -mattr=-fp16-denormals f16[1]:1 f16:0x0001 f16:0x0002
; EXPECT: 0=0
; LAUNCH: f16[1] f16:0x0001 f16:0x0002
; EXPECT: 0=0x0003

define amdgpu_kernel void @add(ptr addrspace(1) %out, half %a, half %b) {
  %sum = fadd half %a, %b
  store half %sum, ptr addrspace(1) %out
  ret void
}
