; `rint` takes a tie to the even integer, and `round` away from zero. `fract` is what `floor` drops.
; LAUNCH: --check --global 5 f32[]:2.5,-2.5,3.5,-0.25,7 f32[5] f32[5] f32[5] f32[5] f32[5] i64[5] i64[5] f32[5]
; EXPECT: 1=2,-3,3,-1,7
; EXPECT: 2=3,-2,4,-0,7
; EXPECT: 3=2,-2,3,-0,7
; EXPECT: 4=2,-2,4,-0,7
; EXPECT: 5=3,-3,4,-0,7
; EXPECT: 6=2,-2,4,0,7
; EXPECT: 7=3,-3,4,0,7
; EXPECT: 8=0.5,0.5,0.5,0.75,0

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %floor.out,
    ptr addrspace(1) %ceil.out,
    ptr addrspace(1) %trunc.out,
    ptr addrspace(1) %rint.out,
    ptr addrspace(1) %round.out,
    ptr addrspace(1) %lrint.out,
    ptr addrspace(1) %lround.out,
    ptr addrspace(1) %fract.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %x.in, i32 %id
  %x = load float, ptr addrspace(1) %x.at

  %floor = call float @llvm.floor(float %x)
  %floor.at = getelementptr float, ptr addrspace(1) %floor.out, i32 %id
  store float %floor, ptr addrspace(1) %floor.at

  %ceil = call float @llvm.ceil(float %x)
  %ceil.at = getelementptr float, ptr addrspace(1) %ceil.out, i32 %id
  store float %ceil, ptr addrspace(1) %ceil.at

  %trunc = call float @llvm.trunc(float %x)
  %trunc.at = getelementptr float, ptr addrspace(1) %trunc.out, i32 %id
  store float %trunc, ptr addrspace(1) %trunc.at

  %rint = call float @llvm.rint(float %x)
  %rint.at = getelementptr float, ptr addrspace(1) %rint.out, i32 %id
  store float %rint, ptr addrspace(1) %rint.at

  %round = call float @llvm.round(float %x)
  %round.at = getelementptr float, ptr addrspace(1) %round.out, i32 %id
  store float %round, ptr addrspace(1) %round.at

  %lrint = call i64 @llvm.lrint(float %x)
  %lrint.at = getelementptr i64, ptr addrspace(1) %lrint.out, i32 %id
  store i64 %lrint, ptr addrspace(1) %lrint.at

  %lround = call i64 @llvm.lround(float %x)
  %lround.at = getelementptr i64, ptr addrspace(1) %lround.out, i32 %id
  store i64 %lround, ptr addrspace(1) %lround.at

  %fract = call float @llvm.amdgcn.fract(float %x)
  %fract.at = getelementptr float, ptr addrspace(1) %fract.out, i32 %id
  store float %fract, ptr addrspace(1) %fract.at
  ret void
}
