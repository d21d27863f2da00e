; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=sroa %s | FileCheck %s

declare void @unknown(ptr addrspace(5))

; The callee may write the slot.
define i32 @passed_to_a_call() {
; CHECK-LABEL: define i32 @passed_to_a_call(
; CHECK-SAME: ) {
; CHECK-NEXT:    [[SLOT:%.*]] = alloca i32, align 4, addrspace(5)
; CHECK-NEXT:    store i32 1, ptr addrspace(5) [[SLOT]], align 4
; CHECK-NEXT:    call void @unknown(ptr addrspace(5) [[SLOT]])
; CHECK-NEXT:    [[RESULT:%.*]] = load i32, ptr addrspace(5) [[SLOT]], align 4
; CHECK-NEXT:    ret i32 [[RESULT]]
; CHECK-NEXT:  }
;
  %slot = alloca i32, addrspace(5)
  store i32 1, ptr addrspace(5) %slot
  call void @unknown(ptr addrspace(5) %slot)
  %result = load i32, ptr addrspace(5) %slot
  ret i32 %result
}

; The address escapes to memory.
define void @address_is_stored(ptr addrspace(1) %out) {
; CHECK-LABEL: define void @address_is_stored(
; CHECK-SAME: ptr addrspace(1) [[OUT:%.*]]) {
; CHECK-NEXT:    [[SLOT:%.*]] = alloca i32, align 4, addrspace(5)
; CHECK-NEXT:    store ptr addrspace(5) [[SLOT]], ptr addrspace(1) [[OUT]], align 4
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
  %slot = alloca i32, addrspace(5)
  store ptr addrspace(5) %slot, ptr addrspace(1) %out
  ret void
}

; A variable index is left to promote-arrays, which runs once unrolling has had its chance.
define i32 @variable_index(i32 %i) {
; CHECK-LABEL: define i32 @variable_index(
; CHECK-SAME: i32 [[I:%.*]]) {
; CHECK-NEXT:    [[ARRAY:%.*]] = alloca [4 x i32], align 4, addrspace(5)
; CHECK-NEXT:    store i32 1, ptr addrspace(5) [[ARRAY]], align 4
; CHECK-NEXT:    [[P:%.*]] = getelementptr i32, ptr addrspace(5) [[ARRAY]], i32 [[I]]
; CHECK-NEXT:    [[RESULT:%.*]] = load i32, ptr addrspace(5) [[P]], align 4
; CHECK-NEXT:    ret i32 [[RESULT]]
; CHECK-NEXT:  }
;
  %array = alloca [4 x i32], addrspace(5)
  store i32 1, ptr addrspace(5) %array
  %p = getelementptr i32, ptr addrspace(5) %array, i32 %i
  %result = load i32, ptr addrspace(5) %p
  ret i32 %result
}
