; Each multiplies the 2, 4 or 8 fields of two dwords, and adds the products to a third. The last operand makes the sum
; saturate.
; CPUS: gfx906
; LAUNCH: --check --global 3 b32[]:0x1020304,0xff80ff01,0x7f7f7f7f b32[]:0x1010101,0x2020202,0x7f7f7f7f i32[]:10,-10,2147483647 i32[3] u32[3] i32[3] u32[3] i32[3] u32[3]
; EXPECT: 3=264720,-196872,-16875007
; EXPECT: 4=264720,4294967295,4278092289
; EXPECT: 5=20,-268,2147483647
; EXPECT: 6=20,1268,2147548163
; EXPECT: 7=20,-12,-2147483449
; EXPECT: 8=20,4294967295,2147484743

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %z.in,
    ptr addrspace(1) %sdot2.out,
    ptr addrspace(1) %udot2.out,
    ptr addrspace(1) %sdot4.out,
    ptr addrspace(1) %udot4.out,
    ptr addrspace(1) %sdot8.out,
    ptr addrspace(1) %udot8.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %y.in, i32 %id
  %y = load i32, ptr addrspace(1) %y.at
  %z.at = getelementptr i32, ptr addrspace(1) %z.in, i32 %id
  %z = load i32, ptr addrspace(1) %z.at

  %x.pair = bitcast i32 %x to <2 x i16>
  %y.pair = bitcast i32 %y to <2 x i16>
  %sdot2 = call i32 @llvm.amdgcn.sdot2(<2 x i16> %x.pair, <2 x i16> %y.pair, i32 %z, i1 false)
  %sdot2.at = getelementptr i32, ptr addrspace(1) %sdot2.out, i32 %id
  store i32 %sdot2, ptr addrspace(1) %sdot2.at

  %udot2 = call i32 @llvm.amdgcn.udot2(<2 x i16> %x.pair, <2 x i16> %y.pair, i32 %z, i1 true)
  %udot2.at = getelementptr i32, ptr addrspace(1) %udot2.out, i32 %id
  store i32 %udot2, ptr addrspace(1) %udot2.at

  %sdot4 = call i32 @llvm.amdgcn.sdot4(i32 %x, i32 %y, i32 %z, i1 true)
  %sdot4.at = getelementptr i32, ptr addrspace(1) %sdot4.out, i32 %id
  store i32 %sdot4, ptr addrspace(1) %sdot4.at

  %udot4 = call i32 @llvm.amdgcn.udot4(i32 %x, i32 %y, i32 %z, i1 false)
  %udot4.at = getelementptr i32, ptr addrspace(1) %udot4.out, i32 %id
  store i32 %udot4, ptr addrspace(1) %udot4.at

  %sdot8 = call i32 @llvm.amdgcn.sdot8(i32 %x, i32 %y, i32 %z, i1 false)
  %sdot8.at = getelementptr i32, ptr addrspace(1) %sdot8.out, i32 %id
  store i32 %sdot8, ptr addrspace(1) %sdot8.at

  %udot8 = call i32 @llvm.amdgcn.udot8(i32 %x, i32 %y, i32 %z, i1 true)
  %udot8.at = getelementptr i32, ptr addrspace(1) %udot8.out, i32 %id
  store i32 %udot8, ptr addrspace(1) %udot8.at
  ret void
}
