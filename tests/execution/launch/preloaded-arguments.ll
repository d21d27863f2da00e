; Leading `inreg` arguments arrive in SGPRs where the processor can do that. Small ones share a register.
; LAUNCH: --check i32[4] i8:-3 i16:500 i64:4294967303 i32:9
; EXPECT: 0=-3,500,1,9

define amdgpu_kernel void @k(ptr addrspace(1) inreg %out, i8 inreg %byte, i16 inreg %short, i64 inreg %long, i32 %loaded) {
  %a = sext i8 %byte to i32
  %b = sext i16 %short to i32
  %shifted = lshr i64 %long, 32
  %c = trunc i64 %shifted to i32
  %v0 = insertelement <4 x i32> poison, i32 %a, i32 0
  %v1 = insertelement <4 x i32> %v0, i32 %b, i32 1
  %v2 = insertelement <4 x i32> %v1, i32 %c, i32 2
  %v3 = insertelement <4 x i32> %v2, i32 %loaded, i32 3
  store <4 x i32> %v3, ptr addrspace(1) %out
  ret void
}
