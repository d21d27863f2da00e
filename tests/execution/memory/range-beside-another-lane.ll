; The load breaks its range, so one element is poison. The other element shares its dword, and must not suffer.
; LAUNCH: u16[1] u32[]:0x12345678 i16:7
; EXPECT: 0=7
define internal i16 @second(<2 x i16> %pair) noinline {
  %element = extractelement <2 x i16> %pair, i32 1
  ret i16 %element
}
define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i16 %good) {
  %wide = load i32, ptr addrspace(1) %in, !range !{i32 0, i32 256}
  %bad = trunc i32 %wide to i16
  %one = insertelement <2 x i16> poison, i16 %bad, i32 0
  %both = insertelement <2 x i16> %one, i16 %good, i32 1
  %back = call i16 @second(<2 x i16> %both)
  store i16 %back, ptr addrspace(1) %out
  ret void
}
