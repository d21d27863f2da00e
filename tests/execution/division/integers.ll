; Quotients next to a multiple, where an estimate tips over, with the reciprocal exact, low and high.
;
; LAUNCH: --kernel i32 --global 6 --check --approx nearest u32[24] u32[]:12582914,0xffffffff,0xffffffff,0x80000000,7,4194303 u32[]:3,0x11111111,1,3,0xfffffffe,4194303
; EXPECT: 0=4194304,2,4194304,2,15,0,0,-1
; LAUNCH: --kernel i32 --global 6 --check --approx low u32[24] u32[]:12582914,0xffffffff,0xffffffff,0x80000000,7,4194303 u32[]:3,0x11111111,1,3,0xfffffffe,4194303
; EXPECT: 0=4194304,2,4194304,2,15,0,0,-1
; LAUNCH: --kernel i32 --global 6 --check --approx high u32[24] u32[]:12582914,0xffffffff,0xffffffff,0x80000000,7,4194303 u32[]:3,0x11111111,1,3,0xfffffffe,4194303
; EXPECT: 0=4194304,2,4194304,2,15,0,0,-1
; LAUNCH: --kernel i64 --global 6 --check --approx nearest i64[24] i64[]:-1,-1,-2,0x8000000000000000,0x3fffffffffffff,5 i64[]:1,0xffffffff,-1,3,0x100000001,0x7000000000000000
; EXPECT: 0=-1,0,-1,0,0x100000001,0
; LAUNCH: --kernel i64 --global 6 --check --approx low i64[24] i64[]:-1,-1,-2,0x8000000000000000,0x3fffffffffffff,5 i64[]:1,0xffffffff,-1,3,0x100000001,0x7000000000000000
; EXPECT: 0=-1,0,-1,0,0x100000001,0
; LAUNCH: --kernel i64 --global 6 --check --approx high i64[24] i64[]:-1,-1,-2,0x8000000000000000,0x3fffffffffffff,5 i64[]:1,0xffffffff,-1,3,0x100000001,0x7000000000000000
; EXPECT: 0=-1,0,-1,0,0x100000001,0
; LAUNCH: --kernel i128 --global 3 --check i64[24] i64[]:-1,-1,5,0,0,0x1000000000 i64[]:3,0,0,1,-7,-1

define amdgpu_kernel void @i32(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %xs, i32 %id
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %ys, i32 %id
  %y = load i32, ptr addrspace(1) %y.at
  %udiv = udiv i32 %x, %y
  %udiv.at = getelementptr [4 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %udiv, ptr addrspace(1) %udiv.at
  %urem = urem i32 %x, %y
  %urem.at = getelementptr [4 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %urem, ptr addrspace(1) %urem.at
  %sdiv = sdiv i32 %x, %y
  %sdiv.at = getelementptr [4 x i32], ptr addrspace(1) %out, i32 %id, i32 2
  store i32 %sdiv, ptr addrspace(1) %sdiv.at
  %srem = srem i32 %x, %y
  %srem.at = getelementptr [4 x i32], ptr addrspace(1) %out, i32 %id, i32 3
  store i32 %srem, ptr addrspace(1) %srem.at
  ret void
}

define amdgpu_kernel void @i64(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i64, ptr addrspace(1) %xs, i32 %id
  %x = load i64, ptr addrspace(1) %x.at
  %y.at = getelementptr i64, ptr addrspace(1) %ys, i32 %id
  %y = load i64, ptr addrspace(1) %y.at
  %udiv = udiv i64 %x, %y
  %udiv.at = getelementptr [4 x i64], ptr addrspace(1) %out, i32 %id, i32 0
  store i64 %udiv, ptr addrspace(1) %udiv.at
  %urem = urem i64 %x, %y
  %urem.at = getelementptr [4 x i64], ptr addrspace(1) %out, i32 %id, i32 1
  store i64 %urem, ptr addrspace(1) %urem.at
  %sdiv = sdiv i64 %x, %y
  %sdiv.at = getelementptr [4 x i64], ptr addrspace(1) %out, i32 %id, i32 2
  store i64 %sdiv, ptr addrspace(1) %sdiv.at
  %srem = srem i64 %x, %y
  %srem.at = getelementptr [4 x i64], ptr addrspace(1) %out, i32 %id, i32 3
  store i64 %srem, ptr addrspace(1) %srem.at
  ret void
}

define amdgpu_kernel void @i128(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i128, ptr addrspace(1) %xs, i32 %id
  %x = load i128, ptr addrspace(1) %x.at
  %y.at = getelementptr i128, ptr addrspace(1) %ys, i32 %id
  %y = load i128, ptr addrspace(1) %y.at
  %udiv = udiv i128 %x, %y
  %udiv.at = getelementptr [4 x i128], ptr addrspace(1) %out, i32 %id, i32 0
  store i128 %udiv, ptr addrspace(1) %udiv.at
  %urem = urem i128 %x, %y
  %urem.at = getelementptr [4 x i128], ptr addrspace(1) %out, i32 %id, i32 1
  store i128 %urem, ptr addrspace(1) %urem.at
  %sdiv = sdiv i128 %x, %y
  %sdiv.at = getelementptr [4 x i128], ptr addrspace(1) %out, i32 %id, i32 2
  store i128 %sdiv, ptr addrspace(1) %sdiv.at
  %srem = srem i128 %x, %y
  %srem.at = getelementptr [4 x i128], ptr addrspace(1) %out, i32 %id, i32 3
  store i128 %srem, ptr addrspace(1) %srem.at
  ret void
}
