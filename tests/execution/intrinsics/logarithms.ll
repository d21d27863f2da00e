; The results that are exact come first, and are listed. The others need only be near the interpreter's.
; LAUNCH: --check --ulps 2 --global 6 f32[]:1,0,-1,8,0.25,1000 f32[6] f32[6] f32[6] f32[6]
; EXPECT: 1=0,-inf,nan
; EXPECT: 2=0,-inf,nan
; EXPECT: 3=0,-inf,nan,3,-2
; EXPECT: 4=0,-inf,nan,3,-2

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %log.out,
    ptr addrspace(1) %log10.out,
    ptr addrspace(1) %log2.out,
    ptr addrspace(1) %estimate.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %x.in, i32 %id
  %x = load float, ptr addrspace(1) %x.at

  %log = call float @llvm.log(float %x)
  %log.at = getelementptr float, ptr addrspace(1) %log.out, i32 %id
  store float %log, ptr addrspace(1) %log.at

  %log10 = call float @llvm.log10(float %x)
  %log10.at = getelementptr float, ptr addrspace(1) %log10.out, i32 %id
  store float %log10, ptr addrspace(1) %log10.at

  %log2 = call float @llvm.log2(float %x)
  %log2.at = getelementptr float, ptr addrspace(1) %log2.out, i32 %id
  store float %log2, ptr addrspace(1) %log2.at

  %estimate = call float @llvm.amdgcn.log(float %x)
  %estimate.at = getelementptr float, ptr addrspace(1) %estimate.out, i32 %id
  store float %estimate, ptr addrspace(1) %estimate.at
  ret void
}
