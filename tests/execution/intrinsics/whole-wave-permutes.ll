; Only four lanes exist. In whole-wave mode the others hold 100 plus their number.
; CPUS: tahiti hawaii fiji gfx900 gfx90a gfx942
; LAUNCH: --check --global 4 i32[]:1,2,3,4 i32[4] i32[4] b64[4]
; EXPECT: 1=116,117,118,119
; EXPECT: 2=3,4,104,105
; EXPECT: 3=0xfffffffffffffff0,0xfffffffffffffff0,0xfffffffffffffff0,0xfffffffffffffff0

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %swizzled.out,
    ptr addrspace(1) %fetched.out,
    ptr addrspace(1) %mask.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at

  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %filler = add i32 %lane, 100
  %all = call i32 @llvm.amdgcn.set.inactive(i32 %x, i32 %filler)

  ; This pattern flips bit 4 of the lane's number.
  %flipped = call i32 @llvm.amdgcn.ds.swizzle(i32 %all, i32 16415)
  %swizzled = call i32 @llvm.amdgcn.strict.wwm(i32 %flipped)
  %source = add i32 %lane, 2
  %address = shl i32 %source, 2
  %permuted = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %all)
  %fetched = call i32 @llvm.amdgcn.strict.wwm(i32 %permuted)
  %is.large = icmp uge i32 %all, 100
  %ballot = call i64 @llvm.amdgcn.ballot(i1 %is.large)
  %mask = call i64 @llvm.amdgcn.strict.wwm(i64 %ballot)

  %swizzled.at = getelementptr i32, ptr addrspace(1) %swizzled.out, i32 %id
  store i32 %swizzled, ptr addrspace(1) %swizzled.at
  %fetched.at = getelementptr i32, ptr addrspace(1) %fetched.out, i32 %id
  store i32 %fetched, ptr addrspace(1) %fetched.at
  %mask.at = getelementptr i64, ptr addrspace(1) %mask.out, i32 %id
  store i64 %mask, ptr addrspace(1) %mask.at
  ret void
}
