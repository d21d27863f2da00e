; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=licm %s | FileCheck %s

; The store may change what the load reads.
define void @may_alias(ptr addrspace(1) %in, ptr addrspace(1) %out, i1 %again) {
; CHECK-LABEL: define void @may_alias(
; CHECK-SAME: ptr addrspace(1) [[IN:%.*]], ptr addrspace(1) [[OUT:%.*]], i1 [[AGAIN:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br label %[[LOOP:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[LOOP]]:
; CHECK-NEXT:    [[X:%.*]] = load i32, ptr addrspace(1) [[IN]], align 4
; CHECK-NEXT:    store i32 [[X]], ptr addrspace(1) [[OUT]], align 4
; CHECK-NEXT:    br i1 [[AGAIN]], label %[[LOOP]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  br label %loop
loop:
  %x = load i32, ptr addrspace(1) %in
  store i32 %x, ptr addrspace(1) %out
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Neither the load nor the division is sure to run, and each could be undefined where it does not.
define void @conditional(ptr addrspace(1) %in, ptr addrspace(3) %out, i32 %a, i32 %b, i1 %go) {
; CHECK-LABEL: define void @conditional(
; CHECK-SAME: ptr addrspace(1) [[IN:%.*]], ptr addrspace(3) [[OUT:%.*]], i32 [[A:%.*]], i32 [[B:%.*]], i1 [[GO:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br label %[[TEST:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[TEST]]:
; CHECK-NEXT:    br i1 [[GO]], label %[[BODY:.*]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[BODY]]:
; CHECK-NEXT:    [[X:%.*]] = load i32, ptr addrspace(1) [[IN]], align 4
; CHECK-NEXT:    [[QUOTIENT:%.*]] = udiv i32 [[A]], [[B]]
; CHECK-NEXT:    [[SUM:%.*]] = add i32 [[X]], [[QUOTIENT]]
; CHECK-NEXT:    store i32 [[SUM]], ptr addrspace(3) [[OUT]], align 4
; CHECK-NEXT:    br label %[[TEST]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  br label %test
test:
  br i1 %go, label %body, label %exit
body:
  %x = load i32, ptr addrspace(1) %in
  %quotient = udiv i32 %a, %b
  %sum = add i32 %x, %quotient
  store i32 %sum, ptr addrspace(3) %out
  br label %test
exit:
  ret void
}

; A constant offset costs nothing in the store, but would take a register all round the loop.
define void @constant_offset(ptr addrspace(1) %out, i1 %again) {
; CHECK-LABEL: define void @constant_offset(
; CHECK-SAME: ptr addrspace(1) [[OUT:%.*]], i1 [[AGAIN:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br label %[[LOOP:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[LOOP]]:
; CHECK-NEXT:    [[P:%.*]] = getelementptr i32, ptr addrspace(1) [[OUT]], i32 4
; CHECK-NEXT:    store i32 1, ptr addrspace(1) [[P]], align 4
; CHECK-NEXT:    br i1 [[AGAIN]], label %[[LOOP]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  br label %loop
loop:
  %p = getelementptr i32, ptr addrspace(1) %out, i32 4
  store i32 1, ptr addrspace(1) %p
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
