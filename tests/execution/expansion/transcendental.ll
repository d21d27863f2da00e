; Exponentials and logarithms over the whole range, denormals included; the special cases of pow.
;
; LAUNCH: --kernel f32 --global 14 --check --ulps 2 f32[84] f32[]:0,1,-1,0.3,1.001,30.7,88.7,-44,-100,-140.5,0x5b,inf,-inf,nan f32[14]
; LAUNCH: --kernel f16 --global 8 --check --ulps 1 f16[48] f16[]:0,1,-1,0.3,11,-16,0x5b,inf f16[8]
; LAUNCH: --kernel trigonometric --global 4 --check --ulps 8 f32[8] f32[]:0,0.5,-1,2.2 f32[4]
; LAUNCH: --kernel power --global 10 --check --ulps 4 f32[10] f32[]:-2,-2,-2,1,nan,-0,-1,-inf,3,2 f32[]:2,3,0.5,nan,0,-1,inf,0.5,1.5,-140
; EXPECT: 0=4,-8,nan,1,1,-inf,1,inf

define amdgpu_kernel void @f32(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %id
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %ys, i32 %id
  %y = load float, ptr addrspace(1) %y.at
  %exp = call float @llvm.exp.f32(float %x)
  %exp.at = getelementptr [6 x float], ptr addrspace(1) %out, i32 %id, i32 0
  store float %exp, ptr addrspace(1) %exp.at
  %exp2 = call float @llvm.exp2.f32(float %x)
  %exp2.at = getelementptr [6 x float], ptr addrspace(1) %out, i32 %id, i32 1
  store float %exp2, ptr addrspace(1) %exp2.at
  %exp10 = call float @llvm.exp10.f32(float %x)
  %exp10.at = getelementptr [6 x float], ptr addrspace(1) %out, i32 %id, i32 2
  store float %exp10, ptr addrspace(1) %exp10.at
  %log = call float @llvm.log.f32(float %x)
  %log.at = getelementptr [6 x float], ptr addrspace(1) %out, i32 %id, i32 3
  store float %log, ptr addrspace(1) %log.at
  %log2 = call float @llvm.log2.f32(float %x)
  %log2.at = getelementptr [6 x float], ptr addrspace(1) %out, i32 %id, i32 4
  store float %log2, ptr addrspace(1) %log2.at
  %log10 = call float @llvm.log10.f32(float %x)
  %log10.at = getelementptr [6 x float], ptr addrspace(1) %out, i32 %id, i32 5
  store float %log10, ptr addrspace(1) %log10.at
  ret void
}

define amdgpu_kernel void @f16(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr half, ptr addrspace(1) %xs, i32 %id
  %x = load half, ptr addrspace(1) %x.at
  %y.at = getelementptr half, ptr addrspace(1) %ys, i32 %id
  %y = load half, ptr addrspace(1) %y.at
  %exp = call half @llvm.exp.f16(half %x)
  %exp.at = getelementptr [6 x half], ptr addrspace(1) %out, i32 %id, i32 0
  store half %exp, ptr addrspace(1) %exp.at
  %exp2 = call half @llvm.exp2.f16(half %x)
  %exp2.at = getelementptr [6 x half], ptr addrspace(1) %out, i32 %id, i32 1
  store half %exp2, ptr addrspace(1) %exp2.at
  %exp10 = call half @llvm.exp10.f16(half %x)
  %exp10.at = getelementptr [6 x half], ptr addrspace(1) %out, i32 %id, i32 2
  store half %exp10, ptr addrspace(1) %exp10.at
  %log = call half @llvm.log.f16(half %x)
  %log.at = getelementptr [6 x half], ptr addrspace(1) %out, i32 %id, i32 3
  store half %log, ptr addrspace(1) %log.at
  %log2 = call half @llvm.log2.f16(half %x)
  %log2.at = getelementptr [6 x half], ptr addrspace(1) %out, i32 %id, i32 4
  store half %log2, ptr addrspace(1) %log2.at
  %log10 = call half @llvm.log10.f16(half %x)
  %log10.at = getelementptr [6 x half], ptr addrspace(1) %out, i32 %id, i32 5
  store half %log10, ptr addrspace(1) %log10.at
  ret void
}

define amdgpu_kernel void @trigonometric(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %id
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %ys, i32 %id
  %y = load float, ptr addrspace(1) %y.at
  %sin = call float @llvm.sin.f32(float %x)
  %sin.at = getelementptr [2 x float], ptr addrspace(1) %out, i32 %id, i32 0
  store float %sin, ptr addrspace(1) %sin.at
  %cos = call float @llvm.cos.f32(float %x)
  %cos.at = getelementptr [2 x float], ptr addrspace(1) %out, i32 %id, i32 1
  store float %cos, ptr addrspace(1) %cos.at
  ret void
}

define amdgpu_kernel void @power(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %id
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %ys, i32 %id
  %y = load float, ptr addrspace(1) %y.at
  %power = call float @llvm.pow.f32(float %x, float %y)
  %power.at = getelementptr [1 x float], ptr addrspace(1) %out, i32 %id, i32 0
  store float %power, ptr addrspace(1) %power.at
  ret void
}
