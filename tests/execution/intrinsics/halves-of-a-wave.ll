; `permlane64` exchanges the halves of a wave of 64 lanes, and does nothing in one of 32.
; CPUS: gfx1100 gfx1201
; LAUNCH: --check -mattr=+wavefrontsize64 --global 64 i32[64]
; EXPECT: 0=32,33,34
; LAUNCH: --check --global 64 i32[64]
; EXPECT: 0=0,1,2

define amdgpu_kernel void @k(ptr addrspace(1) %other.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()

  %other = call i32 @llvm.amdgcn.permlane64(i32 %id)
  %other.at = getelementptr i32, ptr addrspace(1) %other.out, i32 %id
  store i32 %other, ptr addrspace(1) %other.at
  ret void
}
