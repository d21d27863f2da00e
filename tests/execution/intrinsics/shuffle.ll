; A lane's number wraps at the size of the wave.
; CPUS: fiji gfx900
; LAUNCH: --check --global 4 f32[]:1,2,3,4 i32[]:3,3,64,1
; EXPECT: 0=4,4,1,2

define amdgpu_kernel void @k(ptr addrspace(1) %values, ptr addrspace(1) %lanes) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %value.at = getelementptr float, ptr addrspace(1) %values, i32 %id
  %value = load float, ptr addrspace(1) %value.at
  %lane.at = getelementptr i32, ptr addrspace(1) %lanes, i32 %id
  %lane = load i32, ptr addrspace(1) %lane.at
  %shuffled = call float @llvm.amdgcn.wave.shuffle(float %value, i32 %lane)
  store float %shuffled, ptr addrspace(1) %value.at
  ret void
}
