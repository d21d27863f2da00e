; Each kind of multiplier: one that fits, one that needs a further bit, an even divisor, a power of two, a huge one.
;
; LAUNCH: --kernel i32 --global 6 --check i32[48] i32[]:-1,0x80000000,0x7fffffff,-7,13,0 i32[6]
; EXPECT: 0=0x55555555,3,306783378,0,-1,0,-1,1
; LAUNCH: --kernel i64 --global 6 --check i64[48] i64[]:-1,0x8000000000000000,0x7fffffffffffffff,-7,13,0 i64[6]

define amdgpu_kernel void @i32(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %xs, i32 %id
  %x = load i32, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %ys, i32 %id
  %y = load i32, ptr addrspace(1) %y.at
  %fits = udiv i32 %x, 3
  %fits.at = getelementptr [8 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %fits, ptr addrspace(1) %fits.at
  %long = urem i32 %x, 7
  %long.at = getelementptr [8 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %long, ptr addrspace(1) %long.at
  %even = udiv i32 %x, 14
  %even.at = getelementptr [8 x i32], ptr addrspace(1) %out, i32 %id, i32 2
  store i32 %even, ptr addrspace(1) %even.at
  %signed = sdiv i32 %x, 7
  %signed.at = getelementptr [8 x i32], ptr addrspace(1) %out, i32 %id, i32 3
  store i32 %signed, ptr addrspace(1) %signed.at
  %negative = srem i32 %x, -6
  %negative.at = getelementptr [8 x i32], ptr addrspace(1) %out, i32 %id, i32 4
  store i32 %negative, ptr addrspace(1) %negative.at
  %power = sdiv i32 %x, -16
  %power.at = getelementptr [8 x i32], ptr addrspace(1) %out, i32 %id, i32 5
  store i32 %power, ptr addrspace(1) %power.at
  %rest = srem i32 %x, 2
  %rest.at = getelementptr [8 x i32], ptr addrspace(1) %out, i32 %id, i32 6
  store i32 %rest, ptr addrspace(1) %rest.at
  %huge = udiv i32 %x, -5
  %huge.at = getelementptr [8 x i32], ptr addrspace(1) %out, i32 %id, i32 7
  store i32 %huge, ptr addrspace(1) %huge.at
  ret void
}

define amdgpu_kernel void @i64(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i64, ptr addrspace(1) %xs, i32 %id
  %x = load i64, ptr addrspace(1) %x.at
  %y.at = getelementptr i64, ptr addrspace(1) %ys, i32 %id
  %y = load i64, ptr addrspace(1) %y.at
  %fits = udiv i64 %x, 3
  %fits.at = getelementptr [8 x i64], ptr addrspace(1) %out, i32 %id, i32 0
  store i64 %fits, ptr addrspace(1) %fits.at
  %long = urem i64 %x, 7
  %long.at = getelementptr [8 x i64], ptr addrspace(1) %out, i32 %id, i32 1
  store i64 %long, ptr addrspace(1) %long.at
  %even = udiv i64 %x, 14
  %even.at = getelementptr [8 x i64], ptr addrspace(1) %out, i32 %id, i32 2
  store i64 %even, ptr addrspace(1) %even.at
  %signed = sdiv i64 %x, 7
  %signed.at = getelementptr [8 x i64], ptr addrspace(1) %out, i32 %id, i32 3
  store i64 %signed, ptr addrspace(1) %signed.at
  %negative = srem i64 %x, -6
  %negative.at = getelementptr [8 x i64], ptr addrspace(1) %out, i32 %id, i32 4
  store i64 %negative, ptr addrspace(1) %negative.at
  %power = sdiv i64 %x, -16
  %power.at = getelementptr [8 x i64], ptr addrspace(1) %out, i32 %id, i32 5
  store i64 %power, ptr addrspace(1) %power.at
  %rest = srem i64 %x, 2
  %rest.at = getelementptr [8 x i64], ptr addrspace(1) %out, i32 %id, i32 6
  store i64 %rest, ptr addrspace(1) %rest.at
  %huge = udiv i64 %x, -5
  %huge.at = getelementptr [8 x i64], ptr addrspace(1) %out, i32 %id, i32 7
  store i64 %huge, ptr addrspace(1) %huge.at
  ret void
}
