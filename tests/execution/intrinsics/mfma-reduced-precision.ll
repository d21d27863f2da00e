; MFMAs that read floats at reduced precision.
; Each lane sums the dwords of each result. The expected sums are those of llc's code on the emulator.
; CPUS: gfx942
; LAUNCH: --check --global 64 b32[128] f32[4096]:1,2,-1,3,0,-2,1
; EXPECT: 0=0x82b80000,0x86400000,0x82200000,0x8cd00000

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %floats) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %other = add i32 %id, 3
  %row = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id
  %v4float.a.at = getelementptr <4 x float>, ptr addrspace(1) %floats, i32 %id
  %v4float.a = load <4 x float>, ptr addrspace(1) %v4float.a.at
  %v2float.a.at = getelementptr <2 x float>, ptr addrspace(1) %floats, i32 %id
  %v2float.a = load <2 x float>, ptr addrspace(1) %v2float.a.at
  %v2float.b.at = getelementptr <2 x float>, ptr addrspace(1) %floats, i32 %other
  %v2float.b = load <2 x float>, ptr addrspace(1) %v2float.b.at

  %d0 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x8.xf32(<2 x float> %v2float.a, <2 x float> %v2float.b, <4 x float> %v4float.a, i32 0, i32 0, i32 0)
  %bits0 = bitcast <4 x float> %d0 to <4 x i32>
  %sum0 = call i32 @llvm.vector.reduce.add(<4 x i32> %bits0)
  %out0 = getelementptr i32, ptr addrspace(1) %row, i32 0
  store i32 %sum0, ptr addrspace(1) %out0

  %d1 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x4.xf32(<2 x float> %v2float.a, <2 x float> %v2float.b, <16 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %bits1 = bitcast <16 x float> %d1 to <16 x i32>
  %sum1 = call i32 @llvm.vector.reduce.add(<16 x i32> %bits1)
  %out1 = getelementptr i32, ptr addrspace(1) %row, i32 1
  store i32 %sum1, ptr addrspace(1) %out1
  ret void
}
