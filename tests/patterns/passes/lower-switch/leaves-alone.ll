; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=lower-switch %s | FileCheck %s

; Cases with a gap between them do not merge, since 4 goes to the default.
define i32 @gap(i32 %x) {
; CHECK-LABEL: define i32 @gap(
; CHECK-SAME: i32 [[X:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    [[TMP0:%.*]] = icmp eq i32 [[X]], 3
; CHECK-NEXT:    br i1 [[TMP0]], label %[[ODD:.*]], label %[[TMP1:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[ODD]]:
; CHECK-NEXT:    ret i32 1
; CHECK-EMPTY:
; CHECK-NEXT:  [[OTHER:.*]]:
; CHECK-NEXT:    ret i32 0
; CHECK-EMPTY:
; CHECK-NEXT:  [[TMP1]]:
; CHECK-NEXT:    [[TMP2:%.*]] = icmp eq i32 [[X]], 5
; CHECK-NEXT:    br i1 [[TMP2]], label %[[ODD]], label %[[OTHER]]
; CHECK-NEXT:  }
;
entry:
  switch i32 %x, label %other [ i32 3, label %odd  i32 5, label %odd ]
odd:
  ret i32 1
other:
  ret i32 0
}

; A conditional branch stays as it is.
define i32 @branch(i1 %c) {
; CHECK-LABEL: define i32 @branch(
; CHECK-SAME: i1 [[C:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br i1 [[C]], label %[[YES:.*]], label %[[NO:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[YES]]:
; CHECK-NEXT:    ret i32 1
; CHECK-EMPTY:
; CHECK-NEXT:  [[NO]]:
; CHECK-NEXT:    ret i32 0
; CHECK-NEXT:  }
;
entry:
  br i1 %c, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}
