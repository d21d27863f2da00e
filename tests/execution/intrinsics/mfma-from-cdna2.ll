; MFMAs of four bfloats, and of doubles.
; Each lane sums the dwords of each result. The expected sums are those of llc's code on the emulator.
; CPUS: gfx90a gfx942
; LAUNCH: --check --global 64 b32[448] f32[4096]:1,2,-1,3,0,-2,1 b16[4096]:0x3f80,0x4000,0xbf80,0x4040,0 f64[1024]:1,2,-1,3,0,-2,1
; EXPECT: 0=0xd6600000,0x0ab00000,0x82f00000,0x12f00000,0x87240000,0x80420000,0x40140000,0x51100000,0x87800000,0x02200000,0x10400000,0x05a80000,0x801c0000,0x40100000

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %floats, ptr addrspace(1) %bfloats, ptr addrspace(1) %doubles) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %other = add i32 %id, 3
  %row = getelementptr [7 x i32], ptr addrspace(1) %out, i32 %id
  %v32float.a.at = getelementptr <32 x float>, ptr addrspace(1) %floats, i32 %id
  %v32float.a = load <32 x float>, ptr addrspace(1) %v32float.a.at
  %v4i16.a.at = getelementptr <4 x i16>, ptr addrspace(1) %bfloats, i32 %id
  %v4i16.a = load <4 x i16>, ptr addrspace(1) %v4i16.a.at
  %v4i16.b.at = getelementptr <4 x i16>, ptr addrspace(1) %bfloats, i32 %other
  %v4i16.b = load <4 x i16>, ptr addrspace(1) %v4i16.b.at
  %v4float.a.at = getelementptr <4 x float>, ptr addrspace(1) %floats, i32 %id
  %v4float.a = load <4 x float>, ptr addrspace(1) %v4float.a.at
  %double.a.at = getelementptr double, ptr addrspace(1) %doubles, i32 %id
  %double.a = load double, ptr addrspace(1) %double.a.at
  %double.b.at = getelementptr double, ptr addrspace(1) %doubles, i32 %other
  %double.b = load double, ptr addrspace(1) %double.b.at

  %d0 = call <32 x float> @llvm.amdgcn.mfma.f32.32x32x4bf16.1k(<4 x i16> %v4i16.a, <4 x i16> %v4i16.b, <32 x float> %v32float.a, i32 0, i32 0, i32 0)
  %bits0 = bitcast <32 x float> %d0 to <32 x i32>
  %sum0 = call i32 @llvm.vector.reduce.add(<32 x i32> %bits0)
  %out0 = getelementptr i32, ptr addrspace(1) %row, i32 0
  store i32 %sum0, ptr addrspace(1) %out0

  %d1 = call <16 x float> @llvm.amdgcn.mfma.f32.16x16x4bf16.1k(<4 x i16> %v4i16.a, <4 x i16> %v4i16.b, <16 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %bits1 = bitcast <16 x float> %d1 to <16 x i32>
  %sum1 = call i32 @llvm.vector.reduce.add(<16 x i32> %bits1)
  %out1 = getelementptr i32, ptr addrspace(1) %row, i32 1
  store i32 %sum1, ptr addrspace(1) %out1

  %d2 = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x4bf16.1k(<4 x i16> %v4i16.a, <4 x i16> %v4i16.b, <4 x float> %v4float.a, i32 0, i32 0, i32 0)
  %bits2 = bitcast <4 x float> %d2 to <4 x i32>
  %sum2 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits2)
  %out2 = getelementptr i32, ptr addrspace(1) %row, i32 2
  store i32 %sum2, ptr addrspace(1) %out2

  %d3 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %v4i16.a, <4 x i16> %v4i16.b, <16 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %bits3 = bitcast <16 x float> %d3 to <16 x i32>
  %sum3 = call i32 @llvm.vector.reduce.add(<16 x i32> %bits3)
  %out3 = getelementptr i32, ptr addrspace(1) %row, i32 3
  store i32 %sum3, ptr addrspace(1) %out3

  %d4 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16bf16.1k(<4 x i16> %v4i16.a, <4 x i16> %v4i16.b, <4 x float> %v4float.a, i32 0, i32 0, i32 0)
  %bits4 = bitcast <4 x float> %d4 to <4 x i32>
  %sum4 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits4)
  %out4 = getelementptr i32, ptr addrspace(1) %row, i32 4
  store i32 %sum4, ptr addrspace(1) %out4

  %d5 = call <4 x double> @llvm.amdgcn.mfma.f64.16x16x4f64(double %double.a, double %double.b, <4 x double> zeroinitializer, i32 0, i32 0, i32 0)
  %bits5 = bitcast <4 x double> %d5 to <8 x i32>
  %sum5 = call i32 @llvm.vector.reduce.add(<8 x i32> %bits5)
  %out5 = getelementptr i32, ptr addrspace(1) %row, i32 5
  store i32 %sum5, ptr addrspace(1) %out5

  %d6 = call double @llvm.amdgcn.mfma.f64.4x4x4f64(double %double.a, double %double.b, double %double.a, i32 0, i32 0, i32 0)
  %bits6 = bitcast double %d6 to <2 x i32>
  %sum6 = call i32 @llvm.vector.reduce.add(<2 x i32> %bits6)
  %out6 = getelementptr i32, ptr addrspace(1) %row, i32 6
  store i32 %sum6, ptr addrspace(1) %out6
  ret void
}
