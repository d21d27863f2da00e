; RUN: not llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s 2>&1 | FileCheck %s

; A wait that is inserted after the call would move its target.
; CHECK: error: in inline assembly 's_call_b64 s[8:9], 1': a branch by a number of dwords is not supported
define amdgpu_kernel void @call_by_distance() {
  call void asm sideeffect "s_call_b64 s[8:9], 1", "~{s8},~{s9}"()
  ret void
}
