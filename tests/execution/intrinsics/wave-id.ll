; Each wave of a group has its own number.
; CPUS: gfx1201
; LAUNCH: --check --global 96 --local 96 i32[3]
; EXPECT: 0=0,1,2

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %index = lshr i32 %id, 5
  %wave = call i32 @llvm.amdgcn.wave.id()
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %index
  store i32 %wave, ptr addrspace(1) %at
  ret void
}
