; RUN: opt -S -passes=prepare %s | FileCheck %s
; A switch between shifts becomes one shift by a selected amount, with no branch.

; CHECK-NOT: br
; CHECK: [[INNER:%.+]] = select i1 {{.*}}, i32 16, i32 0
; CHECK: [[AMOUNT:%.+]] = select i1 {{.*}}, i32 8, i32 [[INNER]]
; CHECK-NEXT: lshr i32 %x, [[AMOUNT]]
; CHECK-NEXT: ret
define i32 @pick(i32 %x, i32 %which) {
entry:
  switch i32 %which, label %done [ i32 1, label %one  i32 2, label %two ]
one:
  %a = lshr i32 %x, 8
  br label %done
two:
  %b = lshr i32 %x, 16
  br label %done
done:
  %r = phi i32 [ %x, %entry ], [ %a, %one ], [ %b, %two ]
  ret i32 %r
}
