; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=one-exit %s | FileCheck %s

; The returns meet in a phi.
define i32 @two_returns(i1 %c) {
; CHECK-LABEL: define i32 @two_returns(
; CHECK-SAME: i1 [[C:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br i1 [[C]], label %[[YES:.*]], label %[[NO:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[YES]]:
; CHECK-NEXT:    br label %[[TMP0:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[NO]]:
; CHECK-NEXT:    br label %[[TMP0]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[TMP0]]:
; CHECK-NEXT:    [[TMP1:%.*]] = phi i32 [ 1, %[[YES]] ], [ 2, %[[NO]] ]
; CHECK-NEXT:    ret i32 [[TMP1]]
; CHECK-NEXT:  }
;
entry:
  br i1 %c, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 2
}

; A block that ends in `unreachable` also goes on to the exit, so that the other lanes of its wave get there.
define i32 @trap(i1 %c) {
; CHECK-LABEL: define i32 @trap(
; CHECK-SAME: i1 [[C:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br i1 [[C]], label %[[FAIL:.*]], label %[[SUCCEED:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[FAIL]]:
; CHECK-NEXT:    call void @llvm.trap()
; CHECK-NEXT:    br label %[[TMP0:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[SUCCEED]]:
; CHECK-NEXT:    br label %[[TMP0]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[TMP0]]:
; CHECK-NEXT:    [[TMP1:%.*]] = phi i32 [ undef, %[[FAIL]] ], [ 1, %[[SUCCEED]] ]
; CHECK-NEXT:    ret i32 [[TMP1]]
; CHECK-NEXT:  }
;
entry:
  br i1 %c, label %fail, label %succeed
fail:
  call void @llvm.trap()
  unreachable
succeed:
  ret i32 1
}
