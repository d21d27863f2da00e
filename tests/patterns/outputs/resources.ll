; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=fiji < %s | FileCheck %s

define internal void @leaf() noinline {
  %array = alloca [100 x i32], addrspace(5)
  store volatile i32 0, ptr addrspace(5) %array
  call void asm sideeffect "v_mov_b32 v100, 0", "~{v100}"()
  ret void
}

; CHECK-LABEL: .amdhsa_kernel calls_leaf
; CHECK: .amdhsa_private_segment_fixed_size 4{{[0-9][0-9]$}}
; CHECK: .amdhsa_system_sgpr_private_segment_wavefront_offset 1
; CHECK: .amdhsa_uses_dynamic_stack 0
; CHECK: .amdhsa_next_free_vgpr 101
define amdgpu_kernel void @calls_leaf() #0 {
  call void @leaf()
  ret void
}

; CHECK-LABEL: .amdhsa_kernel calls_pointer
; CHECK: .amdhsa_uses_dynamic_stack 1
; CHECK: .amdhsa_next_free_vgpr 101
define amdgpu_kernel void @calls_pointer(ptr %callee) #0 {
  call void %callee()
  ret void
}

declare void @__ocml_missing()

; RUN: not llc -mtriple=amdgcn-amd-amdhsa -mcpu=fiji -filetype=hsaco < %s 2>&1 | FileCheck %s --check-prefix=LINK
; LINK: '__ocml_missing' is used but not defined
; LINK: ocml.bc

; CHECK-LABEL: .amdhsa_kernel calls_external
; CHECK: .amdhsa_uses_dynamic_stack 1
; CHECK: .amdhsa_next_free_vgpr 64
; CHECK: .amdhsa_next_free_sgpr 102
define amdgpu_kernel void @calls_external() {
  call void @__ocml_missing()
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,64" }
