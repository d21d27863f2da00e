; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s --check-prefixes=CHECK,V6
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -amdhsa-code-object-version=4 < %s | FileCheck %s --check-prefixes=CHECK,V4

; Clang turns OpenCL's printf into stores to a buffer, which the runtime passes only if the metadata asks for it.
; V6: .offset: 80
; V4: .offset: 32
; CHECK-NEXT: .size: 8
; CHECK-NEXT: .value_kind: hidden_printf_buffer
; CHECK: amdhsa.printf:
; CHECK-NEXT: 1:1:4:%d
define amdgpu_kernel void @k(i64 %x) {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %at = getelementptr i8, ptr addrspace(4) %hidden, i64 72
  %buffer = load ptr addrspace(1), ptr addrspace(4) %at
  store i64 %x, ptr addrspace(1) %buffer
  ret void
}

!llvm.printf.fmts = !{!0}
!0 = !{!"1:1:4:%d"}
