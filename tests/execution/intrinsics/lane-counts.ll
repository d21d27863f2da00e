; Each adds to its second operand the bits of its half of a mask that belong to lower lanes.
; CPUS: tahiti hawaii fiji gfx900 gfx90a gfx942
; LAUNCH: --check --global 36 i32[36] i32[36]
; EXPECT: 0=10,11,11,12,12,12,12,12,12,12,12,12,12,12,12,12,12,12,12,12,12,12,12,12,12,12,12,12,12,12,12,12,13,13,13,13
; EXPECT: 1=0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,2

define amdgpu_kernel void @k(
    ptr addrspace(1) %mbcnt_lo.out,
    ptr addrspace(1) %mbcnt_hi.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()

  %mbcnt_lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 -2147483643, i32 10)
  %mbcnt_lo.at = getelementptr i32, ptr addrspace(1) %mbcnt_lo.out, i32 %id
  store i32 %mbcnt_lo, ptr addrspace(1) %mbcnt_lo.at

  %mbcnt_hi = call i32 @llvm.amdgcn.mbcnt.hi(i32 6, i32 0)
  %mbcnt_hi.at = getelementptr i32, ptr addrspace(1) %mbcnt_hi.out, i32 %id
  store i32 %mbcnt_hi, ptr addrspace(1) %mbcnt_hi.at
  ret void
}
