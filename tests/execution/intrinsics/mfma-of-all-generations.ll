; The MFMAs that every CDNA has.
; Each lane sums the dwords of each result. The expected sums are those of llc's code on the emulator.
; CPUS: gfx908 gfx90a gfx942 gfx950
; LAUNCH: --check --global 64 b32[832] f32[4096]:1,2,-1,3,0,-2,1 f16[4096]:1,2,-1,3,0,-2,1 b8[8192]:0x38,0x40,0xb8,0x44,0,0xc0,0x3c
; EXPECT: 0=0x06e00000,0x81100000,0x83400000,0xcad00000,0x02b00000,0xcb400000,0x89f00000,0x81400000,0x09280000,0x85780000,0x0001fec0,0x61da5998,0xbd722be8,0xfe400000,0x81c00000,0x3f000000,0x42b00000,0x81400000,0xd1980000,0xc2400000,0x80a00000,0x4a380000,0x04500000,0x00007040,0x2561c860,0xf9b87b80

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %floats, ptr addrspace(1) %halves, ptr addrspace(1) %bytes) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %other = add i32 %id, 3
  %row = getelementptr [13 x i32], ptr addrspace(1) %out, i32 %id
  %v32float.a.at = getelementptr <32 x float>, ptr addrspace(1) %floats, i32 %id
  %v32float.a = load <32 x float>, ptr addrspace(1) %v32float.a.at
  %float.a.at = getelementptr float, ptr addrspace(1) %floats, i32 %id
  %float.a = load float, ptr addrspace(1) %float.a.at
  %float.b.at = getelementptr float, ptr addrspace(1) %floats, i32 %other
  %float.b = load float, ptr addrspace(1) %float.b.at
  %v4float.a.at = getelementptr <4 x float>, ptr addrspace(1) %floats, i32 %id
  %v4float.a = load <4 x float>, ptr addrspace(1) %v4float.a.at
  %v16float.a.at = getelementptr <16 x float>, ptr addrspace(1) %floats, i32 %id
  %v16float.a = load <16 x float>, ptr addrspace(1) %v16float.a.at
  %v4half.a.at = getelementptr <4 x half>, ptr addrspace(1) %halves, i32 %id
  %v4half.a = load <4 x half>, ptr addrspace(1) %v4half.a.at
  %v4half.b.at = getelementptr <4 x half>, ptr addrspace(1) %halves, i32 %other
  %v4half.b = load <4 x half>, ptr addrspace(1) %v4half.b.at
  %i32.a.at = getelementptr i32, ptr addrspace(1) %bytes, i32 %id
  %i32.a = load i32, ptr addrspace(1) %i32.a.at
  %i32.b.at = getelementptr i32, ptr addrspace(1) %bytes, i32 %other
  %i32.b = load i32, ptr addrspace(1) %i32.b.at
  %v16i32.a.at = getelementptr <16 x i32>, ptr addrspace(1) %bytes, i32 %id
  %v16i32.a = load <16 x i32>, ptr addrspace(1) %v16i32.a.at
  %v4i32.a.at = getelementptr <4 x i32>, ptr addrspace(1) %bytes, i32 %id
  %v4i32.a = load <4 x i32>, ptr addrspace(1) %v4i32.a.at

  %d0 = call <32 x float> @llvm.amdgcn.mfma.f32.32x32x1f32(float %float.a, float %float.b, <32 x float> %v32float.a, i32 0, i32 0, i32 0)
  %bits0 = bitcast <32 x float> %d0 to <32 x i32>
  %sum0 = call i32 @llvm.vector.reduce.add(<32 x i32> %bits0)
  %out0 = getelementptr i32, ptr addrspace(1) %row, i32 0
  store i32 %sum0, ptr addrspace(1) %out0

  %d1 = call <16 x float> @llvm.amdgcn.mfma.f32.16x16x1f32(float %float.a, float %float.b, <16 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %bits1 = bitcast <16 x float> %d1 to <16 x i32>
  %sum1 = call i32 @llvm.vector.reduce.add(<16 x i32> %bits1)
  %out1 = getelementptr i32, ptr addrspace(1) %row, i32 1
  store i32 %sum1, ptr addrspace(1) %out1

  %d2 = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float %float.a, float %float.b, <4 x float> %v4float.a, i32 0, i32 0, i32 1)
  %bits2 = bitcast <4 x float> %d2 to <4 x i32>
  %sum2 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits2)
  %out2 = getelementptr i32, ptr addrspace(1) %row, i32 2
  store i32 %sum2, ptr addrspace(1) %out2

  %d3 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %float.a, float %float.b, <16 x float> %v16float.a, i32 0, i32 0, i32 0)
  %bits3 = bitcast <16 x float> %d3 to <16 x i32>
  %sum3 = call i32 @llvm.vector.reduce.add(<16 x i32> %bits3)
  %out3 = getelementptr i32, ptr addrspace(1) %row, i32 3
  store i32 %sum3, ptr addrspace(1) %out3

  %d4 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float %float.a, float %float.b, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %bits4 = bitcast <4 x float> %d4 to <4 x i32>
  %sum4 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits4)
  %out4 = getelementptr i32, ptr addrspace(1) %row, i32 4
  store i32 %sum4, ptr addrspace(1) %out4

  %d5 = call <32 x float> @llvm.amdgcn.mfma.f32.32x32x4f16(<4 x half> %v4half.a, <4 x half> %v4half.b, <32 x float> %v32float.a, i32 0, i32 0, i32 1)
  %bits5 = bitcast <32 x float> %d5 to <32 x i32>
  %sum5 = call i32 @llvm.vector.reduce.add(<32 x i32> %bits5)
  %out5 = getelementptr i32, ptr addrspace(1) %row, i32 5
  store i32 %sum5, ptr addrspace(1) %out5

  %d6 = call <16 x float> @llvm.amdgcn.mfma.f32.16x16x4f16(<4 x half> %v4half.a, <4 x half> %v4half.b, <16 x float> %v16float.a, i32 0, i32 0, i32 0)
  %bits6 = bitcast <16 x float> %d6 to <16 x i32>
  %sum6 = call i32 @llvm.vector.reduce.add(<16 x i32> %bits6)
  %out6 = getelementptr i32, ptr addrspace(1) %row, i32 6
  store i32 %sum6, ptr addrspace(1) %out6

  %d7 = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x4f16(<4 x half> %v4half.a, <4 x half> %v4half.b, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %bits7 = bitcast <4 x float> %d7 to <4 x i32>
  %sum7 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits7)
  %out7 = getelementptr i32, ptr addrspace(1) %row, i32 7
  store i32 %sum7, ptr addrspace(1) %out7

  %d8 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %v4half.a, <4 x half> %v4half.b, <16 x float> %v16float.a, i32 0, i32 0, i32 0)
  %bits8 = bitcast <16 x float> %d8 to <16 x i32>
  %sum8 = call i32 @llvm.vector.reduce.add(<16 x i32> %bits8)
  %out8 = getelementptr i32, ptr addrspace(1) %row, i32 8
  store i32 %sum8, ptr addrspace(1) %out8

  %d9 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %v4half.a, <4 x half> %v4half.b, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %bits9 = bitcast <4 x float> %d9 to <4 x i32>
  %sum9 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits9)
  %out9 = getelementptr i32, ptr addrspace(1) %row, i32 9
  store i32 %sum9, ptr addrspace(1) %out9

  %d10 = call <32 x i32> @llvm.amdgcn.mfma.i32.32x32x4i8(i32 %i32.a, i32 %i32.b, <32 x i32> zeroinitializer, i32 0, i32 0, i32 0)
  %bits10 = bitcast <32 x i32> %d10 to <32 x i32>
  %sum10 = call i32 @llvm.vector.reduce.add(<32 x i32> %bits10)
  %out10 = getelementptr i32, ptr addrspace(1) %row, i32 10
  store i32 %sum10, ptr addrspace(1) %out10

  %d11 = call <16 x i32> @llvm.amdgcn.mfma.i32.16x16x4i8(i32 %i32.a, i32 %i32.b, <16 x i32> %v16i32.a, i32 0, i32 0, i32 1)
  %bits11 = bitcast <16 x i32> %d11 to <16 x i32>
  %sum11 = call i32 @llvm.vector.reduce.add(<16 x i32> %bits11)
  %out11 = getelementptr i32, ptr addrspace(1) %row, i32 11
  store i32 %sum11, ptr addrspace(1) %out11

  %d12 = call <4 x i32> @llvm.amdgcn.mfma.i32.4x4x4i8(i32 %i32.a, i32 %i32.b, <4 x i32> %v4i32.a, i32 0, i32 0, i32 0)
  %bits12 = bitcast <4 x i32> %d12 to <4 x i32>
  %sum12 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits12)
  %out12 = getelementptr i32, ptr addrspace(1) %row, i32 12
  store i32 %sum12, ptr addrspace(1) %out12
  ret void
}
