; Magnitudes, minima, maxima and three-way comparisons, read with and without a sign.
; LAUNCH: --check --global 4 i32[]:-5,7,3,-2147483648 i32[]:3,-1,3,2147483647 i32[4] i32[4] i32[4] i32[4] i32[4] i32[4] i32[4]
; EXPECT: 2=5,7,3,-2147483648
; EXPECT: 3=-5,-1,3,-2147483648
; EXPECT: 4=3,7,3,2147483647
; EXPECT: 5=3,7,3,2147483647
; EXPECT: 6=-5,-1,3,-2147483648
; EXPECT: 7=-1,1,0,-1
; EXPECT: 8=1,-1,0,1

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %abs.out,
    ptr addrspace(1) %smin.out,
    ptr addrspace(1) %smax.out,
    ptr addrspace(1) %umin.out,
    ptr addrspace(1) %umax.out,
    ptr addrspace(1) %scmp.out,
    ptr addrspace(1) %ucmp.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %y.in, i32 %id
  %y = load i32, ptr addrspace(1) %y.at

  %abs = call i32 @llvm.abs(i32 %x, i1 false)
  %abs.at = getelementptr i32, ptr addrspace(1) %abs.out, i32 %id
  store i32 %abs, ptr addrspace(1) %abs.at

  %smin = call i32 @llvm.smin(i32 %x, i32 %y)
  %smin.at = getelementptr i32, ptr addrspace(1) %smin.out, i32 %id
  store i32 %smin, ptr addrspace(1) %smin.at

  %smax = call i32 @llvm.smax(i32 %x, i32 %y)
  %smax.at = getelementptr i32, ptr addrspace(1) %smax.out, i32 %id
  store i32 %smax, ptr addrspace(1) %smax.at

  %umin = call i32 @llvm.umin(i32 %x, i32 %y)
  %umin.at = getelementptr i32, ptr addrspace(1) %umin.out, i32 %id
  store i32 %umin, ptr addrspace(1) %umin.at

  %umax = call i32 @llvm.umax(i32 %x, i32 %y)
  %umax.at = getelementptr i32, ptr addrspace(1) %umax.out, i32 %id
  store i32 %umax, ptr addrspace(1) %umax.at

  %scmp = call i32 @llvm.scmp(i32 %x, i32 %y)
  %scmp.at = getelementptr i32, ptr addrspace(1) %scmp.out, i32 %id
  store i32 %scmp, ptr addrspace(1) %scmp.at

  %ucmp = call i32 @llvm.ucmp(i32 %x, i32 %y)
  %ucmp.at = getelementptr i32, ptr addrspace(1) %ucmp.out, i32 %id
  store i32 %ucmp, ptr addrspace(1) %ucmp.at
  ret void
}
