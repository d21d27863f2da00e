; Two dwords saturate to two shorts. `cvt.off.f32.i4` reads the low four bits as signed sixteenths.
; LAUNCH: --check --global 3 i32[]:3,40008,-1 i32[]:7,70000,-40000 i16[6] u16[6] f32[3]
; EXPECT: 2=3,7,32767,32767,-1,-32768
; EXPECT: 3=3,7,40008,65535,65535,65535
; EXPECT: 4=0.1875,-0.5,-0.0625

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %cvt_pk_i16.out,
    ptr addrspace(1) %cvt_pk_u16.out,
    ptr addrspace(1) %cvt_off_f32_i4.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %y.in, i32 %id
  %y = load i32, ptr addrspace(1) %y.at

  %cvt_pk_i16 = call <2 x i16> @llvm.amdgcn.cvt.pk.i16(i32 %x, i32 %y)
  %cvt_pk_i16.at = getelementptr <2 x i16>, ptr addrspace(1) %cvt_pk_i16.out, i32 %id
  store <2 x i16> %cvt_pk_i16, ptr addrspace(1) %cvt_pk_i16.at

  %cvt_pk_u16 = call <2 x i16> @llvm.amdgcn.cvt.pk.u16(i32 %x, i32 %y)
  %cvt_pk_u16.at = getelementptr <2 x i16>, ptr addrspace(1) %cvt_pk_u16.out, i32 %id
  store <2 x i16> %cvt_pk_u16, ptr addrspace(1) %cvt_pk_u16.at

  %cvt_off_f32_i4 = call float @llvm.amdgcn.cvt.off.f32.i4(i32 %x)
  %cvt_off_f32_i4.at = getelementptr float, ptr addrspace(1) %cvt_off_f32_i4.out, i32 %id
  store float %cvt_off_f32_i4, ptr addrspace(1) %cvt_off_f32_i4.at
  ret void
}
