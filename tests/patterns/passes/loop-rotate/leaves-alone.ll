; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=loop-rotate %s | FileCheck %s

; The test is already at the end.
define void @rotated(ptr addrspace(1) %p, i32 %n) {
; CHECK-LABEL: define void @rotated(
; CHECK-SAME: ptr addrspace(1) [[P:%.*]], i32 [[N:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br label %[[LOOP:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[LOOP]]:
; CHECK-NEXT:    [[I:%.*]] = phi i32 [ 0, %[[ENTRY]] ], [ [[NEXT:%.*]], %[[LOOP]] ]
; CHECK-NEXT:    store volatile i32 [[I]], ptr addrspace(1) [[P]], align 4
; CHECK-NEXT:    [[NEXT]] = add i32 [[I]], 1
; CHECK-NEXT:    [[AGAIN:%.*]] = icmp ult i32 [[NEXT]], [[N]]
; CHECK-NEXT:    br i1 [[AGAIN]], label %[[LOOP]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; A barrier must not be copied.
define void @convergent_header(ptr addrspace(1) %p, i32 %n) {
; CHECK-LABEL: define void @convergent_header(
; CHECK-SAME: ptr addrspace(1) [[P:%.*]], i32 [[N:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br label %[[TEST:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[TEST]]:
; CHECK-NEXT:    [[I:%.*]] = phi i32 [ 0, %[[ENTRY]] ], [ [[NEXT:%.*]], %[[BODY:.*]] ]
; CHECK-NEXT:    call void @llvm.amdgcn.s.barrier()
; CHECK-NEXT:    [[GO:%.*]] = icmp slt i32 [[I]], [[N]]
; CHECK-NEXT:    br i1 [[GO]], label %[[BODY]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[BODY]]:
; CHECK-NEXT:    [[NEXT]] = add i32 [[I]], 1
; CHECK-NEXT:    br label %[[TEST]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  call void @llvm.amdgcn.s.barrier()
  %go = icmp slt i32 %i, %n
  br i1 %go, label %body, label %exit
body:
  %next = add i32 %i, 1
  br label %test
exit:
  ret void
}
