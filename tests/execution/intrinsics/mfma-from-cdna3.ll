; MFMAs of eight bytes. CDNA 4 has other 8-bit floats than CDNA 3.
; Each lane sums the dwords of each result. The expected sums are those of llc's code on the emulator.
; CPUS: gfx942
; LAUNCH: --check --global 64 b32[640] b8[8192]:0x38,0x40,0xb8,0x44,0,0xc0,0x3c f32[4096]:1,2,-1,3,0,-2,1
; EXPECT: 0=0xbd733548,0x02500000,0x843e0000,0x035a0000,0x834a8000,0x00022630,0x839f0000,0x086c0000,0x00250000,0x05420000,0xf9b8b7b0,0x81f40000,0x82480000,0x00d20000,0x80b00000,0x00016360,0x821e0000,0x014c0000,0xc24c0000,0xfdec0000
; CPUS: gfx950
; LAUNCH: --check --global 64 b32[640] b8[8192]:0x38,0x40,0xb8,0x44,0,0xc0,0x3c f32[4096]:1,2,-1,3,0,-2,1
; EXPECT: 0=0xbd733548,0x06500000,0x87cc0000,0x075a0000,0x864f0000,0x00022630,0x14800000,0x186c0000,0x8f100000,0x15420000,0xf9b8b7b0,0x85f40000,0x86980000,0x04d20000,0x85580000,0x00016360,0x114a0000,0x114c0000,0xd0b80000,0x0dec0000

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %bytes, ptr addrspace(1) %floats) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %other = add i32 %id, 3
  %row = getelementptr [10 x i32], ptr addrspace(1) %out, i32 %id
  %v4i32.a.at = getelementptr <4 x i32>, ptr addrspace(1) %bytes, i32 %id
  %v4i32.a = load <4 x i32>, ptr addrspace(1) %v4i32.a.at
  %i64.a.at = getelementptr i64, ptr addrspace(1) %bytes, i32 %id
  %i64.a = load i64, ptr addrspace(1) %i64.a.at
  %i64.b.at = getelementptr i64, ptr addrspace(1) %bytes, i32 %other
  %i64.b = load i64, ptr addrspace(1) %i64.b.at
  %v4float.a.at = getelementptr <4 x float>, ptr addrspace(1) %floats, i32 %id
  %v4float.a = load <4 x float>, ptr addrspace(1) %v4float.a.at
  %v16float.a.at = getelementptr <16 x float>, ptr addrspace(1) %floats, i32 %id
  %v16float.a = load <16 x float>, ptr addrspace(1) %v16float.a.at

  %d0 = call <4 x i32> @llvm.amdgcn.mfma.i32.16x16x32.i8(i64 %i64.a, i64 %i64.b, <4 x i32> %v4i32.a, i32 0, i32 0, i32 0)
  %bits0 = bitcast <4 x i32> %d0 to <4 x i32>
  %sum0 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits0)
  %out0 = getelementptr i32, ptr addrspace(1) %row, i32 0
  store i32 %sum0, ptr addrspace(1) %out0

  %d1 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.fp8.fp8(i64 %i64.a, i64 %i64.b, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %bits1 = bitcast <4 x float> %d1 to <4 x i32>
  %sum1 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits1)
  %out1 = getelementptr i32, ptr addrspace(1) %row, i32 1
  store i32 %sum1, ptr addrspace(1) %out1

  %d2 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.fp8.bf8(i64 %i64.a, i64 %i64.b, <4 x float> %v4float.a, i32 0, i32 0, i32 0)
  %bits2 = bitcast <4 x float> %d2 to <4 x i32>
  %sum2 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits2)
  %out2 = getelementptr i32, ptr addrspace(1) %row, i32 2
  store i32 %sum2, ptr addrspace(1) %out2

  %d3 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.bf8.fp8(i64 %i64.a, i64 %i64.b, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %bits3 = bitcast <4 x float> %d3 to <4 x i32>
  %sum3 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits3)
  %out3 = getelementptr i32, ptr addrspace(1) %row, i32 3
  store i32 %sum3, ptr addrspace(1) %out3

  %d4 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.bf8.bf8(i64 %i64.a, i64 %i64.b, <4 x float> %v4float.a, i32 0, i32 0, i32 0)
  %bits4 = bitcast <4 x float> %d4 to <4 x i32>
  %sum4 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits4)
  %out4 = getelementptr i32, ptr addrspace(1) %row, i32 4
  store i32 %sum4, ptr addrspace(1) %out4

  %d5 = call <16 x i32> @llvm.amdgcn.mfma.i32.32x32x16.i8(i64 %i64.a, i64 %i64.b, <16 x i32> zeroinitializer, i32 0, i32 0, i32 0)
  %bits5 = bitcast <16 x i32> %d5 to <16 x i32>
  %sum5 = call i32 @llvm.vector.reduce.add(<16 x i32> %bits5)
  %out5 = getelementptr i32, ptr addrspace(1) %row, i32 5
  store i32 %sum5, ptr addrspace(1) %out5

  %d6 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.fp8.fp8(i64 %i64.a, i64 %i64.b, <16 x float> %v16float.a, i32 0, i32 0, i32 0)
  %bits6 = bitcast <16 x float> %d6 to <16 x i32>
  %sum6 = call i32 @llvm.vector.reduce.add(<16 x i32> %bits6)
  %out6 = getelementptr i32, ptr addrspace(1) %row, i32 6
  store i32 %sum6, ptr addrspace(1) %out6

  %d7 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.fp8.bf8(i64 %i64.a, i64 %i64.b, <16 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %bits7 = bitcast <16 x float> %d7 to <16 x i32>
  %sum7 = call i32 @llvm.vector.reduce.add(<16 x i32> %bits7)
  %out7 = getelementptr i32, ptr addrspace(1) %row, i32 7
  store i32 %sum7, ptr addrspace(1) %out7

  %d8 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.bf8.fp8(i64 %i64.a, i64 %i64.b, <16 x float> %v16float.a, i32 0, i32 0, i32 0)
  %bits8 = bitcast <16 x float> %d8 to <16 x i32>
  %sum8 = call i32 @llvm.vector.reduce.add(<16 x i32> %bits8)
  %out8 = getelementptr i32, ptr addrspace(1) %row, i32 8
  store i32 %sum8, ptr addrspace(1) %out8

  %d9 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.bf8.bf8(i64 %i64.a, i64 %i64.b, <16 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %bits9 = bitcast <16 x float> %d9 to <16 x i32>
  %sum9 = call i32 @llvm.vector.reduce.add(<16 x i32> %bits9)
  %out9 = getelementptr i32, ptr addrspace(1) %row, i32 9
  store i32 %sum9, ptr addrspace(1) %out9
  ret void
}
