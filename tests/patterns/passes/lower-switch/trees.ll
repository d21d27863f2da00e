; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=lower-switch %s | FileCheck %s

; Neighbouring cases with one target become one range, which takes a test for each end.
define i32 @range(i32 %x) {
; CHECK-LABEL: define i32 @range(
; CHECK-SAME: i32 [[X:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    [[TMP0:%.*]] = icmp ult i32 [[X]], 3
; CHECK-NEXT:    br i1 [[TMP0]], label %[[OTHER:.*]], label %[[TMP1:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[SMALL:.*]]:
; CHECK-NEXT:    ret i32 1
; CHECK-EMPTY:
; CHECK-NEXT:  [[OTHER]]:
; CHECK-NEXT:    ret i32 0
; CHECK-EMPTY:
; CHECK-NEXT:  [[TMP1]]:
; CHECK-NEXT:    [[TMP2:%.*]] = icmp ult i32 [[X]], 6
; CHECK-NEXT:    br i1 [[TMP2]], label %[[SMALL]], label %[[OTHER]]
; CHECK-NEXT:  }
;
entry:
  switch i32 %x, label %other [ i32 3, label %small  i32 4, label %small  i32 5, label %small ]
small:
  ret i32 1
other:
  ret i32 0
}

; Four cases are first split in half, so that no path makes four tests.
define i32 @balanced(i32 %x) {
; CHECK-LABEL: define i32 @balanced(
; CHECK-SAME: i32 [[X:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    [[TMP0:%.*]] = icmp ult i32 [[X]], 21
; CHECK-NEXT:    br i1 [[TMP0]], label %[[TMP1:.*]], label %[[TMP3:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[A:.*]]:
; CHECK-NEXT:    br label %[[DONE:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[B:.*]]:
; CHECK-NEXT:    br label %[[DONE]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[C:.*]]:
; CHECK-NEXT:    br label %[[DONE]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[D:.*]]:
; CHECK-NEXT:    br label %[[DONE]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[DONE]]:
; CHECK-NEXT:    [[RESULT:%.*]] = phi i32 [ 1, %[[A]] ], [ 2, %[[B]] ], [ 3, %[[C]] ], [ 4, %[[D]] ], [ 0, %[[TMP5:.*]] ], [ 0, %[[TMP7:.*]] ]
; CHECK-NEXT:    ret i32 [[RESULT]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[TMP1]]:
; CHECK-NEXT:    [[TMP2:%.*]] = icmp eq i32 [[X]], 10
; CHECK-NEXT:    br i1 [[TMP2]], label %[[A]], label %[[TMP7]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[TMP3]]:
; CHECK-NEXT:    [[TMP4:%.*]] = icmp eq i32 [[X]], 30
; CHECK-NEXT:    br i1 [[TMP4]], label %[[C]], label %[[TMP5]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[TMP5]]:
; CHECK-NEXT:    [[TMP6:%.*]] = icmp eq i32 [[X]], 40
; CHECK-NEXT:    br i1 [[TMP6]], label %[[D]], label %[[DONE]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[TMP7]]:
; CHECK-NEXT:    [[TMP8:%.*]] = icmp eq i32 [[X]], 20
; CHECK-NEXT:    br i1 [[TMP8]], label %[[B]], label %[[DONE]]
; CHECK-NEXT:  }
;
entry:
  switch i32 %x, label %done [ i32 10, label %a  i32 20, label %b  i32 30, label %c  i32 40, label %d ]
a:
  br label %done
b:
  br label %done
c:
  br label %done
d:
  br label %done
done:
  %result = phi i32 [ 0, %entry ], [ 1, %a ], [ 2, %b ], [ 3, %c ], [ 4, %d ]
  ret i32 %result
}
