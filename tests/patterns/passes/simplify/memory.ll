; RUN: opt -S -passes=simplify %s | FileCheck %s
; CHECK-LABEL: @forward(
; CHECK-NOT: store i32 1
; CHECK-NOT: load
; CHECK: ret i32 2
define i32 @forward(ptr addrspace(1) %p, ptr addrspace(3) %q) {
  store i32 1, ptr addrspace(1) %p
  store i32 2, ptr addrspace(1) %p
  %next = getelementptr i32, ptr addrspace(1) %p, i64 1
  store i32 3, ptr addrspace(1) %next
  store i32 4, ptr addrspace(3) %q
  %x = load i32, ptr addrspace(1) %p
  ret i32 %x
}

; CHECK-LABEL: @may_overlap(
; CHECK: load
define i32 @may_overlap(ptr addrspace(1) %p, ptr %q) {
  store i32 1, ptr addrspace(1) %p
  store i32 2, ptr %q
  %x = load i32, ptr addrspace(1) %p
  ret i32 %x
}

; CHECK-LABEL: @barrier(
; CHECK: load
define i32 @barrier(ptr addrspace(3) %p) {
  store i32 1, ptr addrspace(3) %p
  call void @llvm.amdgcn.s.barrier()
  %x = load i32, ptr addrspace(3) %p
  ret i32 %x
}
