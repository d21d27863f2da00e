; RUN: opt -S -passes=loop-reduce,dce %s | FileCheck %s

; CHECK-LABEL: @column(
; CHECK: [[WIDTH:%.+]] = sext i32 %width to i64
; CHECK: [[STEP:%.+]] = mul i64 [[WIDTH]], 4
; CHECK: [[INDEX:%.+]] = mul nsw i32 %first, %width
; CHECK: [[FIRST:%.+]] = getelementptr float, ptr addrspace(1) %p, i32 [[INDEX]]
; CHECK: loop:
; CHECK: [[OFFSET:%.+]] = phi i64 [ 0, %entry ]
; CHECK-NOT: mul
; CHECK: = getelementptr i8, ptr addrspace(1) [[FIRST]], i64 [[OFFSET]]
; CHECK: add i64 [[OFFSET]], [[STEP]]
define float @column(ptr addrspace(1) %p, i32 %first, i32 %end, i32 %width) {
entry:
  br label %loop
loop:
  %row = phi i32 [ %first, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %total, %loop ]
  %index = mul nsw i32 %row, %width
  %at = getelementptr float, ptr addrspace(1) %p, i32 %index
  %x = load float, ptr addrspace(1) %at
  %total = fadd float %sum, %x
  %next = add nsw i32 %row, 1
  %more = icmp slt i32 %next, %end
  br i1 %more, label %loop, label %done
done:
  ret float %total
}

; CHECK-LABEL: @product_may_wrap(
; CHECK-NOT: phi i64
define float @product_may_wrap(ptr addrspace(1) %p, i32 %first, i32 %end, i32 %width) {
entry:
  br label %loop
loop:
  %row = phi i32 [ %first, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %total, %loop ]
  %index = mul i32 %row, %width
  %at = getelementptr float, ptr addrspace(1) %p, i32 %index
  %x = load float, ptr addrspace(1) %at
  %total = fadd float %sum, %x
  %next = add nsw i32 %row, 1
  %more = icmp slt i32 %next, %end
  br i1 %more, label %loop, label %done
done:
  ret float %total
}

; The first trip's product might overflow without being used.
; CHECK-LABEL: @guarded(
; CHECK-NOT: phi i64
define float @guarded(ptr addrspace(1) %p, i32 %first, i32 %end, i32 %width, i1 %wanted) {
entry:
  br label %loop
loop:
  %row = phi i32 [ %first, %entry ], [ %next, %latch ]
  %sum = phi float [ 0.0, %entry ], [ %total, %latch ]
  br i1 %wanted, label %read, label %latch
read:
  %index = mul nsw i32 %row, %width
  %at = getelementptr float, ptr addrspace(1) %p, i32 %index
  %x = load float, ptr addrspace(1) %at
  br label %latch
latch:
  %term = phi float [ %x, %read ], [ 0.0, %loop ]
  %total = fadd float %sum, %term
  %next = add nsw i32 %row, 1
  %more = icmp slt i32 %next, %end
  br i1 %more, label %loop, label %done
done:
  ret float %total
}
