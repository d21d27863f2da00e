; The sums of absolute differences add to z; `msad` skips the bytes of y that are 0. `lerp` averages bytes, and rounds
; up where that byte of z is odd.
; LAUNCH: --check --global 2 b32[]:0x1020304,0xff00ff10 b32[]:0x4030201,0xff0020 b32[]:0x100,0x1000001 b32[2] b32[2] b32[2] b32[2] b32[2]
; EXPECT: 3=0x108,0x100030e
; EXPECT: 4=0x80100,0x40d0001
; EXPECT: 5=0x504,0x101fcf2
; EXPECT: 6=0x108,0x1000110
; EXPECT: 7=0x2020302,0x807f7f18

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %z.in,
    ptr addrspace(1) %sad_u8.out,
    ptr addrspace(1) %sad_hi_u8.out,
    ptr addrspace(1) %sad_u16.out,
    ptr addrspace(1) %msad_u8.out,
    ptr addrspace(1) %lerp.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %y.in, i32 %id
  %y = load i32, ptr addrspace(1) %y.at
  %z.at = getelementptr i32, ptr addrspace(1) %z.in, i32 %id
  %z = load i32, ptr addrspace(1) %z.at

  %sad_u8 = call i32 @llvm.amdgcn.sad.u8(i32 %x, i32 %y, i32 %z)
  %sad_u8.at = getelementptr i32, ptr addrspace(1) %sad_u8.out, i32 %id
  store i32 %sad_u8, ptr addrspace(1) %sad_u8.at

  %sad_hi_u8 = call i32 @llvm.amdgcn.sad.hi.u8(i32 %x, i32 %y, i32 %z)
  %sad_hi_u8.at = getelementptr i32, ptr addrspace(1) %sad_hi_u8.out, i32 %id
  store i32 %sad_hi_u8, ptr addrspace(1) %sad_hi_u8.at

  %sad_u16 = call i32 @llvm.amdgcn.sad.u16(i32 %x, i32 %y, i32 %z)
  %sad_u16.at = getelementptr i32, ptr addrspace(1) %sad_u16.out, i32 %id
  store i32 %sad_u16, ptr addrspace(1) %sad_u16.at

  %msad_u8 = call i32 @llvm.amdgcn.msad.u8(i32 %x, i32 %y, i32 %z)
  %msad_u8.at = getelementptr i32, ptr addrspace(1) %msad_u8.out, i32 %id
  store i32 %msad_u8, ptr addrspace(1) %msad_u8.at

  %lerp = call i32 @llvm.amdgcn.lerp(i32 %x, i32 %y, i32 %z)
  %lerp.at = getelementptr i32, ptr addrspace(1) %lerp.out, i32 %id
  store i32 %lerp, ptr addrspace(1) %lerp.at
  ret void
}
