; MFMAs of 16 bytes.
; Each lane sums the dwords of each result. The expected sums are those of llc's code on the emulator.
; CPUS: gfx950
; LAUNCH: --check --global 64 b32[384] f32[4096]:1,2,-1,3,0,-2,1 f16[4096]:1,2,-1,3,0,-2,1 b16[4096]:0x3f80,0x4000,0xbf80,0x4040,0 b8[8192]:0x38,0x40,0xb8,0x44,0,0xc0,0x3c
; EXPECT: 0=0x06940000,0x08020000,0x13240000,0x96040000,0xbd749c48,0x0005ddc0,0x84d00000,0x08000000,0xcdcc0000,0x99400000,0xf9b6d080,0x0003b980

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %floats, ptr addrspace(1) %halves, ptr addrspace(1) %bfloats, ptr addrspace(1) %bytes) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %other = add i32 %id, 3
  %row = getelementptr [6 x i32], ptr addrspace(1) %out, i32 %id
  %v4float.a.at = getelementptr <4 x float>, ptr addrspace(1) %floats, i32 %id
  %v4float.a = load <4 x float>, ptr addrspace(1) %v4float.a.at
  %v8half.a.at = getelementptr <8 x half>, ptr addrspace(1) %halves, i32 %id
  %v8half.a = load <8 x half>, ptr addrspace(1) %v8half.a.at
  %v8half.b.at = getelementptr <8 x half>, ptr addrspace(1) %halves, i32 %other
  %v8half.b = load <8 x half>, ptr addrspace(1) %v8half.b.at
  %v8bfloat.a.at = getelementptr <8 x bfloat>, ptr addrspace(1) %bfloats, i32 %id
  %v8bfloat.a = load <8 x bfloat>, ptr addrspace(1) %v8bfloat.a.at
  %v8bfloat.b.at = getelementptr <8 x bfloat>, ptr addrspace(1) %bfloats, i32 %other
  %v8bfloat.b = load <8 x bfloat>, ptr addrspace(1) %v8bfloat.b.at
  %v16float.a.at = getelementptr <16 x float>, ptr addrspace(1) %floats, i32 %id
  %v16float.a = load <16 x float>, ptr addrspace(1) %v16float.a.at
  %v4i32.a.at = getelementptr <4 x i32>, ptr addrspace(1) %bytes, i32 %id
  %v4i32.a = load <4 x i32>, ptr addrspace(1) %v4i32.a.at
  %v4i32.b.at = getelementptr <4 x i32>, ptr addrspace(1) %bytes, i32 %other
  %v4i32.b = load <4 x i32>, ptr addrspace(1) %v4i32.b.at

  %d0 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.f16(<8 x half> %v8half.a, <8 x half> %v8half.b, <4 x float> %v4float.a, i32 0, i32 0, i32 0)
  %bits0 = bitcast <4 x float> %d0 to <4 x i32>
  %sum0 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits0)
  %out0 = getelementptr i32, ptr addrspace(1) %row, i32 0
  store i32 %sum0, ptr addrspace(1) %out0

  %d1 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.bf16(<8 x bfloat> %v8bfloat.a, <8 x bfloat> %v8bfloat.b, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %bits1 = bitcast <4 x float> %d1 to <4 x i32>
  %sum1 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits1)
  %out1 = getelementptr i32, ptr addrspace(1) %row, i32 1
  store i32 %sum1, ptr addrspace(1) %out1

  %d2 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.f16(<8 x half> %v8half.a, <8 x half> %v8half.b, <16 x float> %v16float.a, i32 0, i32 0, i32 0)
  %bits2 = bitcast <16 x float> %d2 to <16 x i32>
  %sum2 = call i32 @llvm.vector.reduce.add(<16 x i32> %bits2)
  %out2 = getelementptr i32, ptr addrspace(1) %row, i32 2
  store i32 %sum2, ptr addrspace(1) %out2

  %d3 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.bf16(<8 x bfloat> %v8bfloat.a, <8 x bfloat> %v8bfloat.b, <16 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %bits3 = bitcast <16 x float> %d3 to <16 x i32>
  %sum3 = call i32 @llvm.vector.reduce.add(<16 x i32> %bits3)
  %out3 = getelementptr i32, ptr addrspace(1) %row, i32 3
  store i32 %sum3, ptr addrspace(1) %out3

  %d4 = call <4 x i32> @llvm.amdgcn.mfma.i32.16x16x64.i8(<4 x i32> %v4i32.a, <4 x i32> %v4i32.b, <4 x i32> %v4i32.a, i32 0, i32 0, i32 0)
  %bits4 = bitcast <4 x i32> %d4 to <4 x i32>
  %sum4 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits4)
  %out4 = getelementptr i32, ptr addrspace(1) %row, i32 4
  store i32 %sum4, ptr addrspace(1) %out4

  %d5 = call <16 x i32> @llvm.amdgcn.mfma.i32.32x32x32.i8(<4 x i32> %v4i32.a, <4 x i32> %v4i32.b, <16 x i32> zeroinitializer, i32 0, i32 0, i32 0)
  %bits5 = bitcast <16 x i32> %d5 to <16 x i32>
  %sum5 = call i32 @llvm.vector.reduce.add(<16 x i32> %bits5)
  %out5 = getelementptr i32, ptr addrspace(1) %row, i32 5
  store i32 %sum5, ptr addrspace(1) %out5
  ret void
}
