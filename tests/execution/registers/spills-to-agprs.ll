; 320 dwords are live at once. A group of 256 leaves a wave all 512 registers, so none goes to scratch memory.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s
; CHECK: v_accvgpr_write_b32
; CHECK: ScratchSize: 0
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -filetype=null --report < %s | FileCheck %s --check-prefix=REPORT
; REPORT: VGPRs {{3[0-9][0-9]}}
; CPUS: gfx908 gfx90a gfx942
; LAUNCH: --check --global 2 i32[640]:0..
; EXPECT: 0=1,2,3

define amdgpu_kernel void @k(ptr addrspace(1) %data) "amdgpu-flat-work-group-size"="1,256" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr [320 x i32], ptr addrspace(1) %data, i32 %id
  %all = load <320 x i32>, ptr addrspace(1) %own, align 4
  fence syncscope("agent") acq_rel
  %next = add <320 x i32> %all, splat (i32 1)
  store <320 x i32> %next, ptr addrspace(1) %own, align 4
  ret void
}
