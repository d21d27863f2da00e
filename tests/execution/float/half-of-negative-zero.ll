; Fusing the product and the truncation into a multiply-add of +0 would lose the sign.
; LAUNCH: f16[2] f32:-1 f32:0
; EXPECT: 0=-0,-0

define amdgpu_kernel void @product(ptr addrspace(1) %out, float %a, float %b) {
  %product = fmul float %a, %b
  %half = fptrunc float %product to half
  store half %half, ptr addrspace(1) %out
  %constant = fmul float -1.0, 0.0
  %folded = fptrunc float %constant to half
  %second = getelementptr half, ptr addrspace(1) %out, i32 1
  store half %folded, ptr addrspace(1) %second
  ret void
}
