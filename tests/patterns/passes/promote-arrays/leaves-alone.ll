; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=promote-arrays %s | FileCheck %s

; 33 dwords are one too many.
define i32 @too_large(i32 %i) {
; CHECK-LABEL: define i32 @too_large(
; CHECK-SAME: i32 [[I:%.*]]) {
; CHECK-NEXT:    [[ARRAY:%.*]] = alloca [33 x i32], align 4, addrspace(5)
; CHECK-NEXT:    store i32 1, ptr addrspace(5) [[ARRAY]], align 4
; CHECK-NEXT:    [[P:%.*]] = getelementptr i32, ptr addrspace(5) [[ARRAY]], i32 [[I]]
; CHECK-NEXT:    [[RESULT:%.*]] = load i32, ptr addrspace(5) [[P]], align 4
; CHECK-NEXT:    ret i32 [[RESULT]]
; CHECK-NEXT:  }
;
  %array = alloca [33 x i32], addrspace(5)
  store i32 1, ptr addrspace(5) %array
  %p = getelementptr i32, ptr addrspace(5) %array, i32 %i
  %result = load i32, ptr addrspace(5) %p
  ret i32 %result
}

; A volatile access must reach memory.
define i32 @volatile(i32 %i) {
; CHECK-LABEL: define i32 @volatile(
; CHECK-SAME: i32 [[I:%.*]]) {
; CHECK-NEXT:    [[ARRAY:%.*]] = alloca [4 x i32], align 4, addrspace(5)
; CHECK-NEXT:    [[P:%.*]] = getelementptr i32, ptr addrspace(5) [[ARRAY]], i32 [[I]]
; CHECK-NEXT:    [[RESULT:%.*]] = load volatile i32, ptr addrspace(5) [[P]], align 4
; CHECK-NEXT:    ret i32 [[RESULT]]
; CHECK-NEXT:  }
;
  %array = alloca [4 x i32], addrspace(5)
  %p = getelementptr i32, ptr addrspace(5) %array, i32 %i
  %result = load volatile i32, ptr addrspace(5) %p
  ret i32 %result
}
