; RDNA 4's WMMAs.
; Each lane sums the dwords of each result. The expected sums are those of llc's code on the emulator.
; CPUS: gfx1201
; LAUNCH: --check --global 32 b32[352] f32[4096]:1,2,-1,3,0,-2,1 f16[4096]:1,2,-1,3,0,-2,1 b16[4096]:0x3f80,0x4000,0xbf80,0x4040,0 b8[8192]:0x38,0x40,0xb8,0x44,0,0xc0,0x3c
; EXPECT: 0=0x49400000,0x0bb40000,0x67022300,0x061605a0,0xb72d2728,0xb72ab02d,0x000001ec,0x89f20000,0x8be00000,0x08d80000,0x891c0000,0x05bc0000,0x0c480000,0x1e010fe0,0x05ea0660,0xaab17db0,0xaaaf3157,0x0000028c,0x08430000,0x88820000,0x88f20000,0x07c80000

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %floats, ptr addrspace(1) %halves, ptr addrspace(1) %bfloats, ptr addrspace(1) %bytes) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %other = add i32 %id, 3
  %row = getelementptr [11 x i32], ptr addrspace(1) %out, i32 %id
  %v8float.a.at = getelementptr <8 x float>, ptr addrspace(1) %floats, i32 %id
  %v8float.a = load <8 x float>, ptr addrspace(1) %v8float.a.at
  %v8half.a.at = getelementptr <8 x half>, ptr addrspace(1) %halves, i32 %id
  %v8half.a = load <8 x half>, ptr addrspace(1) %v8half.a.at
  %v8half.b.at = getelementptr <8 x half>, ptr addrspace(1) %halves, i32 %other
  %v8half.b = load <8 x half>, ptr addrspace(1) %v8half.b.at
  %v8i16.a.at = getelementptr <8 x i16>, ptr addrspace(1) %bfloats, i32 %id
  %v8i16.a = load <8 x i16>, ptr addrspace(1) %v8i16.a.at
  %v8i16.b.at = getelementptr <8 x i16>, ptr addrspace(1) %bfloats, i32 %other
  %v8i16.b = load <8 x i16>, ptr addrspace(1) %v8i16.b.at
  %v8i32.a.at = getelementptr <8 x i32>, ptr addrspace(1) %bytes, i32 %id
  %v8i32.a = load <8 x i32>, ptr addrspace(1) %v8i32.a.at
  %v2i32.a.at = getelementptr <2 x i32>, ptr addrspace(1) %bytes, i32 %id
  %v2i32.a = load <2 x i32>, ptr addrspace(1) %v2i32.a.at
  %v2i32.b.at = getelementptr <2 x i32>, ptr addrspace(1) %bytes, i32 %other
  %v2i32.b = load <2 x i32>, ptr addrspace(1) %v2i32.b.at
  %i32.a.at = getelementptr i32, ptr addrspace(1) %bytes, i32 %id
  %i32.a = load i32, ptr addrspace(1) %i32.a.at
  %i32.b.at = getelementptr i32, ptr addrspace(1) %bytes, i32 %other
  %i32.b = load i32, ptr addrspace(1) %i32.b.at

  %d0 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<8 x half> %v8half.a, <8 x half> %v8half.b, <8 x float> %v8float.a)
  %bits0 = bitcast <8 x float> %d0 to <8 x i32>
  %sum0 = call i32 @llvm.vector.reduce.add(<8 x i32> %bits0)
  %out0 = getelementptr i32, ptr addrspace(1) %row, i32 0
  store i32 %sum0, ptr addrspace(1) %out0

  %d1 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.bf16(<8 x i16> %v8i16.a, <8 x i16> %v8i16.b, <8 x float> zeroinitializer)
  %bits1 = bitcast <8 x float> %d1 to <8 x i32>
  %sum1 = call i32 @llvm.vector.reduce.add(<8 x i32> %bits1)
  %out1 = getelementptr i32, ptr addrspace(1) %row, i32 1
  store i32 %sum1, ptr addrspace(1) %out1

  %d2 = call <8 x half> @llvm.amdgcn.wmma.f16.16x16x16.f16(<8 x half> %v8half.a, <8 x half> %v8half.b, <8 x half> %v8half.a, i1 false)
  %bits2 = bitcast <8 x half> %d2 to <4 x i32>
  %sum2 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits2)
  %out2 = getelementptr i32, ptr addrspace(1) %row, i32 2
  store i32 %sum2, ptr addrspace(1) %out2

  %d3 = call <8 x i16> @llvm.amdgcn.wmma.bf16.16x16x16.bf16(<8 x i16> %v8i16.a, <8 x i16> %v8i16.b, <8 x i16> zeroinitializer, i1 false)
  %bits3 = bitcast <8 x i16> %d3 to <4 x i32>
  %sum3 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits3)
  %out3 = getelementptr i32, ptr addrspace(1) %row, i32 3
  store i32 %sum3, ptr addrspace(1) %out3

  %d4 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8(i1 true, <2 x i32> %v2i32.a, i1 false, <2 x i32> %v2i32.b, <8 x i32> %v8i32.a, i1 false)
  %bits4 = bitcast <8 x i32> %d4 to <8 x i32>
  %sum4 = call i32 @llvm.vector.reduce.add(<8 x i32> %bits4)
  %out4 = getelementptr i32, ptr addrspace(1) %row, i32 4
  store i32 %sum4, ptr addrspace(1) %out4

  %d5 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu4(i1 false, i32 %i32.a, i1 true, i32 %i32.b, <8 x i32> %v8i32.a, i1 true)
  %bits5 = bitcast <8 x i32> %d5 to <8 x i32>
  %sum5 = call i32 @llvm.vector.reduce.add(<8 x i32> %bits5)
  %out5 = getelementptr i32, ptr addrspace(1) %row, i32 5
  store i32 %sum5, ptr addrspace(1) %out5

  %d6 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x32.iu4(i1 true, <2 x i32> %v2i32.a, i1 true, <2 x i32> %v2i32.b, <8 x i32> zeroinitializer, i1 false)
  %bits6 = bitcast <8 x i32> %d6 to <8 x i32>
  %sum6 = call i32 @llvm.vector.reduce.add(<8 x i32> %bits6)
  %out6 = getelementptr i32, ptr addrspace(1) %row, i32 6
  store i32 %sum6, ptr addrspace(1) %out6

  %d7 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.fp8.fp8(<2 x i32> %v2i32.a, <2 x i32> %v2i32.b, <8 x float> %v8float.a)
  %bits7 = bitcast <8 x float> %d7 to <8 x i32>
  %sum7 = call i32 @llvm.vector.reduce.add(<8 x i32> %bits7)
  %out7 = getelementptr i32, ptr addrspace(1) %row, i32 7
  store i32 %sum7, ptr addrspace(1) %out7

  %d8 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.fp8.bf8(<2 x i32> %v2i32.a, <2 x i32> %v2i32.b, <8 x float> %v8float.a)
  %bits8 = bitcast <8 x float> %d8 to <8 x i32>
  %sum8 = call i32 @llvm.vector.reduce.add(<8 x i32> %bits8)
  %out8 = getelementptr i32, ptr addrspace(1) %row, i32 8
  store i32 %sum8, ptr addrspace(1) %out8

  %d9 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.bf8.fp8(<2 x i32> %v2i32.a, <2 x i32> %v2i32.b, <8 x float> %v8float.a)
  %bits9 = bitcast <8 x float> %d9 to <8 x i32>
  %sum9 = call i32 @llvm.vector.reduce.add(<8 x i32> %bits9)
  %out9 = getelementptr i32, ptr addrspace(1) %row, i32 9
  store i32 %sum9, ptr addrspace(1) %out9

  %d10 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.bf8.bf8(<2 x i32> %v2i32.a, <2 x i32> %v2i32.b, <8 x float> %v8float.a)
  %bits10 = bitcast <8 x float> %d10 to <8 x i32>
  %sum10 = call i32 @llvm.vector.reduce.add(<8 x i32> %bits10)
  %out10 = getelementptr i32, ptr addrspace(1) %row, i32 10
  store i32 %sum10, ptr addrspace(1) %out10
  ret void
}
