; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=fix-irreducible %s | FileCheck %s

; The loop has two back edges, but only one entry.
define void @two_back_edges(i1 %c, i1 %d) {
; CHECK-LABEL: define void @two_back_edges(
; CHECK-SAME: i1 [[C:%.*]], i1 [[D:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br label %[[HEADER:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[HEADER]]:
; CHECK-NEXT:    br i1 [[C]], label %[[HEADER]], label %[[LATCH:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[LATCH]]:
; CHECK-NEXT:    br i1 [[D]], label %[[HEADER]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  br label %header
header:
  br i1 %c, label %header, label %latch
latch:
  br i1 %d, label %header, label %exit
exit:
  ret void
}
