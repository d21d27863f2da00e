; RUN: llc -mtriple=amdgcn--amdhsa -mcpu=fiji:xnack+ < %s 2>&1 | FileCheck %s
; RUN: not llc -mtriple=amdgcn-amd-amdhsa < %s 2>&1 | FileCheck %s --check-prefix=MIXED
; RUN: not llc -mcpu=fiji < %s 2>&1 | FileCheck %s --check-prefix=NO-OS

; CHECK: warning: xnack 'On' was requested for a processor that does not support it!
; CHECK: .amdgcn_target "amdgcn-unknown-amdhsa--gfx803"
; MIXED: error: this function's "target-cpu" is not that of those before it
; NO-OS: error: llvm.amdgcn.dispatch.ptr needs a runtime

define amdgpu_kernel void @first(ptr addrspace(1) %out) "target-cpu"="gfx900" {
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  store ptr addrspace(4) %packet, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @second() "target-cpu"="gfx1030" {
  ret void
}
