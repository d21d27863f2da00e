; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=if-convert %s | FileCheck %s

; Both cheap sides run, and the phi becomes a select.
define i32 @diamond(i1 %c, i32 %x) {
; CHECK-LABEL: define i32 @diamond(
; CHECK-SAME: i1 [[C:%.*]], i32 [[X:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    [[MORE:%.*]] = add i32 [[X]], 1
; CHECK-NEXT:    [[TWICE:%.*]] = shl i32 [[X]], 1
; CHECK-NEXT:    [[TMP0:%.*]] = select i1 [[C]], i32 [[MORE]], i32 [[TWICE]]
; CHECK-NEXT:    ret i32 [[TMP0]]
; CHECK-NEXT:  }
;
entry:
  br i1 %c, label %then, label %else
then:
  %more = add i32 %x, 1
  br label %join
else:
  %twice = shl i32 %x, 1
  br label %join
join:
  %result = phi i32 [ %more, %then ], [ %twice, %else ]
  ret i32 %result
}

; `a && b` takes one branch. A select joins the tests, since the second may be poison where the first is false.
define void @two_tests(i1 %a, i32 %x, ptr addrspace(1) %p) {
; CHECK-LABEL: define void @two_tests(
; CHECK-SAME: i1 [[A:%.*]], i32 [[X:%.*]], ptr addrspace(1) [[P:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    [[B:%.*]] = icmp sgt i32 [[X]], 0
; CHECK-NEXT:    [[TMP0:%.*]] = select i1 [[A]], i1 [[B]], i1 false
; CHECK-NEXT:    br i1 [[TMP0]], label %[[WORK:.*]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[WORK]]:
; CHECK-NEXT:    store i32 [[X]], ptr addrspace(1) [[P]], align 4
; CHECK-NEXT:    br label %[[EXIT]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  br i1 %a, label %second, label %exit
second:
  %b = icmp sgt i32 %x, 0
  br i1 %b, label %work, label %exit
work:
  store i32 %x, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}
