; The forms that `!fpmath` and `afn` allow stay within their bounds.
;
; LAUNCH: --kernel fpmath --global 6 --check --ulps 2 --approx high f32[24] f32[]:9,3e38,0x1,inf,1e-30,0 f32[]:7,2e38,0x5b,1,3e10,-inf
; LAUNCH: --kernel fpmath --global 3 --check --ulps 2 --approx low -mattr=-fp32-denormals f32[12] f32[]:9,3e38,1e-30 f32[]:7,2e38,3e-10
; LAUNCH: --kernel afn --global 4 --check --ulps 1 f64[8] f64[]:9,1e300,1,0 f64[]:7,3,0,inf

define amdgpu_kernel void @fpmath(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %id
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %ys, i32 %id
  %y = load float, ptr addrspace(1) %y.at
  %quotient = fdiv float %x, %y, !fpmath !0
  %quotient.at = getelementptr [4 x float], ptr addrspace(1) %out, i32 %id, i32 0
  store float %quotient, ptr addrspace(1) %quotient.at
  %inverse = fdiv float -1.0, %y, !fpmath !1
  %inverse.at = getelementptr [4 x float], ptr addrspace(1) %out, i32 %id, i32 1
  store float %inverse, ptr addrspace(1) %inverse.at
  %root = call contract float @llvm.sqrt.f32(float %x), !fpmath !1
  %root.at = getelementptr [4 x float], ptr addrspace(1) %out, i32 %id, i32 2
  store float %root, ptr addrspace(1) %root.at
  %rsq = fdiv contract float 1.0, %root, !fpmath !1
  %rsq.at = getelementptr [4 x float], ptr addrspace(1) %out, i32 %id, i32 3
  store float %rsq, ptr addrspace(1) %rsq.at
  ret void
}

define amdgpu_kernel void @afn(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %id
  %x = load double, ptr addrspace(1) %x.at
  %y.at = getelementptr double, ptr addrspace(1) %ys, i32 %id
  %y = load double, ptr addrspace(1) %y.at
  %quotient = fdiv afn double %x, %y
  %quotient.at = getelementptr [2 x double], ptr addrspace(1) %out, i32 %id, i32 0
  store double %quotient, ptr addrspace(1) %quotient.at
  %inverse = fdiv afn double 1.0, %y
  %inverse.at = getelementptr [2 x double], ptr addrspace(1) %out, i32 %id, i32 1
  store double %inverse, ptr addrspace(1) %inverse.at
  ret void
}

!0 = !{float 2.5}
!1 = !{float 1.0}
