; A denormal product survives unless the mode flushes it, so v_mad_f32 is no way to compute this.
; LAUNCH: f32[1] f32:0x00800000 f32:0.5 f32:0x00000001
; EXPECT: 0=0x00400001
; LAUNCH: -denormal-fp-math-f32=preserve-sign f32[1]:1 f32:0x00800000 f32:0.5 f32:0x00000001
; EXPECT: 0=0

define amdgpu_kernel void @mad(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %product = fmul float %a, %b
  %sum = fadd float %product, %c
  store float %sum, ptr addrspace(1) %out
  ret void
}
