; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=place-allocas %s | FileCheck %s

; Each trip gets new memory.
define void @in_a_loop(i1 %again) {
; CHECK-LABEL: define void @in_a_loop(
; CHECK-SAME: i1 [[AGAIN:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br label %[[LOOP:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[LOOP]]:
; CHECK-NEXT:    [[SLOT:%.*]] = alloca i32, align 4, addrspace(5)
; CHECK-NEXT:    store i32 1, ptr addrspace(5) [[SLOT]], align 4
; CHECK-NEXT:    br i1 [[AGAIN]], label %[[LOOP]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  br label %loop
loop:
  %slot = alloca i32, addrspace(5)
  store i32 1, ptr addrspace(5) %slot
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; The size may be valid only on this path.
define void @variable_size(i1 %c, i32 %n) {
; CHECK-LABEL: define void @variable_size(
; CHECK-SAME: i1 [[C:%.*]], i32 [[N:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br i1 [[C]], label %[[THEN:.*]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[THEN]]:
; CHECK-NEXT:    [[ARRAY:%.*]] = alloca i32, i32 [[N]], align 4, addrspace(5)
; CHECK-NEXT:    store i32 1, ptr addrspace(5) [[ARRAY]], align 4
; CHECK-NEXT:    br label %[[EXIT]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  br i1 %c, label %then, label %exit
then:
  %array = alloca i32, i32 %n, addrspace(5)
  store i32 1, ptr addrspace(5) %array
  br label %exit
exit:
  ret void
}
