; RUN: opt -S -passes=fix-irreducible %s | FileCheck %s
; Both entries of the cycle are reached through one header, and no block is copied.

; CHECK-COUNT-2: store volatile
; CHECK-NOT: store
; CHECK: [[WHICH:%.+]] = phi i32 [ 0, %{{.*}} ], [ 1, %{{.*}} ]
; CHECK-NEXT: icmp eq i32 [[WHICH]]
define void @cycle(i1 %c, i1 %d, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %left, label %right
left:
  %x = phi i32 [ 1, %entry ], [ %y, %right ]
  store volatile i32 %x, ptr addrspace(1) %p
  br label %right
right:
  %y = phi i32 [ 2, %entry ], [ %x, %left ]
  store volatile i32 %y, ptr addrspace(1) %p
  br i1 %d, label %left, label %exit
exit:
  ret void
}
