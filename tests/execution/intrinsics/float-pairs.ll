; `modf` and `sincos` give two floats each.
; LAUNCH: --check --global 3 f32[]:2.75,-3.0,inf f32[]:0,0,0 f32[3] f32[3] f32[3] f32[3]
; EXPECT: 2=0.75,-0.0,0
; EXPECT: 3=2,-3,inf
; EXPECT: 4=0,0,0
; EXPECT: 5=1,1,1

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %angle.in,
    ptr addrspace(1) %fraction.out,
    ptr addrspace(1) %integer.out,
    ptr addrspace(1) %sine.out,
    ptr addrspace(1) %cosine.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %x.in, i32 %id
  %x = load float, ptr addrspace(1) %x.at
  %angle.at = getelementptr float, ptr addrspace(1) %angle.in, i32 %id
  %angle = load float, ptr addrspace(1) %angle.at

  %parts = call {float, float} @llvm.modf(float %x)
  %fraction = extractvalue {float, float} %parts, 0
  %integer = extractvalue {float, float} %parts, 1
  %both = call {float, float} @llvm.sincos(float %angle)
  %sine = extractvalue {float, float} %both, 0
  %cosine = extractvalue {float, float} %both, 1

  %fraction.at = getelementptr float, ptr addrspace(1) %fraction.out, i32 %id
  store float %fraction, ptr addrspace(1) %fraction.at
  %integer.at = getelementptr float, ptr addrspace(1) %integer.out, i32 %id
  store float %integer, ptr addrspace(1) %integer.at
  %sine.at = getelementptr float, ptr addrspace(1) %sine.out, i32 %id
  store float %sine, ptr addrspace(1) %sine.at
  %cosine.at = getelementptr float, ptr addrspace(1) %cosine.out, i32 %id
  store float %cosine, ptr addrspace(1) %cosine.at
  ret void
}
