; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=sink %s | FileCheck %s

; Only one side needs the chain, so the other no longer computes it.
define void @one_side(i1 %c, i32 %x, ptr addrspace(1) %p) {
; CHECK-LABEL: define void @one_side(
; CHECK-SAME: i1 [[C:%.*]], i32 [[X:%.*]], ptr addrspace(1) [[P:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br i1 [[C]], label %[[THEN:.*]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[THEN]]:
; CHECK-NEXT:    [[SQUARE:%.*]] = mul i32 [[X]], [[X]]
; CHECK-NEXT:    [[SUM:%.*]] = add i32 [[SQUARE]], [[X]]
; CHECK-NEXT:    store i32 [[SUM]], ptr addrspace(1) [[P]], align 4
; CHECK-NEXT:    br label %[[EXIT]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  %square = mul i32 %x, %x
  %sum = add i32 %square, %x
  br i1 %c, label %then, label %exit
then:
  store i32 %sum, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}
