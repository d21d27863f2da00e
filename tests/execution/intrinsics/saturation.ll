; Sums, differences and shifts stop at the limits of the type.
; LAUNCH: --check --global 5 i32[]:5,2147483647,-1,-2147483648,65536 i32[]:7,1,1,1,15 i32[5] u32[5] i32[5] u32[5] i32[5] u32[5]
; EXPECT: 2=12,2147483647,0,-2147483647,65551
; EXPECT: 3=12,2147483648,4294967295,2147483649,65551
; EXPECT: 4=-2,2147483646,-2,-2147483648,65521
; EXPECT: 5=0,2147483646,4294967294,2147483647,65521
; EXPECT: 6=640,2147483647,-2,-2147483648,2147483647
; EXPECT: 7=640,4294967294,4294967295,4294967295,2147483648

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %sadd_sat.out,
    ptr addrspace(1) %uadd_sat.out,
    ptr addrspace(1) %ssub_sat.out,
    ptr addrspace(1) %usub_sat.out,
    ptr addrspace(1) %sshl_sat.out,
    ptr addrspace(1) %ushl_sat.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %y.in, i32 %id
  %y = load i32, ptr addrspace(1) %y.at

  %sadd_sat = call i32 @llvm.sadd.sat(i32 %x, i32 %y)
  %sadd_sat.at = getelementptr i32, ptr addrspace(1) %sadd_sat.out, i32 %id
  store i32 %sadd_sat, ptr addrspace(1) %sadd_sat.at

  %uadd_sat = call i32 @llvm.uadd.sat(i32 %x, i32 %y)
  %uadd_sat.at = getelementptr i32, ptr addrspace(1) %uadd_sat.out, i32 %id
  store i32 %uadd_sat, ptr addrspace(1) %uadd_sat.at

  %ssub_sat = call i32 @llvm.ssub.sat(i32 %x, i32 %y)
  %ssub_sat.at = getelementptr i32, ptr addrspace(1) %ssub_sat.out, i32 %id
  store i32 %ssub_sat, ptr addrspace(1) %ssub_sat.at

  %usub_sat = call i32 @llvm.usub.sat(i32 %x, i32 %y)
  %usub_sat.at = getelementptr i32, ptr addrspace(1) %usub_sat.out, i32 %id
  store i32 %usub_sat, ptr addrspace(1) %usub_sat.at

  %sshl_sat = call i32 @llvm.sshl.sat(i32 %x, i32 %y)
  %sshl_sat.at = getelementptr i32, ptr addrspace(1) %sshl_sat.out, i32 %id
  store i32 %sshl_sat, ptr addrspace(1) %sshl_sat.at

  %ushl_sat = call i32 @llvm.ushl.sat(i32 %x, i32 %y)
  %ushl_sat.at = getelementptr i32, ptr addrspace(1) %ushl_sat.out, i32 %id
  store i32 %ushl_sat, ptr addrspace(1) %ushl_sat.at
  ret void
}
