; RDNA 3's WMMAs, in which each 16 lanes have their own factors.
; Each lane sums the dwords of each result. The expected sums are those of llc's code on the emulator.
; CPUS: gfx1100 gfx1151
; LAUNCH: --check -mattr=+wavefrontsize64 --global 64 b32[512] f32[4096]:1,2,-1,3,0,-2,1 f16[4096]:1,2,-1,3,0,-2,1 b16[4096]:0x3f80,0x4000,0xbf80,0x4040,0 b8[8192]:0x38,0x40,0xb8,0x44,0,0xc0,0x3c
; EXPECT: 0=0x82200000,0x06800000,0x00021500,0x06540000,0x91013400,0x7f420678,0xbd7365c8,0xbd71f544,0x050c0000,0x06140000,0x00022880,0x05d40000,0x2a217e00,0xbfc205d8,0xf9ba2550,0xf9b8bc16

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %floats, ptr addrspace(1) %halves, ptr addrspace(1) %bfloats, ptr addrspace(1) %bytes) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %other = add i32 %id, 3
  %row = getelementptr [8 x i32], ptr addrspace(1) %out, i32 %id
  %v4float.a.at = getelementptr <4 x float>, ptr addrspace(1) %floats, i32 %id
  %v4float.a = load <4 x float>, ptr addrspace(1) %v4float.a.at
  %v16half.a.at = getelementptr <16 x half>, ptr addrspace(1) %halves, i32 %id
  %v16half.a = load <16 x half>, ptr addrspace(1) %v16half.a.at
  %v16half.b.at = getelementptr <16 x half>, ptr addrspace(1) %halves, i32 %other
  %v16half.b = load <16 x half>, ptr addrspace(1) %v16half.b.at
  %v16i16.a.at = getelementptr <16 x i16>, ptr addrspace(1) %bfloats, i32 %id
  %v16i16.a = load <16 x i16>, ptr addrspace(1) %v16i16.a.at
  %v16i16.b.at = getelementptr <16 x i16>, ptr addrspace(1) %bfloats, i32 %other
  %v16i16.b = load <16 x i16>, ptr addrspace(1) %v16i16.b.at
  %v8half.a.at = getelementptr <8 x half>, ptr addrspace(1) %halves, i32 %id
  %v8half.a = load <8 x half>, ptr addrspace(1) %v8half.a.at
  %v8i16.a.at = getelementptr <8 x i16>, ptr addrspace(1) %bfloats, i32 %id
  %v8i16.a = load <8 x i16>, ptr addrspace(1) %v8i16.a.at
  %v4i32.a.at = getelementptr <4 x i32>, ptr addrspace(1) %bytes, i32 %id
  %v4i32.a = load <4 x i32>, ptr addrspace(1) %v4i32.a.at
  %v4i32.b.at = getelementptr <4 x i32>, ptr addrspace(1) %bytes, i32 %other
  %v4i32.b = load <4 x i32>, ptr addrspace(1) %v4i32.b.at
  %v2i32.a.at = getelementptr <2 x i32>, ptr addrspace(1) %bytes, i32 %id
  %v2i32.a = load <2 x i32>, ptr addrspace(1) %v2i32.a.at
  %v2i32.b.at = getelementptr <2 x i32>, ptr addrspace(1) %bytes, i32 %other
  %v2i32.b = load <2 x i32>, ptr addrspace(1) %v2i32.b.at

  %d0 = call <4 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v16half.a, <16 x half> %v16half.b, <4 x float> %v4float.a)
  %bits0 = bitcast <4 x float> %d0 to <4 x i32>
  %sum0 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits0)
  %out0 = getelementptr i32, ptr addrspace(1) %row, i32 0
  store i32 %sum0, ptr addrspace(1) %out0

  %d1 = call <4 x float> @llvm.amdgcn.wmma.f32.16x16x16.bf16(<16 x i16> %v16i16.a, <16 x i16> %v16i16.b, <4 x float> zeroinitializer)
  %bits1 = bitcast <4 x float> %d1 to <4 x i32>
  %sum1 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits1)
  %out1 = getelementptr i32, ptr addrspace(1) %row, i32 1
  store i32 %sum1, ptr addrspace(1) %out1

  %d2 = call <8 x half> @llvm.amdgcn.wmma.f16.16x16x16.f16(<16 x half> %v16half.a, <16 x half> %v16half.b, <8 x half> %v8half.a, i1 false)
  %both2 = bitcast <8 x half> %d2 to <4 x i32>
  %bits2 = and <4 x i32> %both2, splat (i32 65535)
  %sum2 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits2)
  %out2 = getelementptr i32, ptr addrspace(1) %row, i32 2
  store i32 %sum2, ptr addrspace(1) %out2

  %d3 = call <8 x i16> @llvm.amdgcn.wmma.bf16.16x16x16.bf16(<16 x i16> %v16i16.a, <16 x i16> %v16i16.b, <8 x i16> %v8i16.a, i1 true)
  %both3 = bitcast <8 x i16> %d3 to <4 x i32>
  %bits3 = and <4 x i32> %both3, splat (i32 -65536)
  %sum3 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits3)
  %out3 = getelementptr i32, ptr addrspace(1) %row, i32 3
  store i32 %sum3, ptr addrspace(1) %out3

  %d4 = call <8 x half> @llvm.amdgcn.wmma.f16.16x16x16.f16.tied(<16 x half> %v16half.a, <16 x half> %v16half.b, <8 x half> %v8half.a, i1 true)
  %bits4 = bitcast <8 x half> %d4 to <4 x i32>
  %sum4 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits4)
  %out4 = getelementptr i32, ptr addrspace(1) %row, i32 4
  store i32 %sum4, ptr addrspace(1) %out4

  %d5 = call <8 x i16> @llvm.amdgcn.wmma.bf16.16x16x16.bf16.tied(<16 x i16> %v16i16.a, <16 x i16> %v16i16.b, <8 x i16> %v8i16.a, i1 false)
  %bits5 = bitcast <8 x i16> %d5 to <4 x i32>
  %sum5 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits5)
  %out5 = getelementptr i32, ptr addrspace(1) %row, i32 5
  store i32 %sum5, ptr addrspace(1) %out5

  %d6 = call <4 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8(i1 true, <4 x i32> %v4i32.a, i1 false, <4 x i32> %v4i32.b, <4 x i32> %v4i32.a, i1 false)
  %bits6 = bitcast <4 x i32> %d6 to <4 x i32>
  %sum6 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits6)
  %out6 = getelementptr i32, ptr addrspace(1) %row, i32 6
  store i32 %sum6, ptr addrspace(1) %out6

  %d7 = call <4 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu4(i1 false, <2 x i32> %v2i32.a, i1 true, <2 x i32> %v2i32.b, <4 x i32> %v4i32.a, i1 true)
  %bits7 = bitcast <4 x i32> %d7 to <4 x i32>
  %sum7 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits7)
  %out7 = getelementptr i32, ptr addrspace(1) %row, i32 7
  store i32 %sum7, ptr addrspace(1) %out7
  ret void
}
