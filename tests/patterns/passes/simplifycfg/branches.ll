; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=simplifycfg %s | FileCheck %s

; A branch on a constant goes one way, and the rest merges into one block.
define i32 @constant_condition() {
; CHECK-LABEL: define i32 @constant_condition(
; CHECK-SAME: ) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    ret i32 1
; CHECK-NEXT:  }
;
entry:
  br i1 true, label %taken, label %not_taken
taken:
  br label %join
not_taken:
  br label %join
join:
  %result = phi i32 [ 1, %taken ], [ 2, %not_taken ]
  ret i32 %result
}

; A block that only forwards is bypassed.
define void @forwarding_block(i1 %c, ptr addrspace(1) %p) {
; CHECK-LABEL: define void @forwarding_block(
; CHECK-SAME: i1 [[C:%.*]], ptr addrspace(1) [[P:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br i1 [[C]], label %[[WORK:.*]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[WORK]]:
; CHECK-NEXT:    store i32 1, ptr addrspace(1) [[P]], align 4
; CHECK-NEXT:    br label %[[EXIT]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  br i1 %c, label %work, label %empty
work:
  store i32 1, ptr addrspace(1) %p
  br label %exit
empty:
  br label %exit
exit:
  ret void
}
