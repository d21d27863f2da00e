; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s

; CHECK: .value_kind: hidden_dynamic_lds_size
; CHECK: .vec_type_hint: uint4
define amdgpu_kernel void @k(ptr addrspace(3) %lds) !vec_type_hint !{<4 x i32> undef, i32 0} {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %word = load i32, ptr addrspace(4) %hidden
  store i32 %word, ptr addrspace(3) %lds
  ret void
}
