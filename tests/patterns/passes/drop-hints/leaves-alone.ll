; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=drop-hints %s | FileCheck %s

; These have no result either, but they are not hints.
define void @barriers_and_traps() {
; CHECK-LABEL: define void @barriers_and_traps(
; CHECK-SAME: ) {
; CHECK-NEXT:    call void @llvm.amdgcn.wave.barrier()
; CHECK-NEXT:    call void @llvm.amdgcn.s.barrier()
; CHECK-NEXT:    call void @llvm.trap()
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
  call void @llvm.amdgcn.wave.barrier()
  call void @llvm.amdgcn.s.barrier()
  call void @llvm.trap()
  ret void
}
