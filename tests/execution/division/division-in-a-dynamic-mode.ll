; A function whose denormal mode is dynamic divides exactly in a kernel that flushes.
; LAUNCH: b32[1] b32:0x0c944f8b b32:0x061e4aff
; EXPECT: 0=0x45efdb2f

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %a, float %b) "denormal-fp-math-f32"="preserve-sign" {
  %quotient = call float @divide(float %a, float %b)
  store float %quotient, ptr addrspace(1) %out
  ret void
}

define internal float @divide(float %a, float %b) noinline "denormal-fp-math"="dynamic" {
  %quotient = fdiv float %a, %b
  ret float %quotient
}
