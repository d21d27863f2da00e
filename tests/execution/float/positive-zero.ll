; A denormal input counts as +0, whatever its sign. A denormal result is kept, and never becomes -0.
; LAUNCH: b32[3] b32:0x80000001 f32:1 f32:-1e-30 f32:1e-10
; EXPECT: 0=0,0,0x800116c2
define amdgpu_kernel void @k(ptr addrspace(1) %out, float %tiny, float %one, float %a, float %b) "denormal-fp-math"="positive-zero" {
  %product = fmul float %tiny, %one
  %canonical = call float @llvm.canonicalize(float %tiny)
  %small = fmul float %a, %b
  store float %product, ptr addrspace(1) %out
  %second = getelementptr float, ptr addrspace(1) %out, i32 1
  store float %canonical, ptr addrspace(1) %second
  %third = getelementptr float, ptr addrspace(1) %out, i32 2
  store float %small, ptr addrspace(1) %third
  ret void
}
