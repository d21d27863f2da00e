; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s
; LAUNCH: --check --kernel closed --global 2 u32[]:1,2
; EXPECT: 0=1,2147483650

; CHECK-LABEL: closed:
; CHECK: v_bfrev_b32
; CHECK: global_load_dword
define amdgpu_kernel void @closed(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %reversed = call i32 @llvm.bitreverse(i32 %id)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %old = load i32, ptr addrspace(1) %at
  %new = xor i32 %old, %reversed
  store i32 %new, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: open_to_loads:
; CHECK: global_load_dword
; CHECK: v_bfrev_b32
define amdgpu_kernel void @open_to_loads(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %reversed = call i32 @llvm.bitreverse(i32 %id)
  call void @llvm.amdgcn.sched.barrier(i32 144)
  %old = load i32, ptr addrspace(1) %at
  %new = xor i32 %old, %reversed
  store i32 %new, ptr addrspace(1) %at
  ret void
}
