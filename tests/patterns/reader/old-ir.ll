; IR as LLVM 4 printed it: typed pointers, the old address spaces, unmarked kernels and old intrinsics.
; RUN: opt -S %s | FileCheck %s

%outer = type { %inner, %outer* }
%inner = type { i16, [2 x float] }

; CHECK: @table = addrspace(4) constant [2 x i32] [i32 1, i32 2]
@table = addrspace(2) constant [2 x i32] [i32 1, i32 2]

; CHECK-LABEL: define void @called(ptr addrspace(5) byval({ i32, i8 }) %pair)
define void @called({i32, i8}* byval %pair) {
  ret void
}

; CHECK-LABEL: define amdgpu_kernel void @entry(ptr addrspace(1) %out, ptr %flat, ptr addrspace(3) %lds)
; CHECK-NEXT: %own = alloca %struct.{{[0-9]+}}, align 4, addrspace(5)
; CHECK-NEXT: @llvm.amdgcn.workitem.id.x()
; CHECK-NEXT: @llvm.memcpy.p1.p0.i64(ptr addrspace(1) align 8 %out, ptr align 8 %flat, i64 16, i1 false)
; CHECK-NEXT: %old = atomicrmw uinc_wrap ptr addrspace(3) %lds, i32 %id syncscope("agent") seq_cst
; CHECK-NEXT: [[HALF:%.*]] = fptrunc float 1.500000e+00 to half
; CHECK-NEXT: %bits = bitcast half [[HALF]] to i16
; CHECK-NEXT: call void @called(
; CHECK-NEXT: ret void
define void @entry(i8 addrspace(1)* %out, i8 addrspace(4)* %flat, i32 addrspace(3)* %lds) {
  %own = alloca %outer
  %id = call i32 @llvm.r600.read.tidig.x()
  call void @llvm.memcpy.p1i8.p4i8.i64(i8 addrspace(1)* %out, i8 addrspace(4)* %flat, i64 16, i32 8, i1 false)
  %old = call i32 @llvm.amdgcn.atomic.inc.i32.p3i32(i32 addrspace(3)* %lds, i32 %id)
  %bits = call i16 @llvm.convert.to.fp16.f32(float 1.5)
  call void @llvm.dbg.value(metadata i32 %id, i64 0, metadata !0, metadata !DIExpression()), !dbg !0
  call void @called({i32, i8}* byval null)
  ret void
}

!0 = distinct !DILocalVariable(name: "a (b", arg: 1)
