; The quotient of two sign-extended values may need one more bit than they have.
; LAUNCH: i32[3] i8:-128 i16:-32768 i32:0x800000 i8:-1
; EXPECT: 0=128,32768,8388608

define amdgpu_kernel void @divide(ptr addrspace(1) %out, i8 %byte, i16 %short, i32 %word, i8 %divisor) {
  %d = sext i8 %divisor to i32
  %n8 = sext i8 %byte to i32
  %q8 = sdiv i32 %n8, %d
  store i32 %q8, ptr addrspace(1) %out
  %n16 = sext i16 %short to i32
  %q16 = sdiv i32 %n16, %d
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %q16, ptr addrspace(1) %second
  %low = trunc i32 %word to i24
  %n24 = sext i24 %low to i32
  %q24 = sdiv i32 %n24, %d
  %third = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %q24, ptr addrspace(1) %third
  ret void
}
