; These only move the lanes of vectors.
; LAUNCH: --check i32[]:1,2,3,4 i32[]:5,6,7,8 i32[]:0,1,0,1 i32[4] i32[4] i32[4] i32[4] i32[2] i32[4] i32[8] i32[2] i32[4] i32[1]
; EXPECT: 3=4,3,2,1
; EXPECT: 4=2,3,4,5
; EXPECT: 5=4,5,6,7
; EXPECT: 6=3,4,5,6
; EXPECT: 7=7,8
; EXPECT: 8=7,8,3,4
; EXPECT: 9=1,5,2,6,3,7,4,8
; EXPECT: 10=2,4
; EXPECT: 11=2,4,7,8
; EXPECT: 12=8

define amdgpu_kernel void @k(
    ptr addrspace(1) %a.in,
    ptr addrspace(1) %b.in,
    ptr addrspace(1) %bits.in,
    ptr addrspace(1) %reversed.out,
    ptr addrspace(1) %left.out,
    ptr addrspace(1) %right.out,
    ptr addrspace(1) %old.out,
    ptr addrspace(1) %part.out,
    ptr addrspace(1) %patched.out,
    ptr addrspace(1) %woven.out,
    ptr addrspace(1) %third.out,
    ptr addrspace(1) %packed.out,
    ptr addrspace(1) %last.out) {
  %a = load <4 x i32>, ptr addrspace(1) %a.in
  %b = load <4 x i32>, ptr addrspace(1) %b.in
  %bits = load <4 x i32>, ptr addrspace(1) %bits.in

  %mask = icmp ne <4 x i32> %bits, zeroinitializer

  %reversed = call <4 x i32> @llvm.vector.reverse(<4 x i32> %a)
  %left = call <4 x i32> @llvm.vector.splice.left(<4 x i32> %a, <4 x i32> %b, i32 1)
  %right = call <4 x i32> @llvm.vector.splice.right(<4 x i32> %a, <4 x i32> %b, i32 1)
  %old = call <4 x i32> @llvm.experimental.vector.splice.v4i32(<4 x i32> %a, <4 x i32> %b, i32 -2)
  %part = call <2 x i32> @llvm.vector.extract.v2i32.v4i32(<4 x i32> %b, i64 2)
  %patched = call <4 x i32> @llvm.vector.insert(<4 x i32> %a, <2 x i32> %part, i64 0)
  %woven = call <8 x i32> @llvm.vector.interleave2(<4 x i32> %a, <4 x i32> %b)
  %quarters = call {<2 x i32>, <2 x i32>, <2 x i32>, <2 x i32>} @llvm.vector.deinterleave4(<8 x i32> %woven)
  %third = extractvalue {<2 x i32>, <2 x i32>, <2 x i32>, <2 x i32>} %quarters, 2
  %packed = call <4 x i32> @llvm.experimental.vector.compress(<4 x i32> %a, <4 x i1> %mask, <4 x i32> %b)
  %last = call i32 @llvm.experimental.vector.extract.last.active(<4 x i32> %b, <4 x i1> %mask, i32 -1)

  store <4 x i32> %reversed, ptr addrspace(1) %reversed.out
  store <4 x i32> %left, ptr addrspace(1) %left.out
  store <4 x i32> %right, ptr addrspace(1) %right.out
  store <4 x i32> %old, ptr addrspace(1) %old.out
  store <2 x i32> %part, ptr addrspace(1) %part.out
  store <4 x i32> %patched, ptr addrspace(1) %patched.out
  store <8 x i32> %woven, ptr addrspace(1) %woven.out
  store <2 x i32> %third, ptr addrspace(1) %third.out
  store <4 x i32> %packed, ptr addrspace(1) %packed.out
  store i32 %last, ptr addrspace(1) %last.out
  ret void
}
