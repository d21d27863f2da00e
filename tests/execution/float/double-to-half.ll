; 1 + 2^-11 + 2^-30 is just above a tie, which rounding to float first would make a tie. Then come a true tie, the
; same two cases among the denormals, the edge of overflow, and the values that are not finite.
; LAUNCH: --global 9 f16[10] f64[]:0x3ff0020000400000,0x3ff0020000000000,0x3e60000000000001,0xbe60000000000000,65519.99999,65520,1e300,-inf,nan
; EXPECT: 0=0x3c01,0x3c00,0x0001,-0,65504,inf,inf,-inf,nan,0x3c01

define amdgpu_kernel void @truncate(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr double, ptr addrspace(1) %in, i32 %id
  %to = getelementptr half, ptr addrspace(1) %out, i32 %id
  %double = load double, ptr addrspace(1) %from
  %half = fptrunc double %double to half
  store half %half, ptr addrspace(1) %to
  %folded = fptrunc double 0x3FF0020000400000 to half
  %last = getelementptr half, ptr addrspace(1) %out, i32 9
  store half %folded, ptr addrspace(1) %last
  ret void
}
