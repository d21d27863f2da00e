; The steps of a division x / y. `div.scale` leaves ordinary operands alone, and scales the divisor by 2^64 where the
; quotient is 2^96 or more. `div.fmas` with its flag set scales by 2^64 if its addend is 2 or more, and otherwise by
; 2^-64. `div.fixup` gives a quotient its sign.
; LAUNCH: --check --global 3 f32[]:6,-3,0x71800000 f32[]:2,0.5,1 f32[3] i32[3] f32[3] f32[3] f32[3]
; EXPECT: 2=2,0.5,0x5f800000
; EXPECT: 3=0,0,1
; EXPECT: 4=7,3.25,0x60800000
; EXPECT: 5=5,-5,5
; EXPECT: 6=3,-6,0x71800000

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %divisor.out,
    ptr addrspace(1) %is_scaled.out,
    ptr addrspace(1) %div_fmas.out,
    ptr addrspace(1) %div_fixup.out,
    ptr addrspace(1) %fdiv_fast.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %x.in, i32 %id
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %y.in, i32 %id
  %y = load float, ptr addrspace(1) %y.at

  %scaled = call {float, i1} @llvm.amdgcn.div.scale(float %x, float %y, i1 false)
  %divisor = extractvalue {float, i1} %scaled, 0
  %divisor.at = getelementptr float, ptr addrspace(1) %divisor.out, i32 %id
  store float %divisor, ptr addrspace(1) %divisor.at

  %bit = extractvalue {float, i1} %scaled, 1
  %is_scaled = zext i1 %bit to i32
  %is_scaled.at = getelementptr i32, ptr addrspace(1) %is_scaled.out, i32 %id
  store i32 %is_scaled, ptr addrspace(1) %is_scaled.at

  %div_fmas = call float @llvm.amdgcn.div.fmas(float %y, float %y, float 3.0, i1 %bit)
  %div_fmas.at = getelementptr float, ptr addrspace(1) %div_fmas.out, i32 %id
  store float %div_fmas, ptr addrspace(1) %div_fmas.at

  %div_fixup = call float @llvm.amdgcn.div.fixup(float 5.0, float %y, float %x)
  %div_fixup.at = getelementptr float, ptr addrspace(1) %div_fixup.out, i32 %id
  store float %div_fixup, ptr addrspace(1) %div_fixup.at

  %fdiv_fast = call float @llvm.amdgcn.fdiv.fast(float %x, float %y)
  %fdiv_fast.at = getelementptr float, ptr addrspace(1) %fdiv_fast.out, i32 %id
  store float %fdiv_fast, ptr addrspace(1) %fdiv_fast.at
  ret void
}
