; RDNA's ways between lanes. The selectors of `permlane` reverse a row, and those of `dpp8` rotate eight lanes.
; CPUS: gfx1010 gfx1030 gfx1100 gfx1201
; LAUNCH: --check --global 32 i32[32] i32[32] i32[32] i32[32] i32[32]
; EXPECT: 0=15,14,13,12
; EXPECT: 1=31,30,29,28
; EXPECT: 2=1,2,3,4,5,6,7,0,9
; EXPECT: 3=3,3,3,3
; EXPECT: 4=5,4,7,6
; A lane whose source is not active keeps the old value.
; LAUNCH: --check -mattr=+wavefrontsize64 --global 14 i32[32] i32[32] i32[32] i32[32] i32[32]
; EXPECT: 0=-1,-1,13,12
; EXPECT: 1=0,0,0,0

define amdgpu_kernel void @k(ptr addrspace(1) %within.out, ptr addrspace(1) %across.out, ptr addrspace(1) %eight.out, ptr addrspace(1) %shared.out, ptr addrspace(1) %masked.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()

  %within = call i32 @llvm.amdgcn.permlane16(i32 -1, i32 %id, i32 u0x89abcdef, i32 u0x01234567, i1 false, i1 false)
  %within.at = getelementptr i32, ptr addrspace(1) %within.out, i32 %id
  store i32 %within, ptr addrspace(1) %within.at

  %across = call i32 @llvm.amdgcn.permlanex16(i32 -1, i32 %id, i32 u0x89abcdef, i32 u0x01234567, i1 false, i1 true)
  %across.at = getelementptr i32, ptr addrspace(1) %across.out, i32 %id
  store i32 %across, ptr addrspace(1) %across.at

  %eight = call i32 @llvm.amdgcn.mov.dpp8(i32 %id, i32 2054353)
  %eight.at = getelementptr i32, ptr addrspace(1) %eight.out, i32 %id
  store i32 %eight, ptr addrspace(1) %eight.at

  %shared = call i32 @llvm.amdgcn.update.dpp(i32 -1, i32 %id, i32 u0x153, i32 15, i32 15, i1 false)
  %shared.at = getelementptr i32, ptr addrspace(1) %shared.out, i32 %id
  store i32 %shared, ptr addrspace(1) %shared.at

  %masked = call i32 @llvm.amdgcn.update.dpp(i32 -1, i32 %id, i32 u0x165, i32 15, i32 15, i1 false)
  %masked.at = getelementptr i32, ptr addrspace(1) %masked.out, i32 %id
  store i32 %masked, ptr addrspace(1) %masked.at
  ret void
}
