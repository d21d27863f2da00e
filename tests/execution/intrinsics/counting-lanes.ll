; These count or combine the lanes of vectors.
; LAUNCH: --check i32[]:1,2,3,4 i32[]:0,1,0,1 i32[]:7 i32[4] i32[4] i32[1] i32[4] i32[4] i32[1] i32[4] i32[2] i32[4]
; EXPECT: 3=0,1,2,3
; EXPECT: 4=1,1,0,0
; EXPECT: 5=4
; EXPECT: 6=1,1,1,1
; EXPECT: 7=1,1,1,0
; EXPECT: 8=1
; EXPECT: 9=0,0,0,1
; EXPECT: 10=14,26
; EXPECT: 11=7,0,14,0

define amdgpu_kernel void @k(
    ptr addrspace(1) %a.in,
    ptr addrspace(1) %bits.in,
    ptr addrspace(1) %n.in,
    ptr addrspace(1) %steps.out,
    ptr addrspace(1) %active.out,
    ptr addrspace(1) %length.out,
    ptr addrspace(1) %war.out,
    ptr addrspace(1) %raw.out,
    ptr addrspace(1) %zeros.out,
    ptr addrspace(1) %found.out,
    ptr addrspace(1) %sums.out,
    ptr addrspace(1) %buckets.out) {
  %a = load <4 x i32>, ptr addrspace(1) %a.in
  %bits = load <4 x i32>, ptr addrspace(1) %bits.in
  %n = load i32, ptr addrspace(1) %n.in

  %mask = icmp ne <4 x i32> %bits, zeroinitializer

  %steps = call <4 x i32> @llvm.stepvector()
  %below = call <4 x i1> @llvm.get.active.lane.mask(i32 5, i32 %n)
  %active = zext <4 x i1> %below to <4 x i32>
  %length = call i32 @llvm.experimental.get.vector.length(i32 %n, i32 4, i1 false)

  %ahead = getelementptr i32, ptr addrspace(1) %a.in, i32 3
  %war.mask = call <4 x i1> @llvm.loop.dependence.war.mask(ptr addrspace(1) %ahead, ptr addrspace(1) %a.in, i64 4)
  %war = zext <4 x i1> %war.mask to <4 x i32>
  %raw.mask = call <4 x i1> @llvm.loop.dependence.raw.mask(ptr addrspace(1) %ahead, ptr addrspace(1) %a.in, i64 4)
  %raw = zext <4 x i1> %raw.mask to <4 x i32>

  %zeros = call i32 @llvm.experimental.cttz.elts(<4 x i1> %mask, i1 false)
  %matches = call <4 x i1> @llvm.experimental.vector.match(<4 x i32> %a, <2 x i32> <i32 4, i32 1>, <4 x i1> %mask)
  %found = zext <4 x i1> %matches to <4 x i32>
  %sums = call <2 x i32> @llvm.vector.partial.reduce.add(<2 x i32> <i32 10, i32 20>, <4 x i32> %a)

  %slots = getelementptr i32, ptr addrspace(1) %buckets.out, <4 x i32> <i32 2, i32 0, i32 1, i32 2>
  call void @llvm.experimental.vector.histogram.add(<4 x ptr addrspace(1)> %slots, i32 %n, <4 x i1> <i1 1, i1 1, i1 0, i1 1>)

  store <4 x i32> %steps, ptr addrspace(1) %steps.out
  store <4 x i32> %active, ptr addrspace(1) %active.out
  store i32 %length, ptr addrspace(1) %length.out
  store <4 x i32> %war, ptr addrspace(1) %war.out
  store <4 x i32> %raw, ptr addrspace(1) %raw.out
  store i32 %zeros, ptr addrspace(1) %zeros.out
  store <4 x i32> %found, ptr addrspace(1) %found.out
  store <2 x i32> %sums, ptr addrspace(1) %sums.out
  ret void
}
