; Some lanes have `both` and some have not, so `any(!both)` is not `!any(both)`.
;
; LAUNCH: --global 4 --check i32[4] i32:3
; EXPECT: 0=0,1,2,3

define amdgpu_kernel void @vote(ptr addrspace(1) %out, i32 %n) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %above = icmp ugt i32 %id, 1
  %below = icmp ult i32 %id, %n
  %both = and i1 %above, %below
  %not = xor i1 %both, true
  %lanes = call i64 @llvm.amdgcn.ballot.i64(i1 %not)
  %any = icmp ne i64 %lanes, 0
  %result = select i1 %any, i32 %id, i32 -1
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %at
  ret void
}
