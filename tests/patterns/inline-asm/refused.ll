; RUN: not llc -mtriple=amdgcn-amd-amdhsa -mcpu=fiji < %s 2>&1 | FileCheck %s

; A literal has 32 bits.
; CHECK: error: in inline assembly 's_mov_b64 s[0:1], 0x123456789': a constant does not fit a 32-bit literal
; CHECK-NEXT: :7:
define amdgpu_kernel void @wide_constant() {
  call void asm sideeffect "s_mov_b64 s[0:1], 0x123456789", ""()
  ret void
}
