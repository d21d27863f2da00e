; A lane is active if it is in the mask and below the count: here lanes 0 and 2. The others must not divide by zero.
; LAUNCH: --check i32[]:20,30,40,50 i32[]:3,0,-7,0 i32[]:1,0,1,1 i32[]:3 i32[4] i32[1] i32[1] i32[4]
; EXPECT: 4=6,30,-5,50
; EXPECT: 5=160
; EXPECT: 6=20
; EXPECT: 7=3,0,-7,0

define amdgpu_kernel void @k(
    ptr addrspace(1) %a.in,
    ptr addrspace(1) %b.in,
    ptr addrspace(1) %bits.in,
    ptr addrspace(1) %n.in,
    ptr addrspace(1) %merged.out,
    ptr addrspace(1) %total.out,
    ptr addrspace(1) %least.out,
    ptr addrspace(1) %stored.out) {
  %a = load <4 x i32>, ptr addrspace(1) %a.in
  %b = load <4 x i32>, ptr addrspace(1) %b.in
  %bits = load <4 x i32>, ptr addrspace(1) %bits.in
  %n = load i32, ptr addrspace(1) %n.in

  %mask = icmp ne <4 x i32> %bits, zeroinitializer

  %quotients = call <4 x i32> @llvm.vp.sdiv(<4 x i32> %a, <4 x i32> %b, <4 x i1> %mask, i32 %n)
  %merged = call <4 x i32> @llvm.vp.merge(<4 x i1> %mask, <4 x i32> %quotients, <4 x i32> %a, i32 %n)
  %total = call i32 @llvm.vp.reduce.add(i32 100, <4 x i32> %a, <4 x i1> %mask, i32 %n)
  %least = call i32 @llvm.vp.reduce.umin(i32 25, <4 x i32> %a, <4 x i1> %mask, i32 %n)
  %loaded = call <4 x i32> @llvm.vp.load(ptr addrspace(1) align 4 %b.in, <4 x i1> %mask, i32 %n)
  %lesser = call <4 x i32> @llvm.vp.smin(<4 x i32> %loaded, <4 x i32> %a, <4 x i1> %mask, i32 %n)
  call void @llvm.vp.store(<4 x i32> %lesser, ptr addrspace(1) align 4 %stored.out, <4 x i1> %mask, i32 %n)

  store <4 x i32> %merged, ptr addrspace(1) %merged.out
  store i32 %total, ptr addrspace(1) %total.out
  store i32 %least, ptr addrspace(1) %least.out
  ret void
}
