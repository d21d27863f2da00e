; Products with 16 bits of fraction, which wrap or saturate.
;
; LAUNCH: --global 3 i32[9] i32[]:0x18000,0x7fff0000,-98304 i32[]:0x20000,0x20000,0x20000
; EXPECT: 0=0x30000,0x30000,0x30000,0xfffe0000,0x7fffffff,0xfffe0000,-196608,-196608,-1

define amdgpu_kernel void @fixed(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %xs, i32 %id
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %ys, i32 %id
  %y = load i32, ptr addrspace(1) %y.at
  %smul_fix = call i32 @llvm.smul.fix.i32(i32 %x, i32 %y, i32 16)
  %smul_fix.at = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %smul_fix, ptr addrspace(1) %smul_fix.at
  %smul_fix_sat = call i32 @llvm.smul.fix.sat.i32(i32 %x, i32 %y, i32 16)
  %smul_fix_sat.at = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %smul_fix_sat, ptr addrspace(1) %smul_fix_sat.at
  %umul_fix_sat = call i32 @llvm.umul.fix.sat.i32(i32 %x, i32 %y, i32 16)
  %umul_fix_sat.at = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %id, i32 2
  store i32 %umul_fix_sat, ptr addrspace(1) %umul_fix_sat.at
  ret void
}
