; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906:xnack-:sramecc+ < %s | FileCheck %s --check-prefixes=HSA,V6
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -mattr=-xnack,+sramecc -amdhsa-code-object-version=4 < %s | FileCheck %s --check-prefixes=HSA,V4
; RUN: llc -mtriple=amdgcn-mesa-mesa3d -mcpu=fiji < %s | FileCheck %s --check-prefixes=CONFIG,MESA
; RUN: llc -march=amdgcn -mcpu=tahiti < %s | FileCheck %s --check-prefixes=CONFIG --implicit-check-not=amd_kernel_code_t

; HSA: .amdgcn_target "amdgcn-amd-amdhsa--gfx906:sramecc+:xnack-"
; V6: .amdhsa_kernarg_size 272
; V4: .amdhsa_kernarg_size 72
; HSA: .amdhsa_float_denorm_mode_32 0
; HSA: ; FloatMode: 192
; HSA: .offset: 8
; HSA-NEXT: .pointee_align: 16
; HSA-NEXT: .size: 4
; HSA-NEXT: .value_kind: dynamic_shared_pointer
; HSA-NEXT: .offset: 16
; V6: .value_kind: hidden_block_count_x
; V4: .value_kind: hidden_global_offset_x
; V6-NOT: hidden_hostcall_buffer
; V4: .value_kind: hidden_none
; HSA: .max_flat_workgroup_size: 64

; CONFIG: .section .AMDGPU.config
; CONFIG-NEXT: .long 47176
; MESA: .amd_kernel_code_t
; MESA: float_mode = 192
; MESA: kernarg_segment_byte_size = 28
define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(3) align 16 %shared) #0 {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %first = load i32, ptr addrspace(4) %hidden
  store i32 %first, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,64" "amdgpu-no-hostcall-ptr" "denormal-fp-math-f32"="preserve-sign" }
