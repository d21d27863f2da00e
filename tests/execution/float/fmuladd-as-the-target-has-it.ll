; The interpreter rounds `fmuladd` as often as the compiled code does. Here the product cancels but for its error.
; LAUNCH: f32[1] f32:0.1 f32:10 f32:-1 --check
; LAUNCH: f32[1] f32:0.1 f32:10 f32:-1 --check -fp-contract=off
; EXPECT: 0=0
; CPUS: gfx900
; LAUNCH: f32[1] f32:0.1 f32:10 f32:-1 --check
; EXPECT: 0=0x32800000

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x, float %y, float %z) {
  %sum = call float @llvm.fmuladd.f32(float %x, float %y, float %z)
  store float %sum, ptr addrspace(1) %out
  ret void
}
