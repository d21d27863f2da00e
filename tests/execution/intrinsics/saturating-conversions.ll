; A float beyond the range gives the nearest limit, and NaN gives 0.
; LAUNCH: --check --global 5 f32[]:-1.5,200.75,300,-inf,nan i8[5] u8[5]
; EXPECT: 1=-1,127,127,-128,0
; EXPECT: 2=0,200,255,0,0

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %fptosi_sat.out,
    ptr addrspace(1) %fptoui_sat.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %x.in, i32 %id
  %x = load float, ptr addrspace(1) %x.at

  %fptosi_sat = call i8 @llvm.fptosi.sat(float %x)
  %fptosi_sat.at = getelementptr i8, ptr addrspace(1) %fptosi_sat.out, i32 %id
  store i8 %fptosi_sat, ptr addrspace(1) %fptosi_sat.at

  %fptoui_sat = call i8 @llvm.fptoui.sat(float %x)
  %fptoui_sat.at = getelementptr i8, ptr addrspace(1) %fptoui_sat.out, i32 %id
  store i8 %fptoui_sat, ptr addrspace(1) %fptoui_sat.at
  ret void
}
