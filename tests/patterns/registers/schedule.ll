; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; CHECK-LABEL: loads_start_early:
; CHECK: global_load_dword
; CHECK-NOT: s_waitcnt
; CHECK: global_load_dword
; CHECK: v_sqrt_f32
define float @loads_start_early(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %a = load float, ptr addrspace(1) %p
  %root = call afn float @llvm.sqrt.f32(float %a)
  %b = load float, ptr addrspace(1) %q
  %sum = fadd float %root, %b
  ret float %sum
}

; CHECK-LABEL: but_not_before_a_store:
; CHECK: global_store_dword
; CHECK: global_load_dword
define float @but_not_before_a_store(ptr addrspace(1) %p, ptr addrspace(1) %q, float %x) {
  store float %x, ptr addrspace(1) %p
  %b = load float, ptr addrspace(1) %q
  ret float %b
}

; In source order 48 values are live at once. Element by element, the kernel leaves room for ten waves.
; CHECK-LABEL: element_by_element:
; CHECK: Occupancy: 10
define amdgpu_kernel void @element_by_element(ptr addrspace(1) %p) "amdgpu-flat-work-group-size"="1,256" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr <16 x float>, ptr addrspace(1) %p, i32 %id
  %x = load <16 x float>, ptr addrspace(1) %own
  %floor = call <16 x float> @llvm.floor.v16f32(<16 x float> %x)
  %ceil = call <16 x float> @llvm.ceil.v16f32(<16 x float> %x)
  %product = fmul <16 x float> %floor, %ceil
  %result = fsub <16 x float> %product, %x
  store <16 x float> %result, ptr addrspace(1) %own
  ret void
}
