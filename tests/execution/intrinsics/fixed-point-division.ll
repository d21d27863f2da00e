; Quotients with 8 bits of fraction, which round down. The last two overflow when they are signed.
; LAUNCH: --check --global 4 i16[]:384,-257,32767,-32768 i16[]:512,768,1,-1 i16[4] u16[4] i32[4]
; EXPECT: 2=192,-86,32767,32767
; EXPECT: 3=192,21759,65535,128
; EXPECT: 4=192,-86,8388352,8388608

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %signed.out,
    ptr addrspace(1) %unsigned.out,
    ptr addrspace(1) %wide.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i16, ptr addrspace(1) %x.in, i32 %id
  %x = load i16, ptr addrspace(1) %x.at
  %y.at = getelementptr i16, ptr addrspace(1) %y.in, i32 %id
  %y = load i16, ptr addrspace(1) %y.at

  %signed = call i16 @llvm.sdiv.fix.sat(i16 %x, i16 %y, i32 8)
  %unsigned = call i16 @llvm.udiv.fix.sat(i16 %x, i16 %y, i32 8)
  %x.wide = sext i16 %x to i32
  %y.wide = sext i16 %y to i32
  %wide = call i32 @llvm.sdiv.fix(i32 %x.wide, i32 %y.wide, i32 8)

  %signed.at = getelementptr i16, ptr addrspace(1) %signed.out, i32 %id
  store i16 %signed, ptr addrspace(1) %signed.at
  %unsigned.at = getelementptr i16, ptr addrspace(1) %unsigned.out, i32 %id
  store i16 %unsigned, ptr addrspace(1) %unsigned.at
  %wide.at = getelementptr i32, ptr addrspace(1) %wide.out, i32 %id
  store i32 %wide, ptr addrspace(1) %wide.at
  ret void
}
