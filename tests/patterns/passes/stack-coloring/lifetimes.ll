; RUN: opt -S -passes=stack-coloring %s | FileCheck %s

declare void @use(ptr addrspace(5))

; CHECK-LABEL: @in_turn(
; CHECK-NEXT: %large = alloca [64 x i8], align 16
; CHECK-NEXT: call void @use(ptr addrspace(5) %large)
; CHECK-NEXT: call void @use(ptr addrspace(5) %large)
define void @in_turn(i1 %again) {
  %small = alloca [8 x i8], align 16, addrspace(5)
  %large = alloca [64 x i8], align 4, addrspace(5)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %small)
  call void @use(ptr addrspace(5) %small)
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %small)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %large)
  call void @use(ptr addrspace(5) %large)
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %large)
  ret void
}

; CHECK-LABEL: @nested(
; CHECK-COUNT-2: = alloca
define void @nested(i1 %again) {
  %small = alloca [8 x i8], align 16, addrspace(5)
  %large = alloca [64 x i8], align 4, addrspace(5)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %small)
  call void @use(ptr addrspace(5) %small)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %large)
  call void @use(ptr addrspace(5) %large)
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %large)
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %small)
  ret void
}

; The large one is still live when the next trip starts the small one.
; CHECK-LABEL: @round_a_loop(
; CHECK-COUNT-2: = alloca
define void @round_a_loop(i1 %again) {
  %small = alloca [8 x i8], align 16, addrspace(5)
  %large = alloca [64 x i8], align 4, addrspace(5)
  br label %loop
loop:
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %small)
  call void @use(ptr addrspace(5) %small)
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %small)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %large)
  call void @use(ptr addrspace(5) %large)
  br i1 %again, label %loop, label %done
done:
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %large)
  ret void
}
