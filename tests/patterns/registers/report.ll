; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=fiji -filetype=null --report < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=fiji -filetype=null --report=json < %s | FileCheck %s --check-prefix=JSON

; CHECK-LABEL: Kernel registers
; CHECK-NEXT: VGPRs 67 1 live at the peak, in the block at line 12
; CHECK: Waves per SIMD 3 limited by VGPRs (3 fewer would gain a wave)
; JSON: "kernel": "registers"
; JSON: "waves_per_simd": 3
; JSON: "resource": "vgprs"
; JSON-NEXT: "excess": 3
define amdgpu_kernel void @registers() "amdgpu-flat-work-group-size"="1,256" {
  call void asm sideeffect "", "{v66}"(i32 0)
  ret void
}

@tile = addrspace(3) global [16400 x i8] poison

; CHECK-LABEL: Kernel memory
; CHECK: LDS 16400 bytes
; CHECK: Waves per SIMD 3 limited by LDS (16 bytes less would gain a wave)
define amdgpu_kernel void @memory() "amdgpu-flat-work-group-size"="1,256" {
  store volatile i8 1, ptr addrspace(3) @tile
  ret void
}
