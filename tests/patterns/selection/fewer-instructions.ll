; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s --check-prefixes=CHECK,GFX9
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s --check-prefixes=CHECK,CDNA
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s --check-prefixes=CHECK,RDNA

; CHECK-LABEL: vote:
; CHECK: v_cmp_{{.*}} vcc
; CHECK-NEXT: s_cbranch_vcc
define amdgpu_kernel void @vote(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %is_five = icmp eq i32 %id, 5
  %lanes = call i64 @llvm.amdgcn.ballot.i64(i1 %is_five)
  %none = icmp eq i64 %lanes, 0
  br i1 %none, label %done, label %some
some:
  store i32 1, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

; CHECK-LABEL: greatest:
; CHECK: v_max3_f32
define float @greatest(float %a, float %b, float %c) {
  %ab = call nnan float @llvm.maxnum.f32(float %a, float %b)
  %abc = call nnan float @llvm.maxnum.f32(float %ab, float %c)
  ret float %abc
}

; CHECK-LABEL: byte_to_half:
; CHECK: v_cvt_f16_i16
define half @byte_to_half(i8 %x) {
  %y = sitofp i8 %x to half
  ret half %y
}

; CHECK-LABEL: with_a_literal:
; GFX9: v_add3_u32 v0, {{.*}}, s{{[0-9]+}}
; RDNA: v_add3_u32 v0, {{.*}}, 0x12345
define i32 @with_a_literal(i32 %a, i32 %b) {
  %ab = add i32 %a, %b
  %sum = add i32 %ab, 74565
  ret i32 %sum
}

; CHECK-LABEL: parity:
; RDNA: v_xor3_b32
define i32 @parity(i32 %a, i32 %b, i32 %c) {
  %ab = xor i32 %a, %b
  %abc = xor i32 %ab, %c
  ret i32 %abc
}

; CHECK-LABEL: wide_sum:
; CDNA: v_lshl_add_u64
define i64 @wide_sum(i64 %a, i64 %b) {
  %sum = add i64 %a, %b
  ret i64 %sum
}

; CHECK-LABEL: count_wide:
; CHECK: s_bcnt1_i32_b64
define amdgpu_kernel void @count_wide(ptr addrspace(1) %out, i64 %a, i64 %b) {
  %x = add i64 %a, %b
  %count = call i64 @llvm.ctpop.i64(i64 %x)
  store i64 %count, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: byte_of_a_table:
; CHECK: _cndmask_b32
; CHECK-NOT: _cndmask_b32
; CHECK: v_lshrrev_b32
define i8 @byte_of_a_table(i64 %table, i32 %index) {
  %bytes = bitcast i64 %table to <8 x i8>
  %byte = extractelement <8 x i8> %bytes, i32 %index
  ret i8 %byte
}

; With error correction, a load into one half would clear the other.
; CHECK-LABEL: gathered_halves:
; GFX9: ds_read_u16_d16_hi
; CDNA-NOT: d16
; RDNA: ds_load_u16_d16_hi
define <2 x half> @gathered_halves(ptr addrspace(3) %p, ptr addrspace(3) %q, <2 x half> %scale) {
  %low = load half, ptr addrspace(3) %p
  %high = load half, ptr addrspace(3) %q
  %one = insertelement <2 x half> poison, half %low, i32 0
  %both = insertelement <2 x half> %one, half %high, i32 1
  %scaled = fmul <2 x half> %both, %scale
  ret <2 x half> %scaled
}

; CHECK-LABEL: scattered_floats:
; CDNA-COUNT-2: v_mul_f32
define <2 x float> @scattered_floats(ptr addrspace(1) %p, <2 x float> %scale) {
  %four = load <4 x float>, ptr addrspace(1) %p
  %ends = shufflevector <4 x float> %four, <4 x float> poison, <2 x i32> <i32 0, i32 3>
  %middle = shufflevector <4 x float> %four, <4 x float> poison, <2 x i32> <i32 1, i32 2>
  %scaled = fmul <2 x float> %ends, %scale
  store <2 x float> %middle, ptr addrspace(1) %p
  ret <2 x float> %scaled
}
