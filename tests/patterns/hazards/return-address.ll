; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1201 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+wavefrontsize64 < %s | FileCheck %s

; The caller cannot wait for the call's own write of s[30:31].
; CHECK-LABEL: leaf:
; CHECK: {{s_wait_alu|s_waitcnt_depctr}} 0xfffe
; CHECK: s_setpc_b64 s[30:31]
define void @leaf() {
  ret void
}
