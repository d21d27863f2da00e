; RDNA 4's WMMAs.
; Each lane sums the dwords of each result. The expected sums are those of llc's code on the emulator.
; CPUS: gfx1201
; LAUNCH: --check -mattr=+wavefrontsize64 --global 64 b32[704] f32[4096]:1,2,-1,3,0,-2,1 f16[4096]:1,2,-1,3,0,-2,1 b16[4096]:0x3f80,0x4000,0xbf80,0x4040,0 b8[8192]:0x38,0x40,0xb8,0x44,0,0xc0,0x3c
; EXPECT: 0=0x85240000,0x86f00000,0x14209500,0x83f902f8,0xbd727f98,0xbd71f30f,0x00000360,0x858e0000,0x84e40000,0x86640000,0x85940000,0x04400000,0x05c00000,0x8e019400,0x02f102d0,0xf9bb0b30,0xf9b8be3a,0xffffffe0,0x03c00000,0x03880000,0x02740000,0x03ea0000

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %floats, ptr addrspace(1) %halves, ptr addrspace(1) %bfloats, ptr addrspace(1) %bytes) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %other = add i32 %id, 3
  %row = getelementptr [11 x i32], ptr addrspace(1) %out, i32 %id
  %v4float.a.at = getelementptr <4 x float>, ptr addrspace(1) %floats, i32 %id
  %v4float.a = load <4 x float>, ptr addrspace(1) %v4float.a.at
  %v4half.a.at = getelementptr <4 x half>, ptr addrspace(1) %halves, i32 %id
  %v4half.a = load <4 x half>, ptr addrspace(1) %v4half.a.at
  %v4half.b.at = getelementptr <4 x half>, ptr addrspace(1) %halves, i32 %other
  %v4half.b = load <4 x half>, ptr addrspace(1) %v4half.b.at
  %v4i16.a.at = getelementptr <4 x i16>, ptr addrspace(1) %bfloats, i32 %id
  %v4i16.a = load <4 x i16>, ptr addrspace(1) %v4i16.a.at
  %v4i16.b.at = getelementptr <4 x i16>, ptr addrspace(1) %bfloats, i32 %other
  %v4i16.b = load <4 x i16>, ptr addrspace(1) %v4i16.b.at
  %v4i32.a.at = getelementptr <4 x i32>, ptr addrspace(1) %bytes, i32 %id
  %v4i32.a = load <4 x i32>, ptr addrspace(1) %v4i32.a.at
  %i32.a.at = getelementptr i32, ptr addrspace(1) %bytes, i32 %id
  %i32.a = load i32, ptr addrspace(1) %i32.a.at
  %i32.b.at = getelementptr i32, ptr addrspace(1) %bytes, i32 %other
  %i32.b = load i32, ptr addrspace(1) %i32.b.at

  %d0 = call <4 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<4 x half> %v4half.a, <4 x half> %v4half.b, <4 x float> %v4float.a)
  %bits0 = bitcast <4 x float> %d0 to <4 x i32>
  %sum0 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits0)
  %out0 = getelementptr i32, ptr addrspace(1) %row, i32 0
  store i32 %sum0, ptr addrspace(1) %out0

  %d1 = call <4 x float> @llvm.amdgcn.wmma.f32.16x16x16.bf16(<4 x i16> %v4i16.a, <4 x i16> %v4i16.b, <4 x float> zeroinitializer)
  %bits1 = bitcast <4 x float> %d1 to <4 x i32>
  %sum1 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits1)
  %out1 = getelementptr i32, ptr addrspace(1) %row, i32 1
  store i32 %sum1, ptr addrspace(1) %out1

  %d2 = call <4 x half> @llvm.amdgcn.wmma.f16.16x16x16.f16(<4 x half> %v4half.a, <4 x half> %v4half.b, <4 x half> %v4half.a, i1 false)
  %bits2 = bitcast <4 x half> %d2 to <2 x i32>
  %sum2 = call i32 @llvm.vector.reduce.add(<2 x i32> %bits2)
  %out2 = getelementptr i32, ptr addrspace(1) %row, i32 2
  store i32 %sum2, ptr addrspace(1) %out2

  %d3 = call <4 x i16> @llvm.amdgcn.wmma.bf16.16x16x16.bf16(<4 x i16> %v4i16.a, <4 x i16> %v4i16.b, <4 x i16> zeroinitializer, i1 false)
  %bits3 = bitcast <4 x i16> %d3 to <2 x i32>
  %sum3 = call i32 @llvm.vector.reduce.add(<2 x i32> %bits3)
  %out3 = getelementptr i32, ptr addrspace(1) %row, i32 3
  store i32 %sum3, ptr addrspace(1) %out3

  %d4 = call <4 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8(i1 true, i32 %i32.a, i1 false, i32 %i32.b, <4 x i32> %v4i32.a, i1 false)
  %bits4 = bitcast <4 x i32> %d4 to <4 x i32>
  %sum4 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits4)
  %out4 = getelementptr i32, ptr addrspace(1) %row, i32 4
  store i32 %sum4, ptr addrspace(1) %out4

  %d5 = call <4 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu4(i1 false, i32 %i32.a, i1 true, i32 %i32.b, <4 x i32> %v4i32.a, i1 true)
  %bits5 = bitcast <4 x i32> %d5 to <4 x i32>
  %sum5 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits5)
  %out5 = getelementptr i32, ptr addrspace(1) %row, i32 5
  store i32 %sum5, ptr addrspace(1) %out5

  %d6 = call <4 x i32> @llvm.amdgcn.wmma.i32.16x16x32.iu4(i1 true, i32 %i32.a, i1 true, i32 %i32.b, <4 x i32> zeroinitializer, i1 false)
  %bits6 = bitcast <4 x i32> %d6 to <4 x i32>
  %sum6 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits6)
  %out6 = getelementptr i32, ptr addrspace(1) %row, i32 6
  store i32 %sum6, ptr addrspace(1) %out6

  %d7 = call <4 x float> @llvm.amdgcn.wmma.f32.16x16x16.fp8.fp8(i32 %i32.a, i32 %i32.b, <4 x float> %v4float.a)
  %bits7 = bitcast <4 x float> %d7 to <4 x i32>
  %sum7 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits7)
  %out7 = getelementptr i32, ptr addrspace(1) %row, i32 7
  store i32 %sum7, ptr addrspace(1) %out7

  %d8 = call <4 x float> @llvm.amdgcn.wmma.f32.16x16x16.fp8.bf8(i32 %i32.a, i32 %i32.b, <4 x float> %v4float.a)
  %bits8 = bitcast <4 x float> %d8 to <4 x i32>
  %sum8 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits8)
  %out8 = getelementptr i32, ptr addrspace(1) %row, i32 8
  store i32 %sum8, ptr addrspace(1) %out8

  %d9 = call <4 x float> @llvm.amdgcn.wmma.f32.16x16x16.bf8.fp8(i32 %i32.a, i32 %i32.b, <4 x float> %v4float.a)
  %bits9 = bitcast <4 x float> %d9 to <4 x i32>
  %sum9 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits9)
  %out9 = getelementptr i32, ptr addrspace(1) %row, i32 9
  store i32 %sum9, ptr addrspace(1) %out9

  %d10 = call <4 x float> @llvm.amdgcn.wmma.f32.16x16x16.bf8.bf8(i32 %i32.a, i32 %i32.b, <4 x float> %v4float.a)
  %bits10 = bitcast <4 x float> %d10 to <4 x i32>
  %sum10 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits10)
  %out10 = getelementptr i32, ptr addrspace(1) %row, i32 10
  store i32 %sum10, ptr addrspace(1) %out10
  ret void
}
