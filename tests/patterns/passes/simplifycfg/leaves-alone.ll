; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=simplifycfg %s | FileCheck %s

; The empty block is what tells the phi's two entries apart.
define i32 @needed_by_a_phi(i1 %c) {
; CHECK-LABEL: define i32 @needed_by_a_phi(
; CHECK-SAME: i1 [[C:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br i1 [[C]], label %[[EMPTY:.*]], label %[[JOIN:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EMPTY]]:
; CHECK-NEXT:    br label %[[JOIN]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[JOIN]]:
; CHECK-NEXT:    [[RESULT:%.*]] = phi i32 [ 1, %[[EMPTY]] ], [ 2, %[[ENTRY]] ]
; CHECK-NEXT:    ret i32 [[RESULT]]
; CHECK-NEXT:  }
;
entry:
  br i1 %c, label %empty, label %join
empty:
  br label %join
join:
  %result = phi i32 [ 1, %empty ], [ 2, %entry ]
  ret i32 %result
}

; An empty loop still never ends.
define void @endless() {
; CHECK-LABEL: define void @endless(
; CHECK-SAME: ) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br label %[[LOOP:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[LOOP]]:
; CHECK-NEXT:    br label %[[LOOP]]
; CHECK-NEXT:  }
;
entry:
  br label %loop
loop:
  br label %loop
}
