; The MFMAs that CDNA 3 dropped.
; Each lane sums the dwords of each result. The expected sums are those of llc's code on the emulator.
; CPUS: gfx908 gfx90a
; LAUNCH: --check --global 64 b32[448] b8[8192]:0x38,0x40,0xb8,0x44,0,0xc0,0x3c f32[4096]:1,2,-1,3,0,-2,1 b16[4096]:0x3f80,0x4000,0xbf80,0x4040,0
; EXPECT: 0=0x61dbe3d8,0x00012a60,0x08a00000,0xc6500000,0x00c00000,0x09700000,0x04a00000,0x25624a20,0xffff25c0,0x0e800000,0x43a00000,0x81400000,0x8f580000,0x43b00000

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %bytes, ptr addrspace(1) %floats, ptr addrspace(1) %bfloats) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %other = add i32 %id, 3
  %row = getelementptr [7 x i32], ptr addrspace(1) %out, i32 %id
  %v16i32.a.at = getelementptr <16 x i32>, ptr addrspace(1) %bytes, i32 %id
  %v16i32.a = load <16 x i32>, ptr addrspace(1) %v16i32.a.at
  %i32.a.at = getelementptr i32, ptr addrspace(1) %bytes, i32 %id
  %i32.a = load i32, ptr addrspace(1) %i32.a.at
  %i32.b.at = getelementptr i32, ptr addrspace(1) %bytes, i32 %other
  %i32.b = load i32, ptr addrspace(1) %i32.b.at
  %v32float.a.at = getelementptr <32 x float>, ptr addrspace(1) %floats, i32 %id
  %v32float.a = load <32 x float>, ptr addrspace(1) %v32float.a.at
  %v2i16.a.at = getelementptr <2 x i16>, ptr addrspace(1) %bfloats, i32 %id
  %v2i16.a = load <2 x i16>, ptr addrspace(1) %v2i16.a.at
  %v2i16.b.at = getelementptr <2 x i16>, ptr addrspace(1) %bfloats, i32 %other
  %v2i16.b = load <2 x i16>, ptr addrspace(1) %v2i16.b.at
  %v4float.a.at = getelementptr <4 x float>, ptr addrspace(1) %floats, i32 %id
  %v4float.a = load <4 x float>, ptr addrspace(1) %v4float.a.at

  %d0 = call <16 x i32> @llvm.amdgcn.mfma.i32.32x32x8i8(i32 %i32.a, i32 %i32.b, <16 x i32> %v16i32.a, i32 0, i32 0, i32 0)
  %bits0 = bitcast <16 x i32> %d0 to <16 x i32>
  %sum0 = call i32 @llvm.vector.reduce.add(<16 x i32> %bits0)
  %out0 = getelementptr i32, ptr addrspace(1) %row, i32 0
  store i32 %sum0, ptr addrspace(1) %out0

  %d1 = call <4 x i32> @llvm.amdgcn.mfma.i32.16x16x16i8(i32 %i32.a, i32 %i32.b, <4 x i32> zeroinitializer, i32 0, i32 0, i32 0)
  %bits1 = bitcast <4 x i32> %d1 to <4 x i32>
  %sum1 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits1)
  %out1 = getelementptr i32, ptr addrspace(1) %row, i32 1
  store i32 %sum1, ptr addrspace(1) %out1

  %d2 = call <32 x float> @llvm.amdgcn.mfma.f32.32x32x2bf16(<2 x i16> %v2i16.a, <2 x i16> %v2i16.b, <32 x float> %v32float.a, i32 0, i32 0, i32 0)
  %bits2 = bitcast <32 x float> %d2 to <32 x i32>
  %sum2 = call i32 @llvm.vector.reduce.add(<32 x i32> %bits2)
  %out2 = getelementptr i32, ptr addrspace(1) %row, i32 2
  store i32 %sum2, ptr addrspace(1) %out2

  %d3 = call <16 x float> @llvm.amdgcn.mfma.f32.16x16x2bf16(<2 x i16> %v2i16.a, <2 x i16> %v2i16.b, <16 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %bits3 = bitcast <16 x float> %d3 to <16 x i32>
  %sum3 = call i32 @llvm.vector.reduce.add(<16 x i32> %bits3)
  %out3 = getelementptr i32, ptr addrspace(1) %row, i32 3
  store i32 %sum3, ptr addrspace(1) %out3

  %d4 = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x2bf16(<2 x i16> %v2i16.a, <2 x i16> %v2i16.b, <4 x float> %v4float.a, i32 0, i32 0, i32 0)
  %bits4 = bitcast <4 x float> %d4 to <4 x i32>
  %sum4 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits4)
  %out4 = getelementptr i32, ptr addrspace(1) %row, i32 4
  store i32 %sum4, ptr addrspace(1) %out4

  %d5 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x4bf16(<2 x i16> %v2i16.a, <2 x i16> %v2i16.b, <16 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %bits5 = bitcast <16 x float> %d5 to <16 x i32>
  %sum5 = call i32 @llvm.vector.reduce.add(<16 x i32> %bits5)
  %out5 = getelementptr i32, ptr addrspace(1) %row, i32 5
  store i32 %sum5, ptr addrspace(1) %out5

  %d6 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x8bf16(<2 x i16> %v2i16.a, <2 x i16> %v2i16.b, <4 x float> %v4float.a, i32 0, i32 0, i32 0)
  %bits6 = bitcast <4 x float> %d6 to <4 x i32>
  %sum6 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits6)
  %out6 = getelementptr i32, ptr addrspace(1) %row, i32 6
  store i32 %sum6, ptr addrspace(1) %out6
  ret void
}
