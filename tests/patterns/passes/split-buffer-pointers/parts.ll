; RUN: opt -S -passes=split-buffer-pointers,dce %s | FileCheck %s

; A loop steps only the offset, so the descriptor needs no phi.
; CHECK-LABEL: @stepped(
; CHECK-NOT: phi i128
; CHECK: [[OFFSET:%.*]] = phi i32 [ 0, %entry ], [ [[NEXT:%.*]], %loop ]
; CHECK-NOT: phi i128
; CHECK: call void @llvm.amdgcn.raw.buffer.store.i32(i32 0, <4 x i32> {{%.*}}, i32 [[OFFSET]], i32 0, i32 0)
; CHECK-NEXT: [[NEXT]] = add i32 [[OFFSET]], 4
define void @stepped(ptr addrspace(8) %descriptor, i1 %again) {
entry:
  %start = addrspacecast ptr addrspace(8) %descriptor to ptr addrspace(7)
  br label %loop
loop:
  %at = phi ptr addrspace(7) [ %start, %entry ], [ %next, %loop ]
  store i32 0, ptr addrspace(7) %at
  %next = getelementptr i32, ptr addrspace(7) %at, i32 1
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; A buffer access has no ordering of its own.
; CHECK-LABEL: @ordered(
; CHECK: fence syncscope("agent") release
; CHECK: call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1,
; CHECK-NEXT: fence syncscope("agent") acquire
; CHECK: call i32 @llvm.amdgcn.raw.atomic.buffer.load.i32({{.*}}, i32 0, i32 536870912)
; CHECK-NOT: fence
; CHECK: call i32 @llvm.amdgcn.raw.buffer.load.i32({{.*}}, i32 0, i32 -2147483648)
define void @ordered(ptr addrspace(7) %pointer) {
  atomicrmw add ptr addrspace(7) %pointer, i32 1 syncscope("agent") seq_cst
  load atomic i32, ptr addrspace(7) %pointer monotonic, align 4
  load volatile i32, ptr addrspace(7) %pointer
  ret void
}
