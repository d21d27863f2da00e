; RUN: opt -S -passes=globaldce %s | FileCheck %s

; What is discardable and unreachable from the exported symbols goes, even if it refers to itself.
; CHECK-NOT: @{{.*}} = internal
; CHECK-NOT: define
; CHECK: define void @exported(
; CHECK-NOT: define
@table = internal addrspace(1) global i32 1

define internal void @recursive() {
  store i32 2, ptr addrspace(1) @table
  call void @recursive()
  ret void
}

define linkonce_odr void @template_instance() {
  ret void
}

define void @exported() {
  ret void
}
