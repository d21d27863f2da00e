; RUN: opt -S -passes=sroa,simplify %s | FileCheck %s
; A copied struct keeps its pointer whole, and bytes read from a float are taken out of it.

; CHECK-LABEL: @copy(
; CHECK-NEXT: ret ptr addrspace(1) %p
define ptr addrspace(1) @copy(ptr addrspace(1) %p) {
  %a = alloca { i8, ptr addrspace(1) }, addrspace(5)
  %b = alloca { i8, ptr addrspace(1) }, addrspace(5)
  %in = getelementptr i8, ptr addrspace(5) %a, i32 8
  store ptr addrspace(1) %p, ptr addrspace(5) %in
  call void @llvm.memcpy.p5.p5.i32(ptr addrspace(5) %b, ptr addrspace(5) %a, i32 16, i1 false)
  %out = getelementptr i8, ptr addrspace(5) %b, i32 8
  %q = load ptr addrspace(1), ptr addrspace(5) %out
  ret ptr addrspace(1) %q
}

; CHECK-LABEL: @top_byte(
; CHECK-NEXT: ret i8 63
define i8 @top_byte() {
  %a = alloca float, addrspace(5)
  store float 1.0, ptr addrspace(5) %a
  %top = getelementptr i8, ptr addrspace(5) %a, i32 3
  %byte = load i8, ptr addrspace(5) %top
  ret i8 %byte
}

; CHECK-LABEL: @volatile(
; CHECK: alloca
define i32 @volatile() {
  %a = alloca i32, addrspace(5)
  %x = load volatile i32, ptr addrspace(5) %a
  ret i32 %x
}
