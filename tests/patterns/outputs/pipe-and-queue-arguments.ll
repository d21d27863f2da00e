; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s

; A runtime binds a pipe and a device queue otherwise than a buffer.
; CHECK: .is_pipe: true
; CHECK: .value_kind: pipe
; CHECK: .value_kind: queue
define amdgpu_kernel void @k(ptr addrspace(1) %pipe, ptr addrspace(1) %queue) !kernel_arg_base_type !0 !kernel_arg_type_qual !1 {
  ret void
}

!0 = !{!"int", !"queue_t"}
!1 = !{!"pipe", !""}
