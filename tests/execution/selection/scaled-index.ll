; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s
; CHECK-DAG: v_add_lshl_u32 {{.*}}, 2
; CHECK-DAG: v_lshrrev_b32_e32 [[PLACED:v[0-9]+]], 20,
; CHECK-DAG: v_and_b32_e32 {{v[0-9]+}}, 0xc0, [[PLACED]]
; CHECK-DAG: v_and_b32_e32 {{v[0-9]+}}, 0xfc,

; LAUNCH: --global 3 b32[9] b32:0xdeadbeef
; EXPECT: 0=0x6d8840,0xc0,0x20,0xe3d83788,0x0,0x84,0x4c3db4d8,0x0,0xa8

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %seed) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %spread = mul i32 %id, 506952113
  %x = xor i32 %spread, %seed
  %y = mul i32 %x, %x

  %x4 = shl i32 %x, 2
  %y4 = shl i32 %y, 2
  %sum = add i32 %x4, %y4

  %high = lshr i32 %x, 22
  %high_bits = and i32 %high, 48
  %lowered = shl i32 %high_bits, 2

  %low = lshr i32 %y, 2
  %low_bits = and i32 %low, 63
  %in_place = shl i32 %low_bits, 2

  %r0 = insertelement <3 x i32> poison, i32 %sum, i32 0
  %r1 = insertelement <3 x i32> %r0, i32 %lowered, i32 1
  %r2 = insertelement <3 x i32> %r1, i32 %in_place, i32 2
  %own = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %id
  store <3 x i32> %r2, ptr addrspace(1) %own, align 4
  ret void
}
