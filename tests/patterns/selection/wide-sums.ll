; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s

; A product is fused with its addend, though each half of the sum has a user of its own.
; CHECK-LABEL: multiply_add:
; CHECK: v_mad_u64_u32 v[{{[0-9:]+}}], {{.*}}, v[2:3]
; CHECK-NOT: v_addc
; CHECK: s_setpc_b64
define i32 @multiply_add(i32 %x, i32 %y, i64 %addend) {
  %a = zext i32 %x to i64
  %b = zext i32 %y to i64
  %product = mul i64 %a, %b
  %sum = add i64 %product, %addend
  %halves = bitcast i64 %sum to <2 x i32>
  %mixed = call i32 @llvm.vector.reduce.xor(<2 x i32> %halves)
  ret i32 %mixed
}

; The index may wrap, but not between a multiple of 4 and its neighbour.
; CHECK-LABEL: neighbours:
; CHECK: global_load_dwordx2
define i32 @neighbours(ptr addrspace(1) %in, i32 %row) {
  %first = shl i32 %row, 2
  %i = add i32 %first, 4
  %j = add i32 %first, 5
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %i
  %q = getelementptr i32, ptr addrspace(1) %in, i32 %j
  %x = load i32, ptr addrspace(1) %p
  %y = load i32, ptr addrspace(1) %q
  %sum = add i32 %x, %y
  ret i32 %sum
}
