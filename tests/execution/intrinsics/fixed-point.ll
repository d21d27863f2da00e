; Products with 8 bits of fraction. Each is exact, so the direction of rounding does not matter.
; LAUNCH: --check --global 3 i32[]:384,-384,1073741824 i32[]:512,512,768 i32[3] u32[3] i32[3] u32[3]
; EXPECT: 2=768,-768,0xc0000000
; EXPECT: 3=768,4294966528,3221225472
; EXPECT: 4=768,-768,2147483647
; EXPECT: 5=768,4294967295,3221225472

define amdgpu_kernel void @k(
    ptr addrspace(1) %x.in,
    ptr addrspace(1) %y.in,
    ptr addrspace(1) %smul_fix.out,
    ptr addrspace(1) %umul_fix.out,
    ptr addrspace(1) %smul_fix_sat.out,
    ptr addrspace(1) %umul_fix_sat.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %x.in, i32 %id
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %y.in, i32 %id
  %y = load i32, ptr addrspace(1) %y.at

  %smul_fix = call i32 @llvm.smul.fix(i32 %x, i32 %y, i32 8)
  %smul_fix.at = getelementptr i32, ptr addrspace(1) %smul_fix.out, i32 %id
  store i32 %smul_fix, ptr addrspace(1) %smul_fix.at

  %umul_fix = call i32 @llvm.umul.fix(i32 %x, i32 %y, i32 8)
  %umul_fix.at = getelementptr i32, ptr addrspace(1) %umul_fix.out, i32 %id
  store i32 %umul_fix, ptr addrspace(1) %umul_fix.at

  %smul_fix_sat = call i32 @llvm.smul.fix.sat(i32 %x, i32 %y, i32 8)
  %smul_fix_sat.at = getelementptr i32, ptr addrspace(1) %smul_fix_sat.out, i32 %id
  store i32 %smul_fix_sat, ptr addrspace(1) %smul_fix_sat.at

  %umul_fix_sat = call i32 @llvm.umul.fix.sat(i32 %x, i32 %y, i32 8)
  %umul_fix_sat.at = getelementptr i32, ptr addrspace(1) %umul_fix_sat.out, i32 %id
  store i32 %umul_fix_sat, ptr addrspace(1) %umul_fix_sat.at
  ret void
}
