; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=infer-address-spaces %s | FileCheck %s

; Only a kernel's flat arguments are known to be global.
define void @argument_of_a_function(ptr %p) {
; CHECK-LABEL: define void @argument_of_a_function(
; CHECK-SAME: ptr [[P:%.*]]) {
; CHECK-NEXT:    store i32 1, ptr [[P]], align 4
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
  store i32 1, ptr %p
  ret void
}

; The pointer is in LDS or in global memory.
define void @two_spaces(i1 %c, ptr addrspace(1) %global, ptr addrspace(3) %lds) {
; CHECK-LABEL: define void @two_spaces(
; CHECK-SAME: i1 [[C:%.*]], ptr addrspace(1) [[GLOBAL:%.*]], ptr addrspace(3) [[LDS:%.*]]) {
; CHECK-NEXT:    [[FIRST:%.*]] = addrspacecast ptr addrspace(1) [[GLOBAL]] to ptr
; CHECK-NEXT:    [[SECOND:%.*]] = addrspacecast ptr addrspace(3) [[LDS]] to ptr
; CHECK-NEXT:    [[EITHER:%.*]] = select i1 [[C]], ptr [[FIRST]], ptr [[SECOND]]
; CHECK-NEXT:    store i32 1, ptr [[EITHER]], align 4
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
  %first = addrspacecast ptr addrspace(1) %global to ptr
  %second = addrspacecast ptr addrspace(3) %lds to ptr
  %either = select i1 %c, ptr %first, ptr %second
  store i32 1, ptr %either
  ret void
}

; An integer may hold any address.
define void @from_an_integer(i64 %address) {
; CHECK-LABEL: define void @from_an_integer(
; CHECK-SAME: i64 [[ADDRESS:%.*]]) {
; CHECK-NEXT:    [[P:%.*]] = inttoptr i64 [[ADDRESS]] to ptr
; CHECK-NEXT:    store i32 1, ptr [[P]], align 4
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
  %p = inttoptr i64 %address to ptr
  store i32 1, ptr %p
  ret void
}
