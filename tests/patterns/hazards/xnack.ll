; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s --check-prefixes=CHECK,ANY
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900:xnack- < %s | FileCheck %s --check-prefixes=CHECK,OFF

; The second load would destroy the address that a replay of the first needs.
; CHECK-LABEL: replay:
; CHECK: global_load_dword v4
; ANY-NEXT: s_nop 0
; OFF-NOT: s_nop
; CHECK: global_load_dword v0
define amdgpu_kernel void @replay() {
  call void asm sideeffect "
    global_load_dword v4, v[0:1], off
    global_load_dword v0, v[2:3], off", ""()
  ret void
}
