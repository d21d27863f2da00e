; RUN: llc -mtriple=amdgcn-- -mcpu=tahiti -verify-machineinstrs < %s | FileCheck -check-prefixes=GCN,SI %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck -check-prefixes=GCN,GFX9 %s

; Neighbours merge, and the scalar base and the offset stay out of VGPRs.
; GCN-LABEL: neighbours:
; SI: buffer_load_dwordx2 v[{{[0-9:]+}}], v[{{[0-9:]+}}], s[{{[0-9:]+}}], 0 addr64 offset:16
; GFX9: global_load_dwordx2 v[{{[0-9:]+}}], v{{[0-9]+}}, s[{{[0-9:]+}}] offset:16
define amdgpu_kernel void @neighbours(ptr addrspace(1) %memory) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = getelementptr [8 x i32], ptr addrspace(1) %memory, i32 %id, i32 4
  %second = getelementptr i32, ptr addrspace(1) %first, i32 1
  %a = load i32, ptr addrspace(1) %first
  %b = load i32, ptr addrspace(1) %second
  %sum = add i32 %a, %b
  store i32 %sum, ptr addrspace(1) %first
  ret void
}

; The scalar cache serves a uniform load until a store may have changed it.
; GCN-LABEL: uniform:
; GCN: s_load_dword s
; GCN: _store_dword
; GCN: {{buffer|global}}_load_dword
define amdgpu_kernel void @uniform(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %before = load i32, ptr addrspace(1) %in
  store i32 %before, ptr addrspace(1) %out
  %next = getelementptr i32, ptr addrspace(1) %in, i32 9
  %after = load i32, ptr addrspace(1) %next
  store i32 %after, ptr addrspace(1) %in
  ret void
}

@tile = addrspace(3) global [256 x float] undef

; GCN-LABEL: two_rows:
; GCN: ds_read2_b32 v[{{[0-9:]+}}], v{{[0-9]+}} offset1:64
define amdgpu_kernel void @two_rows(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = getelementptr float, ptr addrspace(3) @tile, i32 %id
  %second = getelementptr float, ptr addrspace(3) %first, i32 64
  %a = load float, ptr addrspace(3) %first
  %b = load float, ptr addrspace(3) %second
  %sum = fadd float %a, %b
  store float %sum, ptr addrspace(1) %out
  ret void
}
