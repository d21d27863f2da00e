; powi with constant and variable exponents.
;
; LAUNCH: --global 3 f64[9] f64[]:2,-4,7 f64[]:10,-3,0
; EXPECT: 0=32,0.25,1024,-1024,0.0625,-0.015625,16807

define amdgpu_kernel void @powi(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %id
  %x = load double, ptr addrspace(1) %x.at
  %y.at = getelementptr double, ptr addrspace(1) %ys, i32 %id
  %y = load double, ptr addrspace(1) %y.at
  %n = fptosi double %y to i32
  %fifth = call double @llvm.powi.f64.i32(double %x, i32 5)
  %fifth.at = getelementptr [3 x double], ptr addrspace(1) %out, i32 %id, i32 0
  store double %fifth, ptr addrspace(1) %fifth.at
  %inverse = call double @llvm.powi.f64.i32(double %x, i32 -2)
  %inverse.at = getelementptr [3 x double], ptr addrspace(1) %out, i32 %id, i32 1
  store double %inverse, ptr addrspace(1) %inverse.at
  %any = call double @llvm.powi.f64.i32(double %x, i32 %n)
  %any.at = getelementptr [3 x double], ptr addrspace(1) %out, i32 %id, i32 2
  store double %any, ptr addrspace(1) %any.at
  ret void
}
