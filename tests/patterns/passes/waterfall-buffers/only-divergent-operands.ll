; RUN: opt -S -passes=waterfall-buffers %s | FileCheck %s

; A kernel's arguments are the same in all lanes.
; CHECK-LABEL: @uniform(
; CHECK-NOT: readfirstlane
; CHECK: ret void
define amdgpu_kernel void @uniform(<4 x i32> %descriptor, i32 %offset) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 1, <4 x i32> %descriptor, i32 %id, i32 %offset, i32 0)
  ret void
}

; The counter is uniform on each trip, but the lanes leave the loop with different counts.
; CHECK-LABEL: @after_a_divergent_loop(
; CHECK: [[CHOSEN:%.*]] = call i32 @llvm.amdgcn.readfirstlane{{.*}}(i32 %offset)
; CHECK: @llvm.amdgcn.raw.buffer.store{{.*}}<4 x i32> %descriptor, i32 0, i32 [[CHOSEN]], i32 0)
define amdgpu_kernel void @after_a_divergent_loop(<4 x i32> %descriptor) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %id
  br i1 %more, label %loop, label %exit
exit:
  %offset = shl i32 %next, 2
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 1, <4 x i32> %descriptor, i32 0, i32 %offset, i32 0)
  ret void
}
