; Each compares y with the dwords at the first four bytes of x, and adds the four sums to 1, 2, 3 and 4. The masked
; forms skip the bytes of y that are 0.
; CPUS: hawaii fiji gfx900
; LAUNCH: --check --global 2 b64[]:0x807060504030201,0xff00ff0010203040 b32[]:0x4030201,0x100020 b64[2] b64[2] i32[8]
; EXPECT: 2=0x10000b00060001,0x103012200320071
; EXPECT: 3=0x10000b00060001,0x103001300120031
; EXPECT: 4=1,6,11,16,49,18,19,259

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %qsad.out,
    ptr addrspace(1) %mqsad.out,
    ptr addrspace(1) %wide.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i64, ptr addrspace(1) %x.in, i32 %id
  %x = load i64, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %y.in, i32 %id
  %y = load i32, ptr addrspace(1) %y.at

  %qsad = call i64 @llvm.amdgcn.qsad.pk.u16.u8(i64 %x, i32 %y, i64 1125912791875585)
  %qsad.at = getelementptr i64, ptr addrspace(1) %qsad.out, i32 %id
  store i64 %qsad, ptr addrspace(1) %qsad.at

  %mqsad = call i64 @llvm.amdgcn.mqsad.pk.u16.u8(i64 %x, i32 %y, i64 1125912791875585)
  %mqsad.at = getelementptr i64, ptr addrspace(1) %mqsad.out, i32 %id
  store i64 %mqsad, ptr addrspace(1) %mqsad.at

  %wide = call <4 x i32> @llvm.amdgcn.mqsad.u32.u8(i64 %x, i32 %y, <4 x i32> <i32 1, i32 2, i32 3, i32 4>)
  %wide.at = getelementptr <4 x i32>, ptr addrspace(1) %wide.out, i32 %id
  store <4 x i32> %wide, ptr addrspace(1) %wide.at
  ret void
}
