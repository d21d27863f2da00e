; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=drop-hints %s | FileCheck %s

; Assumptions and lifetime markers go.
define void @markers(i1 %c) {
; CHECK-LABEL: define void @markers(
; CHECK-SAME: i1 [[C:%.*]]) {
; CHECK-NEXT:    [[SLOT:%.*]] = alloca i32, align 4, addrspace(5)
; CHECK-NEXT:    store i32 1, ptr addrspace(5) [[SLOT]], align 4
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
  %slot = alloca i32, addrspace(5)
  call void @llvm.lifetime.start.p5(i64 4, ptr addrspace(5) %slot)
  call void @llvm.assume(i1 %c)
  store i32 1, ptr addrspace(5) %slot
  call void @llvm.lifetime.end.p5(i64 4, ptr addrspace(5) %slot)
  ret void
}

; What is not a constant by now never will be.
define void @is_constant(i32 %x, ptr addrspace(1) %p) {
; CHECK-LABEL: define void @is_constant(
; CHECK-SAME: i32 [[X:%.*]], ptr addrspace(1) [[P:%.*]]) {
; CHECK-NEXT:    store i1 false, ptr addrspace(1) [[P]], align 1
; CHECK-NEXT:    store i1 true, ptr addrspace(1) [[P]], align 1
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
  %variable = call i1 @llvm.is.constant.i32(i32 %x)
  %constant = call i1 @llvm.is.constant.i32(i32 7)
  store i1 %variable, ptr addrspace(1) %p
  store i1 %constant, ptr addrspace(1) %p
  ret void
}

; An unknown object's size is at most all ones, and at least zero.
define void @object_size(ptr addrspace(1) %p) {
; CHECK-LABEL: define void @object_size(
; CHECK-SAME: ptr addrspace(1) [[P:%.*]]) {
; CHECK-NEXT:    store i32 -1, ptr addrspace(1) [[P]], align 4
; CHECK-NEXT:    store i32 0, ptr addrspace(1) [[P]], align 4
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
  %most = call i32 @llvm.objectsize.i32.p1(ptr addrspace(1) %p, i1 false, i1 false, i1 false)
  %least = call i32 @llvm.objectsize.i32.p1(ptr addrspace(1) %p, i1 true, i1 false, i1 false)
  store i32 %most, ptr addrspace(1) %p
  store i32 %least, ptr addrspace(1) %p
  ret void
}
