; Conversions from and to fp8 and bf8. The exponents of gfx942's types have a bias that is larger by one.
; CPUS: gfx950 gfx1201
; LAUNCH: --check b32[]:0xc0444038 f32[]:2 f32[1] f32[1] f32[2] f32[2] b32[1] b32[1]
; EXPECT: 2=2
; EXPECT: 3=-2
; EXPECT: 4=1,2
; EXPECT: 5=4,-2
; EXPECT: 6=0xc044b840
; EXPECT: 7=0xbc404038
; CPUS: gfx942
; LAUNCH: --check b32[]:0xc0444038 f32[]:2 f32[1] f32[1] f32[2] f32[2] b32[1] b32[1]
; EXPECT: 2=1
; EXPECT: 3=-1
; EXPECT: 4=0.5,1
; EXPECT: 5=2,-1
; EXPECT: 6=0xc044c048
; EXPECT: 7=0xc0444038

define amdgpu_kernel void @k(ptr addrspace(1) %x.in, ptr addrspace(1) %y.in, ptr addrspace(1) %fp8.out, ptr addrspace(1) %bf8.out, ptr addrspace(1) %fp8s.out, ptr addrspace(1) %bf8s.out, ptr addrspace(1) %low.out, ptr addrspace(1) %high.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %y.in, i32 %id
  %y = load float, ptr addrspace(1) %y.at

  %fp8 = call float @llvm.amdgcn.cvt.f32.fp8(i32 %x, i32 1)
  %fp8.at = getelementptr float, ptr addrspace(1) %fp8.out, i32 %id
  store float %fp8, ptr addrspace(1) %fp8.at

  %bf8 = call float @llvm.amdgcn.cvt.f32.bf8(i32 %x, i32 3)
  %bf8.at = getelementptr float, ptr addrspace(1) %bf8.out, i32 %id
  store float %bf8, ptr addrspace(1) %bf8.at

  %fp8s = call <2 x float> @llvm.amdgcn.cvt.pk.f32.fp8(i32 %x, i1 false)
  %fp8s.at = getelementptr <2 x float>, ptr addrspace(1) %fp8s.out, i32 %id
  store <2 x float> %fp8s, ptr addrspace(1) %fp8s.at

  %bf8s = call <2 x float> @llvm.amdgcn.cvt.pk.f32.bf8(i32 %x, i1 true)
  %bf8s.at = getelementptr <2 x float>, ptr addrspace(1) %bf8s.out, i32 %id
  store <2 x float> %bf8s, ptr addrspace(1) %bf8s.at

  %low = call i32 @llvm.amdgcn.cvt.pk.fp8.f32(float %y, float -1.0, i32 %x, i1 false)
  %low.at = getelementptr i32, ptr addrspace(1) %low.out, i32 %id
  store i32 %low, ptr addrspace(1) %low.at

  %high = call i32 @llvm.amdgcn.cvt.pk.bf8.f32(float %y, float -1.0, i32 %x, i1 true)
  %high.at = getelementptr i32, ptr addrspace(1) %high.out, i32 %id
  store i32 %high, ptr addrspace(1) %high.at
  ret void
}
