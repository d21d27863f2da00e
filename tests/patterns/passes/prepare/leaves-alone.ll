; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=prepare -O0 %s | FileCheck %s

; -O0 runs no optional pass, so the alloca, the addition of zero and the call all stay.
define internal i32 @identity(i32 %x) {
; CHECK-LABEL: define internal i32 @identity(
; CHECK-SAME: i32 [[X:%.*]]) {
; CHECK-NEXT:    ret i32 [[X]]
; CHECK-NEXT:  }
;
  ret i32 %x
}

define i32 @unoptimised(i32 %x) {
; CHECK-LABEL: define i32 @unoptimised(
; CHECK-SAME: i32 [[X:%.*]]) {
; CHECK-NEXT:    [[SLOT:%.*]] = alloca i32, align 4, addrspace(5)
; CHECK-NEXT:    store i32 [[X]], ptr addrspace(5) [[SLOT]], align 4
; CHECK-NEXT:    [[LOADED:%.*]] = load i32, ptr addrspace(5) [[SLOT]], align 4
; CHECK-NEXT:    [[SUM:%.*]] = add i32 [[LOADED]], 0
; CHECK-NEXT:    [[RESULT:%.*]] = call i32 @identity(i32 [[SUM]])
; CHECK-NEXT:    ret i32 [[RESULT]]
; CHECK-NEXT:  }
;
  %slot = alloca i32, addrspace(5)
  store i32 %x, ptr addrspace(5) %slot
  %loaded = load i32, ptr addrspace(5) %slot
  %sum = add i32 %loaded, 0
  %result = call i32 @identity(i32 %sum)
  ret i32 %result
}
