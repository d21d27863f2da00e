; The first 53 bits of 2/pi are 0x145f306dc9c882, and the next 53 are 0x14a7f09d5f47d4.
; LAUNCH: --check --global 2 f64[]:1,1 i32[]:0,1 f64[2]
; EXPECT: 2=0x3fe45f306dc9c882,0x3c94a7f09d5f47d4

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %segment.in,
    ptr addrspace(1) %trig_preop.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %x.in, i32 %id
  %x = load double, ptr addrspace(1) %x.at
  %segment.at = getelementptr i32, ptr addrspace(1) %segment.in, i32 %id
  %segment = load i32, ptr addrspace(1) %segment.at

  %trig_preop = call double @llvm.amdgcn.trig.preop(double %x, i32 %segment)
  %trig_preop.at = getelementptr double, ptr addrspace(1) %trig_preop.out, i32 %id
  store double %trig_preop, ptr addrspace(1) %trig_preop.at
  ret void
}
