; RUN: opt -S -passes=loop-reduce,dce %s | FileCheck %s

; The index may wrap, so the address stays as it is. The arguments of a function are divergent.
; CHECK-LABEL: @rows(
; CHECK: [[FIRST:%.+]] = add i32 {{%.+}}, %column
; CHECK: loop:
; CHECK: [[OFFSET:%.+]] = phi i32 [ 0, %entry ]
; CHECK-NOT: mul
; CHECK: = add i32 [[FIRST]], [[OFFSET]]
define void @rows(ptr addrspace(1) %p, i32 %top, i32 %column, i32 %end, i32 %width) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %row = sub i32 %top, %i
  %start = mul nsw i32 %row, %width
  %index = add i32 %start, %column
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %index
  store i32 %i, ptr addrspace(1) %at
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @square(
; CHECK: loop:
; CHECK: %index = mul i32 %i, %i
define void @square(ptr addrspace(1) %p, i32 %first, i32 %end) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  %index = mul i32 %i, %i
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %index
  store i32 %i, ptr addrspace(1) %at
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}
