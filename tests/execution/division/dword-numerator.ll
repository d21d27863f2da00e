; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; A numerator that fits a dword needs only a 32-bit division, which converts one number to a float.

; CHECK-LABEL: {{^}}index_remainder:
; CHECK: v_cvt_f32_u32
; CHECK-NOT: v_cvt_f32_u32
; CHECK: s_endpgm
; LAUNCH: --kernel index_remainder --global 10 i64[10] i64[]:4294967295,4294967295,4294967295,2147483648,2147483648,2147483648,100,100,4294967289,0 i64[]:1,4294967295,4294967296,-1,2147483648,-9223372036854775808,-7,4294967303,2,-3
; EXPECT: 0=0,0,4294967295,0,0,2147483648,2,100,1,0
define amdgpu_kernel void @index_remainder(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i64, ptr addrspace(1) %xs, i32 %id
  %x = load i64, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i64, ptr addrspace(1) %ys, i32 %id
  %y = load i64, ptr addrspace(1) %y.slot
  %low = trunc i64 %x to i32
  %n = zext i32 %low to i64
  %r = srem i64 %n, %y
  %slot = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: {{^}}index_quotient:
; CHECK: v_cvt_f32_u32
; CHECK-NOT: v_cvt_f32_u32
; CHECK: s_endpgm
; LAUNCH: --kernel index_quotient --global 10 i64[10] i64[]:4294967295,4294967295,4294967295,2147483648,2147483648,2147483648,100,100,4294967289,0 i64[]:1,4294967295,4294967296,-1,2147483648,-9223372036854775808,-7,4294967303,2,-3
; EXPECT: 0=4294967295,1,0,0,1,0,0,0,2147483644,0
define amdgpu_kernel void @index_quotient(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i64, ptr addrspace(1) %xs, i32 %id
  %x = load i64, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i64, ptr addrspace(1) %ys, i32 %id
  %y = load i64, ptr addrspace(1) %y.slot
  %low = trunc i64 %x to i32
  %n = zext i32 %low to i64
  %r = udiv i64 %n, %y
  %slot = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: {{^}}signed_quotient:
; CHECK: v_cvt_f32_u32
; CHECK-NOT: v_cvt_f32_u32
; CHECK: s_endpgm
; LAUNCH: --kernel signed_quotient --global 10 i64[10] i64[]:4294967295,4294967295,4294967295,2147483648,2147483648,2147483648,100,100,4294967289,0 i64[]:1,4294967295,4294967296,-1,2147483648,-9223372036854775808,-7,4294967303,2,-3
; EXPECT: 0=-1,0,0,2147483648,-1,0,-14,0,-3,0
define amdgpu_kernel void @signed_quotient(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i64, ptr addrspace(1) %xs, i32 %id
  %x = load i64, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i64, ptr addrspace(1) %ys, i32 %id
  %y = load i64, ptr addrspace(1) %y.slot
  %low = trunc i64 %x to i32
  %n = sext i32 %low to i64
  %r = sdiv i64 %n, %y
  %slot = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: {{^}}signed_remainder:
; CHECK: v_cvt_f32_u32
; CHECK-NOT: v_cvt_f32_u32
; CHECK: s_endpgm
; LAUNCH: --kernel signed_remainder --global 10 i64[10] i64[]:4294967295,4294967295,4294967295,2147483648,2147483648,2147483648,100,100,4294967289,0 i64[]:1,4294967295,4294967296,-1,2147483648,-9223372036854775808,-7,4294967303,2,-3
; EXPECT: 0=0,-1,-1,0,0,-2147483648,2,100,-1,0
define amdgpu_kernel void @signed_remainder(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i64, ptr addrspace(1) %xs, i32 %id
  %x = load i64, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i64, ptr addrspace(1) %ys, i32 %id
  %y = load i64, ptr addrspace(1) %y.slot
  %low = trunc i64 %x to i32
  %n = sext i32 %low to i64
  %r = srem i64 %n, %y
  %slot = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %slot
  ret void
}
