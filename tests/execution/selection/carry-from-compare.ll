; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; x + y < y  =>  carry(x + y)
; CHECK-LABEL: {{^}}dword:
; CHECK: v_add_co_u32
; CHECK-NOT: v_cmp
; CHECK: s_endpgm
; LAUNCH: --kernel dword --global 8 u32[8] u32[]:0,4294967295,4294967295,0,5,4294967289,4294967295,0 u32[]:0,1,0,0,4294967295,2,1,4294967295
; EXPECT: 0=0,1,4294967295,0,5,4294967291,1,4294967295
define amdgpu_kernel void @dword(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i32, ptr addrspace(1) %xs, i32 %id
  %x = load i32, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i32, ptr addrspace(1) %ys, i32 %id
  %y = load i32, ptr addrspace(1) %y.slot
  %sum = add i32 %x, %y
  %wraps = icmp ult i32 %sum, %y
  %carry = zext i1 %wraps to i32
  %r = xor i32 %sum, %carry
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; x <= x + y  =>  !carry(x + y)
; CHECK-LABEL: {{^}}no_carry:
; CHECK: v_addc_co_u32
; CHECK-NOT: v_cmp
; CHECK: s_endpgm
; LAUNCH: --kernel no_carry --global 8 u64[8] u64[]:0,18446744073709551615,18446744073709551615,9223372036854775808,5,18446744073709551609,4294967295,18446744069414584320 u64[]:0,1,0,9223372036854775808,18446744073709551615,12884901890,18446744069414584321,18446744073709551615
; EXPECT: 0=1,0,18446744073709551614,0,4,12884901883,0,18446744069414584319
define amdgpu_kernel void @no_carry(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i64, ptr addrspace(1) %xs, i32 %id
  %x = load i64, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i64, ptr addrspace(1) %ys, i32 %id
  %y = load i64, ptr addrspace(1) %y.slot
  %sum = add i64 %x, %y
  %wraps = icmp ule i64 %x, %sum
  %carry = zext i1 %wraps to i64
  %r = xor i64 %sum, %carry
  %slot = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %slot
  ret void
}

; x - y > x  =>  borrow(x - y)
; CHECK-LABEL: {{^}}borrow:
; CHECK: v_subb_co_u32
; CHECK-NOT: v_cmp
; CHECK: s_endpgm
; LAUNCH: --kernel borrow --global 8 u64[8] u64[]:0,18446744073709551615,18446744073709551615,9223372036854775808,5,18446744073709551609,4294967295,18446744069414584320 u64[]:0,1,0,9223372036854775808,18446744073709551615,12884901890,18446744069414584321,18446744073709551615
; EXPECT: 0=0,18446744073709551614,18446744073709551615,0,7,18446744060824649719,8589934591,18446744069414584320
define amdgpu_kernel void @borrow(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i64, ptr addrspace(1) %xs, i32 %id
  %x = load i64, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i64, ptr addrspace(1) %ys, i32 %id
  %y = load i64, ptr addrspace(1) %y.slot
  %sum = sub i64 %x, %y
  %wraps = icmp ugt i64 %sum, %x
  %carry = zext i1 %wraps to i64
  %r = xor i64 %sum, %carry
  %slot = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %slot
  ret void
}

; The unsigned multiply-add gives the carry itself.
; CHECK-LABEL: {{^}}product:
; CHECK: v_mad_u64_u32
; CHECK-NOT: v_cmp
; CHECK: s_endpgm
; LAUNCH: --kernel product --global 8 u64[8] u64[]:0,18446744073709551615,18446744073709551615,9223372036854775808,5,18446744073709551609,4294967295,18446744069414584320 u64[]:0,1,0,9223372036854775808,18446744073709551615,12884901890,18446744069414584321,18446744073709551615
; EXPECT: 0=0,18446744073709551615,18446744073709551615,9223372036854775808,18446744065119617030,18446744073709551615,8589934590,18446744060824649728
define amdgpu_kernel void @product(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i64, ptr addrspace(1) %xs, i32 %id
  %x = load i64, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i64, ptr addrspace(1) %ys, i32 %id
  %y = load i64, ptr addrspace(1) %y.slot
  %low = trunc i64 %y to i32
  %shifted = lshr i64 %y, 32
  %high = trunc i64 %shifted to i32
  %a = zext i32 %low to i64
  %b = zext i32 %high to i64
  %product = mul i64 %a, %b
  %sum = add i64 %product, %x
  %wraps = icmp ult i64 %sum, %x
  %carry = zext i1 %wraps to i64
  %r = xor i64 %sum, %carry
  %slot = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %slot
  ret void
}

; The signed one does not.
; CHECK-LABEL: {{^}}signed_product:
; CHECK: v_addc_co_u32
; CHECK-NOT: v_cmp
; CHECK: s_endpgm
; LAUNCH: --kernel signed_product --global 8 u64[8] u64[]:0,18446744073709551615,18446744073709551615,9223372036854775808,5,18446744073709551609,4294967295,18446744069414584320 u64[]:0,1,0,9223372036854775808,18446744073709551615,12884901890,18446744069414584321,18446744073709551615
; EXPECT: 0=0,18446744073709551615,18446744073709551615,9223372036854775808,6,18446744073709551615,4294967295,18446744069414584321
define amdgpu_kernel void @signed_product(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i64, ptr addrspace(1) %xs, i32 %id
  %x = load i64, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i64, ptr addrspace(1) %ys, i32 %id
  %y = load i64, ptr addrspace(1) %y.slot
  %low = trunc i64 %y to i32
  %shifted = lshr i64 %y, 32
  %high = trunc i64 %shifted to i32
  %a = sext i32 %low to i64
  %b = sext i32 %high to i64
  %product = mul i64 %a, %b
  %sum = add i64 %product, %x
  %wraps = icmp ult i64 %sum, %x
  %carry = zext i1 %wraps to i64
  %r = xor i64 %sum, %carry
  %slot = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %slot
  ret void
}
