; A function that takes its caller's mode flushes in `canonicalize` if the caller does. Before gfx9, `v_max` never does.
; LAUNCH: b32[1] f32:0x00000001
; EXPECT: 0=0

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) "denormal-fp-math"="preserve-sign" {
  %result = call float @canonical(float %x)
  store float %result, ptr addrspace(1) %out
  ret void
}

define float @canonical(float %x) noinline "denormal-fp-math"="dynamic" {
  %result = call float @llvm.canonicalize.f32(float %x)
  ret float %result
}
