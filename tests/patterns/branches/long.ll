; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=fiji < %s | FileCheck %s

; A loop of more than 128 KiB.
; CHECK-LABEL: forward_and_back:
; CHECK: [[TOP:.LBB0_[0-9]+]]:
; CHECK-NEXT: s_cbranch_scc0 [[OUT:.LBB0_[0-9]+]]
; CHECK-DAG: {{^}}[[OUT]]:
; CHECK-DAG: s_branch [[TOP]]{{$}}
; CHECK: s_cbranch_scc1
; CHECK: s_sleep 1
define amdgpu_kernel void @forward_and_back() {
  call void asm sideeffect "
    top: s_cbranch_scc0 end
    .rept 33000
    v_nop
    .endr
    s_cbranch_scc1 top
    end: s_sleep 1", ""()
  ret void
}
