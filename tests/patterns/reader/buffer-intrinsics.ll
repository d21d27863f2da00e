; RUN: opt -S %s | FileCheck %s

; Each form of a buffer intrinsic is printed as today's, with a vector for its descriptor.
; CHECK-LABEL: @forms(
; CHECK: call float @llvm.amdgcn.struct.tbuffer.load.f32(<4 x i32> {{%.*}}, i32 %index, i32 4, i32 8, i32 116, i32 1)
; CHECK: call i32 @llvm.amdgcn.raw.buffer.atomic.cmpswap.i32(i32 1, i32 2, <4 x i32> %vector, i32 %index, i32 0, i32 2)
; CHECK: call void @llvm.amdgcn.struct.buffer.store.format.f32(float %typed, <4 x i32> %vector, i32 %index, i32 4, i32 0, i32 3)
; CHECK: call void @llvm.amdgcn.raw.buffer.load.lds(<4 x i32> %vector, ptr addrspace(3) %lds, i32 2, i32 %index, i32 8, i32 0, i32 1)
; CHECK: call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %vector, i32 %index, i32 0)
define void @forms(ptr addrspace(8) %pointer, <4 x i32> %vector, i32 %index, ptr addrspace(3) %lds) {
  %typed = call float @llvm.amdgcn.struct.ptr.tbuffer.load(ptr addrspace(8) %pointer, i32 %index, i32 4, i32 8, i32 116, i32 1)
  call i32 @llvm.amdgcn.buffer.atomic.cmpswap(i32 1, i32 2, <4 x i32> %vector, i32 0, i32 %index, i1 true)
  call void @llvm.amdgcn.buffer.store.format.f32(float %typed, <4 x i32> %vector, i32 %index, i32 4, i1 true, i1 true)
  call void @llvm.amdgcn.raw.buffer.load.lds(<4 x i32> %vector, ptr addrspace(3) %lds, i32 2, i32 %index, i32 8, i32 0, i32 1)
  call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %vector, i32 %index, i32 0)
  ret void
}
