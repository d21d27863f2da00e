; A float is a fraction from 0.5 to 1 times a power of two.
; LAUNCH: --check --global 4 f32[]:12,-0.375,0,2 i32[]:2,-1,3,10 f32[4] f32[4] i32[4] f32[4] i32[4]
; EXPECT: 2=48,-0.1875,0,2048
; EXPECT: 3=0.75,-0.75,0,0.5
; EXPECT: 4=4,-1,0,2
; EXPECT: 5=0.75,-0.75,0,0.5
; EXPECT: 6=4,-1,0,2

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %n.in,
    ptr addrspace(1) %ldexp.out,
    ptr addrspace(1) %frexp_mant.out,
    ptr addrspace(1) %frexp_exp.out,
    ptr addrspace(1) %fraction.out,
    ptr addrspace(1) %exponent.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %x.in, i32 %id
  %x = load float, ptr addrspace(1) %x.at
  %n.at = getelementptr i32, ptr addrspace(1) %n.in, i32 %id
  %n = load i32, ptr addrspace(1) %n.at

  %ldexp = call float @llvm.ldexp(float %x, i32 %n)
  %ldexp.at = getelementptr float, ptr addrspace(1) %ldexp.out, i32 %id
  store float %ldexp, ptr addrspace(1) %ldexp.at

  %frexp_mant = call float @llvm.amdgcn.frexp.mant(float %x)
  %frexp_mant.at = getelementptr float, ptr addrspace(1) %frexp_mant.out, i32 %id
  store float %frexp_mant, ptr addrspace(1) %frexp_mant.at

  %frexp_exp = call i32 @llvm.amdgcn.frexp.exp(float %x)
  %frexp_exp.at = getelementptr i32, ptr addrspace(1) %frexp_exp.out, i32 %id
  store i32 %frexp_exp, ptr addrspace(1) %frexp_exp.at

  %parts = call {float, i32} @llvm.frexp(float %x)
  %fraction = extractvalue {float, i32} %parts, 0
  %fraction.at = getelementptr float, ptr addrspace(1) %fraction.out, i32 %id
  store float %fraction, ptr addrspace(1) %fraction.at

  %exponent = extractvalue {float, i32} %parts, 1
  %exponent.at = getelementptr i32, ptr addrspace(1) %exponent.out, i32 %id
  store i32 %exponent, ptr addrspace(1) %exponent.at
  ret void
}
