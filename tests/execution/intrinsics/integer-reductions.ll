; Each combines the four lanes of a vector.
; LAUNCH: --check --global 2 i32[]:1,2,3,5,-3,7,15,-1 i32[2] i32[2] i32[2] i32[2] i32[2] i32[2] i32[2] i32[2] i32[2]
; EXPECT: 1=11,18
; EXPECT: 2=30,315
; EXPECT: 3=0,5
; EXPECT: 4=7,-1
; EXPECT: 5=5,10
; EXPECT: 6=1,-3
; EXPECT: 7=5,15
; EXPECT: 8=1,7
; EXPECT: 9=5,-1

define amdgpu_kernel void @k(
    ptr addrspace(1) %v.in,
    ptr addrspace(1) %add.out,
    ptr addrspace(1) %mul.out,
    ptr addrspace(1) %and.out,
    ptr addrspace(1) %or.out,
    ptr addrspace(1) %xor.out,
    ptr addrspace(1) %smin.out,
    ptr addrspace(1) %smax.out,
    ptr addrspace(1) %umin.out,
    ptr addrspace(1) %umax.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %v.at = getelementptr <4 x i32>, ptr addrspace(1) %v.in, i32 %id
  %v = load <4 x i32>, ptr addrspace(1) %v.at

  %add = call i32 @llvm.vector.reduce.add(<4 x i32> %v)
  %add.at = getelementptr i32, ptr addrspace(1) %add.out, i32 %id
  store i32 %add, ptr addrspace(1) %add.at

  %mul = call i32 @llvm.vector.reduce.mul(<4 x i32> %v)
  %mul.at = getelementptr i32, ptr addrspace(1) %mul.out, i32 %id
  store i32 %mul, ptr addrspace(1) %mul.at

  %and = call i32 @llvm.vector.reduce.and(<4 x i32> %v)
  %and.at = getelementptr i32, ptr addrspace(1) %and.out, i32 %id
  store i32 %and, ptr addrspace(1) %and.at

  %or = call i32 @llvm.vector.reduce.or(<4 x i32> %v)
  %or.at = getelementptr i32, ptr addrspace(1) %or.out, i32 %id
  store i32 %or, ptr addrspace(1) %or.at

  %xor = call i32 @llvm.vector.reduce.xor(<4 x i32> %v)
  %xor.at = getelementptr i32, ptr addrspace(1) %xor.out, i32 %id
  store i32 %xor, ptr addrspace(1) %xor.at

  %smin = call i32 @llvm.vector.reduce.smin(<4 x i32> %v)
  %smin.at = getelementptr i32, ptr addrspace(1) %smin.out, i32 %id
  store i32 %smin, ptr addrspace(1) %smin.at

  %smax = call i32 @llvm.vector.reduce.smax(<4 x i32> %v)
  %smax.at = getelementptr i32, ptr addrspace(1) %smax.out, i32 %id
  store i32 %smax, ptr addrspace(1) %smax.at

  %umin = call i32 @llvm.vector.reduce.umin(<4 x i32> %v)
  %umin.at = getelementptr i32, ptr addrspace(1) %umin.out, i32 %id
  store i32 %umin, ptr addrspace(1) %umin.at

  %umax = call i32 @llvm.vector.reduce.umax(<4 x i32> %v)
  %umax.at = getelementptr i32, ptr addrspace(1) %umax.out, i32 %id
  store i32 %umax, ptr addrspace(1) %umax.at
  ret void
}
