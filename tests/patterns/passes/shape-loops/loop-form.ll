; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=shape-loops %s | FileCheck %s

; The loop gets a preheader and one latch.
define void @two_back_edges(i1 %enter, i1 %c, i1 %d) {
; CHECK-LABEL: define void @two_back_edges(
; CHECK-SAME: i1 [[ENTER:%.*]], i1 [[C:%.*]], i1 [[D:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br i1 [[ENTER]], label %[[TMP0:.*]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[TMP0]]:
; CHECK-NEXT:    br label %[[HEADER:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[HEADER]]:
; CHECK-NEXT:    br i1 [[C]], label %[[TMP1:.*]], label %[[SECOND:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[SECOND]]:
; CHECK-NEXT:    br i1 [[D]], label %[[TMP1]], label %[[EXIT]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[TMP1]]:
; CHECK-NEXT:    br label %[[HEADER]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  br i1 %enter, label %header, label %exit
header:
  br i1 %c, label %header, label %second
second:
  br i1 %d, label %header, label %exit
exit:
  ret void
}

; A value leaves its loop through a phi, since lanes may leave on different trips.
define i32 @value_used_outside(i32 %n) {
; CHECK-LABEL: define i32 @value_used_outside(
; CHECK-SAME: i32 [[N:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br label %[[LOOP:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[LOOP]]:
; CHECK-NEXT:    [[I:%.*]] = phi i32 [ 0, %[[ENTRY]] ], [ [[NEXT:%.*]], %[[LOOP]] ]
; CHECK-NEXT:    [[NEXT]] = add i32 [[I]], 1
; CHECK-NEXT:    [[AGAIN:%.*]] = icmp ult i32 [[NEXT]], [[N]]
; CHECK-NEXT:    br i1 [[AGAIN]], label %[[LOOP]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    [[TMP0:%.*]] = phi i32 [ [[NEXT]], %[[LOOP]] ]
; CHECK-NEXT:    ret i32 [[TMP0]]
; CHECK-NEXT:  }
;
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %next
}

; Blocks are put in an order in which only back edges go up.
define void @out_of_order() {
; CHECK-LABEL: define void @out_of_order(
; CHECK-SAME: ) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br label %[[FIRST:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[FIRST]]:
; CHECK-NEXT:    call void @llvm.amdgcn.s.barrier()
; CHECK-NEXT:    br label %[[SECOND:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[SECOND]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  br label %first
second:
  ret void
first:
  call void @llvm.amdgcn.s.barrier()
  br label %second
}
