; Each call is reported, in every function.
; RUN: not opt -S -passes=refuse-intrinsics < %s 2>&1 | FileCheck %s
; RUN: not llc -mcpu=fiji < %s 2>&1 | FileCheck %s

; CHECK: error: the intrinsic `llvm.amdgcn.kill` is not supported
; CHECK-NEXT: <stdin>:[[@LINE+4]]:
; CHECK: error: the intrinsic `llvm.nonesuch` is not supported
; CHECK-NEXT: <stdin>:[[@LINE+3]]:
define amdgpu_kernel void @first() {
  call void @llvm.amdgcn.kill(i1 false)
  call void @llvm.nonesuch()
  ret void
}

; CHECK: error: the intrinsic `llvm.nonesuch` is not supported
; CHECK-NEXT: <stdin>:[[@LINE+2]]:
define void @second() {
  call void @llvm.nonesuch()
  ret void
}
