; LAUNCH: b32[4] i32:70000 i32:-5 f32:1
; EXPECT: 0=0xfffb7fff,0xffffffff,0x7fff7fff,0x00010170

define amdgpu_kernel void @pack(ptr addrspace(1) %out, i32 %x, i32 %y, float %one) {
  %signed = call <2 x i16> @llvm.amdgcn.cvt.pk.i16(i32 %x, i32 %y)
  %unsigned = call <2 x i16> @llvm.amdgcn.cvt.pk.u16(i32 %x, i32 %y)
  %normal = call <2 x i16> @llvm.amdgcn.cvt.pknorm.i16(float %one, float 2.0)
  %byte = call i32 @llvm.amdgcn.cvt.pk.u8.f32(float %one, i32 1, i32 %x)
  %r0 = insertvalue {<2 x i16>, <2 x i16>, <2 x i16>, i32} poison, <2 x i16> %signed, 0
  %r1 = insertvalue {<2 x i16>, <2 x i16>, <2 x i16>, i32} %r0, <2 x i16> %unsigned, 1
  %r2 = insertvalue {<2 x i16>, <2 x i16>, <2 x i16>, i32} %r1, <2 x i16> %normal, 2
  %r3 = insertvalue {<2 x i16>, <2 x i16>, <2 x i16>, i32} %r2, i32 %byte, 3
  store {<2 x i16>, <2 x i16>, <2 x i16>, i32} %r3, ptr addrspace(1) %out
  ret void
}
