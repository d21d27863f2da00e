; Each constrained operation rounds in the mode that holds where it stands, so equal ones do not merge.
; LAUNCH: --check f32[]:1e-10,-1e-10 b64[]:0x3ff0000000000001 i64[]:1099511627777 b32[2] b32[2] b32[2] b32[2] b64[1] b64[1] b32[1] b32[1] i32[1]
; EXPECT: 3=0x3f800001,0xbf800000
; EXPECT: 4=0x3f800000,0xbf800001
; EXPECT: 5=0x3f800000,0xbf800000
; EXPECT: 6=0x3f800000,0xbf800000
; EXPECT: 7=0x3ff0000000000003
; EXPECT: 8=0x4000000000000002
; EXPECT: 9=0x3f800001
; EXPECT: 10=0x53800001
; EXPECT: 11=1

define amdgpu_kernel void @k(
    ptr addrspace(1) %tiny.in,
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %big.in,
    ptr addrspace(1) %up.out,
    ptr addrspace(1) %down.out,
    ptr addrspace(1) %inward.out,
    ptr addrspace(1) %nearest.out,
    ptr addrspace(1) %square.out,
    ptr addrspace(1) %fused.out,
    ptr addrspace(1) %narrow.out,
    ptr addrspace(1) %converted.out,
    ptr addrspace(1) %less.out) strictfp {
  %tiny = load <2 x float>, ptr addrspace(1) %tiny.in
  %x = load double, ptr addrspace(1) %x.in
  %big = load i64, ptr addrspace(1) %big.in

  call void @llvm.set.rounding(i32 2)
  %up = call <2 x float> @llvm.experimental.constrained.fadd(<2 x float> <float 1.0, float -1.0>, <2 x float> %tiny, metadata !"round.dynamic", metadata !"fpexcept.strict")
  call void @llvm.set.rounding(i32 3)
  %down = call <2 x float> @llvm.experimental.constrained.fadd(<2 x float> <float 1.0, float -1.0>, <2 x float> %tiny, metadata !"round.dynamic", metadata !"fpexcept.strict")
  call void @llvm.set.rounding(i32 0)
  %inward = call <2 x float> @llvm.experimental.constrained.fadd(<2 x float> <float 1.0, float -1.0>, <2 x float> %tiny, metadata !"round.dynamic", metadata !"fpexcept.strict")
  call void @llvm.set.rounding(i32 1)
  %nearest = call <2 x float> @llvm.experimental.constrained.fadd(<2 x float> <float 1.0, float -1.0>, <2 x float> %tiny, metadata !"round.dynamic", metadata !"fpexcept.strict")

  call void @llvm.set.rounding(i32 2)
  %square = call double @llvm.experimental.constrained.fmul(double %x, double %x, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %fused = call double @llvm.experimental.constrained.fma(double %x, double %x, double 1.0, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %narrow = call float @llvm.experimental.constrained.fptrunc(double %x, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %converted = call float @llvm.experimental.constrained.sitofp(i64 %big, metadata !"round.dynamic", metadata !"fpexcept.strict")
  call void @llvm.set.rounding(i32 1)
  %is.less = call i1 @llvm.experimental.constrained.fcmps(double %x, double %square, metadata !"olt", metadata !"fpexcept.strict")
  %less = zext i1 %is.less to i32

  store <2 x float> %up, ptr addrspace(1) %up.out
  store <2 x float> %down, ptr addrspace(1) %down.out
  store <2 x float> %inward, ptr addrspace(1) %inward.out
  store <2 x float> %nearest, ptr addrspace(1) %nearest.out
  store double %square, ptr addrspace(1) %square.out
  store double %fused, ptr addrspace(1) %fused.out
  store float %narrow, ptr addrspace(1) %narrow.out
  store float %converted, ptr addrspace(1) %converted.out
  store i32 %less, ptr addrspace(1) %less.out
  ret void
}
