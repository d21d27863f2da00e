; Correctly rounded quotients, remainders and roots, at the ends of the range, in both denormal modes.
;
; LAUNCH: --kernel f16 --global 8 --check -exact-f16 f16[32] f16[]:9,-6,65504,0x1,inf,-0,1,0x5b f16[]:2,3,0x1,2,1,5,0,14
; EXPECT: 0=4.5,1,3,0.5,-2,-0
; LAUNCH: --kernel f32 --global 8 --check f32[32] f32[]:9,-6,3e38,0x1,inf,-0,1,1e-30 f32[]:2,3,0x5b,3,1,5,0,3e10
; EXPECT: 0=4.5,1,3,0.5,-2,-0
; LAUNCH: --kernel f32 --global 4 --check -mattr=-fp32-denormals f32[16] f32[]:2e-38,3e38,1e-30,1 f32[]:1.1e-30,7,3e10,3e38
; LAUNCH: --kernel f64 --global 8 --check f64[32] f64[]:9,-6,1e308,0x1,inf,-0,1,1e-300 f64[]:2,3,0x5b,3,1,5,0,3e20
; EXPECT: 0=4.5,1,3,0.5,-2,-0
; LAUNCH: --kernel f64 --global 2 --check --approx nearest f64[8] f64[]:1,4 f64[]:0x3fefffffffffffff,0x7fefffffffffffff
; EXPECT: 0=0x3ff0000000000001
; LAUNCH: --kernel f64 --global 2 --check --approx high f64[8] f64[]:1,4 f64[]:0x3fefffffffffffff,0x7fefffffffffffff
; EXPECT: 0=0x3ff0000000000001

define amdgpu_kernel void @f16(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr half, ptr addrspace(1) %xs, i32 %id
  %x = load half, ptr addrspace(1) %x.at
  %y.at = getelementptr half, ptr addrspace(1) %ys, i32 %id
  %y = load half, ptr addrspace(1) %y.at
  %quotient = fdiv half %x, %y
  %quotient.at = getelementptr [4 x half], ptr addrspace(1) %out, i32 %id, i32 0
  store half %quotient, ptr addrspace(1) %quotient.at
  %remainder = frem half %x, %y
  %remainder.at = getelementptr [4 x half], ptr addrspace(1) %out, i32 %id, i32 1
  store half %remainder, ptr addrspace(1) %remainder.at
  %root = call half @llvm.sqrt.f16(half %x)
  %root.at = getelementptr [4 x half], ptr addrspace(1) %out, i32 %id, i32 2
  store half %root, ptr addrspace(1) %root.at
  %inverse = fdiv half 1.0, %y
  %inverse.at = getelementptr [4 x half], ptr addrspace(1) %out, i32 %id, i32 3
  store half %inverse, ptr addrspace(1) %inverse.at
  ret void
}

define amdgpu_kernel void @f32(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %id
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %ys, i32 %id
  %y = load float, ptr addrspace(1) %y.at
  %quotient = fdiv float %x, %y
  %quotient.at = getelementptr [4 x float], ptr addrspace(1) %out, i32 %id, i32 0
  store float %quotient, ptr addrspace(1) %quotient.at
  %remainder = frem float %x, %y
  %remainder.at = getelementptr [4 x float], ptr addrspace(1) %out, i32 %id, i32 1
  store float %remainder, ptr addrspace(1) %remainder.at
  %root = call float @llvm.sqrt.f32(float %x)
  %root.at = getelementptr [4 x float], ptr addrspace(1) %out, i32 %id, i32 2
  store float %root, ptr addrspace(1) %root.at
  %inverse = fdiv float 1.0, %y
  %inverse.at = getelementptr [4 x float], ptr addrspace(1) %out, i32 %id, i32 3
  store float %inverse, ptr addrspace(1) %inverse.at
  ret void
}

define amdgpu_kernel void @f64(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %id
  %x = load double, ptr addrspace(1) %x.at
  %y.at = getelementptr double, ptr addrspace(1) %ys, i32 %id
  %y = load double, ptr addrspace(1) %y.at
  %quotient = fdiv double %x, %y
  %quotient.at = getelementptr [4 x double], ptr addrspace(1) %out, i32 %id, i32 0
  store double %quotient, ptr addrspace(1) %quotient.at
  %remainder = frem double %x, %y
  %remainder.at = getelementptr [4 x double], ptr addrspace(1) %out, i32 %id, i32 1
  store double %remainder, ptr addrspace(1) %remainder.at
  %root = call double @llvm.sqrt.f64(double %x)
  %root.at = getelementptr [4 x double], ptr addrspace(1) %out, i32 %id, i32 2
  store double %root, ptr addrspace(1) %root.at
  %inverse = fdiv double 1.0, %y
  %inverse.at = getelementptr [4 x double], ptr addrspace(1) %out, i32 %id, i32 3
  store double %inverse, ptr addrspace(1) %inverse.at
  ret void
}
