; Two floats become two halves, rounded toward zero, or two normalised shorts. `cvt.pk.u8` replaces one byte of a dword.
; LAUNCH: --check --global 3 f32[]:1,2051,-1 f32[]:0.25,1000000,0 f16[6] i16[6] u16[6] b32[3]
; EXPECT: 2=1,0.25,2050,65504,-1,0
; EXPECT: 3=32767,8192,32767,32767,-32767,0
; EXPECT: 4=65535,16384,65535,65535,0,0
; EXPECT: 5=0x11220144,0x1122ff44,0x11220044

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %cvt_pkrtz.out,
    ptr addrspace(1) %cvt_pknorm_i16.out,
    ptr addrspace(1) %cvt_pknorm_u16.out,
    ptr addrspace(1) %cvt_pk_u8_f32.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %x.in, i32 %id
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %y.in, i32 %id
  %y = load float, ptr addrspace(1) %y.at

  %cvt_pkrtz = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %x, float %y)
  %cvt_pkrtz.at = getelementptr <2 x half>, ptr addrspace(1) %cvt_pkrtz.out, i32 %id
  store <2 x half> %cvt_pkrtz, ptr addrspace(1) %cvt_pkrtz.at

  %cvt_pknorm_i16 = call <2 x i16> @llvm.amdgcn.cvt.pknorm.i16(float %x, float %y)
  %cvt_pknorm_i16.at = getelementptr <2 x i16>, ptr addrspace(1) %cvt_pknorm_i16.out, i32 %id
  store <2 x i16> %cvt_pknorm_i16, ptr addrspace(1) %cvt_pknorm_i16.at

  %cvt_pknorm_u16 = call <2 x i16> @llvm.amdgcn.cvt.pknorm.u16(float %x, float %y)
  %cvt_pknorm_u16.at = getelementptr <2 x i16>, ptr addrspace(1) %cvt_pknorm_u16.out, i32 %id
  store <2 x i16> %cvt_pknorm_u16, ptr addrspace(1) %cvt_pknorm_u16.at

  %cvt_pk_u8_f32 = call i32 @llvm.amdgcn.cvt.pk.u8.f32(float %x, i32 1, i32 287454020)
  %cvt_pk_u8_f32.at = getelementptr i32, ptr addrspace(1) %cvt_pk_u8_f32.out, i32 %id
  store i32 %cvt_pk_u8_f32, ptr addrspace(1) %cvt_pk_u8_f32.at
  ret void
}
