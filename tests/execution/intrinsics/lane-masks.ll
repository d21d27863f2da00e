; Each gives a bit for each active lane. The predicate 40 is `slt`, and 2 is `ogt`.
; LAUNCH: --check --global 4 i32[]:1,-2,3,-4 f32[]:1,2,nan,0 b64[4] b64[4] b64[4]
; EXPECT: 2=0x5,0x5,0x5,0x5
; EXPECT: 3=0xa,0xa,0xa,0xa
; EXPECT: 4=0x3,0x3,0x3,0x3

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %ballot.out,
    ptr addrspace(1) %icmp.out,
    ptr addrspace(1) %fcmp.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %y.in, i32 %id
  %y = load float, ptr addrspace(1) %y.at

  %is_large = icmp sgt i32 %x, 0
  %ballot = call i64 @llvm.amdgcn.ballot(i1 %is_large)
  %ballot.at = getelementptr i64, ptr addrspace(1) %ballot.out, i32 %id
  store i64 %ballot, ptr addrspace(1) %ballot.at

  %icmp = call i64 @llvm.amdgcn.icmp(i32 %x, i32 0, i32 40)
  %icmp.at = getelementptr i64, ptr addrspace(1) %icmp.out, i32 %id
  store i64 %icmp, ptr addrspace(1) %icmp.at

  %fcmp = call i64 @llvm.amdgcn.fcmp(float %y, float 0.5, i32 2)
  %fcmp.at = getelementptr i64, ptr addrspace(1) %fcmp.out, i32 %id
  store i64 %fcmp, ptr addrspace(1) %fcmp.at
  ret void
}
