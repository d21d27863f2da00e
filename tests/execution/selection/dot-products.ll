; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -verify-machineinstrs < %s | FileCheck %s --check-prefixes=CHECK,GCN
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs < %s | FileCheck %s --check-prefixes=CHECK,RDNA

; A chain of sums, in any order.
; CHECK-LABEL: {{^}}signed_bytes:
; GCN: v_dot4_i32_i8
; RDNA: v_dot4_i32_iu8 {{.*}} neg_lo:[1,1,0]
; LAUNCH: --kernel signed_bytes --global 4 u32[4] u32[]:0x80808080,0xffffffff,0x1fe7f80,0x12345678 u32[]:0x80808080,0xffffffff,0x7f8003fd,0x9abcdef0
; EXPECT: 0=65536,5,1150,4294957083
define amdgpu_kernel void @signed_bytes(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i32, ptr addrspace(1) %xs, i32 %id
  %x = load i32, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i32, ptr addrspace(1) %ys, i32 %id
  %y = load i32, ptr addrspace(1) %y.slot
  %xv = bitcast i32 %x to <4 x i8>
  %yv = bitcast i32 %y to <4 x i8>
  %a = sext <4 x i8> %xv to <4 x i32>
  %b = sext <4 x i8> %yv to <4 x i32>
  %products = mul <4 x i32> %a, %b
  %term0 = extractelement <4 x i32> %products, i32 2
  %sum0 = add i32 %id, %term0
  %term1 = extractelement <4 x i32> %products, i32 0
  %sum1 = add i32 %sum0, %term1
  %term2 = extractelement <4 x i32> %products, i32 3
  %sum2 = add i32 %sum1, %term2
  %term3 = extractelement <4 x i32> %products, i32 1
  %r = add i32 %sum2, %term3
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; A reduction.
; CHECK-LABEL: {{^}}unsigned_bytes:
; CHECK: v_dot4_u32_u8
; LAUNCH: --kernel unsigned_bytes --global 4 u32[4] u32[]:0x80808080,0xffffffff,0x1fe7f80,0x12345678 u32[]:0x80808080,0xffffffff,0x7f8003fd,0x9abcdef0
; EXPECT: 0=65536,260101,65406,60443
define amdgpu_kernel void @unsigned_bytes(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i32, ptr addrspace(1) %xs, i32 %id
  %x = load i32, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i32, ptr addrspace(1) %ys, i32 %id
  %y = load i32, ptr addrspace(1) %y.slot
  %xv = bitcast i32 %x to <4 x i8>
  %yv = bitcast i32 %y to <4 x i8>
  %a = zext <4 x i8> %xv to <4 x i32>
  %b = zext <4 x i8> %yv to <4 x i32>
  %products = mul <4 x i32> %a, %b
  %sum = call i32 @llvm.vector.reduce.add(<4 x i32> %products)
  %r = add i32 %sum, %id
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; Only RDNA 3 and later take a sign for each factor.
; CHECK-LABEL: {{^}}mixed_signs:
; GCN-NOT: v_dot
; RDNA: v_dot4_i32_iu8
; LAUNCH: --kernel mixed_signs --global 4 u32[4] u32[]:0x80808080,0xffffffff,0x1fe7f80,0x12345678 u32[]:0x80808080,0xffffffff,0x7f8003fd,0x9abcdef0
; EXPECT: 0=4294901760,4294966277,4294934910,4294957083
define amdgpu_kernel void @mixed_signs(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i32, ptr addrspace(1) %xs, i32 %id
  %x = load i32, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i32, ptr addrspace(1) %ys, i32 %id
  %y = load i32, ptr addrspace(1) %y.slot
  %xv = bitcast i32 %x to <4 x i8>
  %yv = bitcast i32 %y to <4 x i8>
  %a = zext <4 x i8> %xv to <4 x i32>
  %b = sext <4 x i8> %yv to <4 x i32>
  %products = mul <4 x i32> %a, %b
  %sum = call i32 @llvm.vector.reduce.add(<4 x i32> %products)
  %r = add i32 %sum, %id
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; They have no dot product of 16-bit integers.
; CHECK-LABEL: {{^}}halves:
; GCN: v_dot2_i32_i16
; RDNA-NOT: v_dot
; LAUNCH: --kernel halves --global 4 u32[4] u32[]:0x80808080,0xffffffff,0x1fe7f80,0x12345678 u32[]:0x80808080,0xffffffff,0x7f8003fd,0x9abcdef0
; EXPECT: 0=2130739200,3,49971842,3986802355
define amdgpu_kernel void @halves(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i32, ptr addrspace(1) %xs, i32 %id
  %x = load i32, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i32, ptr addrspace(1) %ys, i32 %id
  %y = load i32, ptr addrspace(1) %y.slot
  %xv = bitcast i32 %x to <2 x i16>
  %yv = bitcast i32 %y to <2 x i16>
  %a = sext <2 x i16> %xv to <2 x i32>
  %b = sext <2 x i16> %yv to <2 x i32>
  %products = mul <2 x i32> %a, %b
  %sum = call i32 @llvm.vector.reduce.add(<2 x i32> %products)
  %r = add i32 %sum, %id
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

; One byte counts twice, and another not at all.
; CHECK-LABEL: {{^}}repeated_byte:
; CHECK-NOT: v_dot
; LAUNCH: --kernel repeated_byte --global 4 u32[4] u32[]:0x80808080,0xffffffff,0x1fe7f80,0x12345678 u32[]:0x80808080,0xffffffff,0x7f8003fd,0x9abcdef0
; EXPECT: 0=65536,260101,33275,69759
define amdgpu_kernel void @repeated_byte(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.slot = getelementptr i32, ptr addrspace(1) %xs, i32 %id
  %x = load i32, ptr addrspace(1) %x.slot
  %y.slot = getelementptr i32, ptr addrspace(1) %ys, i32 %id
  %y = load i32, ptr addrspace(1) %y.slot
  %xv = bitcast i32 %x to <4 x i8>
  %yv = bitcast i32 %y to <4 x i8>
  %a = zext <4 x i8> %xv to <4 x i32>
  %b = zext <4 x i8> %yv to <4 x i32>
  %products = mul <4 x i32> %a, %b
  %term0 = extractelement <4 x i32> %products, i32 0
  %sum0 = add i32 %id, %term0
  %term1 = extractelement <4 x i32> %products, i32 1
  %sum1 = add i32 %sum0, %term1
  %term2 = extractelement <4 x i32> %products, i32 1
  %sum2 = add i32 %sum1, %term2
  %term3 = extractelement <4 x i32> %products, i32 3
  %r = add i32 %sum2, %term3
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %slot
  ret void
}
