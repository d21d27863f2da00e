; RUN: not llc -mtriple=amdgcn-amd-amdhsa -mcpu=fiji < %s 2>&1 | FileCheck %s

; The hardware would zero-extend the literal.
; CHECK: error: in inline assembly 's_mov_b64 s[0:1], -17': a constant does not fit a 32-bit literal
; CHECK-NEXT: :7:
define amdgpu_kernel void @wide_constant() {
  call void asm sideeffect "s_mov_b64 s[0:1], -17", ""()
  ret void
}
