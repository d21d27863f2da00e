; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s
; The hints ask for all the loads first. That would take 80 VGPRs, and the kernel may have 64.

; CHECK: global_load
; CHECK: v_xor
; CHECK: global_load
; CHECK: ScratchSize: 0
define amdgpu_kernel void @loads_first(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p0 = getelementptr [5 x <16 x i32>], ptr addrspace(1) %p, i32 %id
  %x0 = load <16 x i32>, ptr addrspace(1) %p0
  %p1 = getelementptr <16 x i32>, ptr addrspace(1) %p0, i32 1
  %a1 = load <16 x i32>, ptr addrspace(1) %p1
  %x1 = xor <16 x i32> %x0, %a1
  %p2 = getelementptr <16 x i32>, ptr addrspace(1) %p0, i32 2
  %a2 = load <16 x i32>, ptr addrspace(1) %p2
  %x2 = xor <16 x i32> %x1, %a2
  %p3 = getelementptr <16 x i32>, ptr addrspace(1) %p0, i32 3
  %a3 = load <16 x i32>, ptr addrspace(1) %p3
  %x3 = xor <16 x i32> %x2, %a3
  %p4 = getelementptr <16 x i32>, ptr addrspace(1) %p0, i32 4
  %a4 = load <16 x i32>, ptr addrspace(1) %p4
  %x4 = xor <16 x i32> %x3, %a4
  store <16 x i32> %x4, ptr addrspace(1) %p0
  call void @llvm.amdgcn.sched.group.barrier(i32 32, i32 20, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 2, i32 64, i32 0)
  ret void
}
