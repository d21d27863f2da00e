; The sum rounds to nearest, so it must stay ahead of the change of mode.
; RUN: opt -S -passes=sink < %s | FileCheck %s
; CHECK: fadd
; CHECK: @llvm.amdgcn.s.setreg

define void @f(ptr addrspace(1) %out, float %x, i1 %c) {
entry:
  %sum = fadd float %x, 1.0
  call void @llvm.set.rounding(i32 2)
  br i1 %c, label %use, label %done
use:
  store float %sum, ptr addrspace(1) %out
  br label %done
done:
  call void @llvm.set.rounding(i32 1)
  ret void
}
