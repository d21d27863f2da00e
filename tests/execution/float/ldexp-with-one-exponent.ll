; LAUNCH: f32[2] f32:1.5,-3 i64:4
; EXPECT: 0=24,-48
define amdgpu_kernel void @k(ptr addrspace(1) %out, <2 x float> %x, i64 %exponent) {
  %scaled = call <2 x float> @llvm.ldexp.v2f32.i64(<2 x float> %x, i64 %exponent)
  store <2 x float> %scaled, ptr addrspace(1) %out
  ret void
}
