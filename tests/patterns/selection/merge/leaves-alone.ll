; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; The store between the loads may change the second dword.
; CHECK-LABEL: {{^}}store_between:
; CHECK: global_load_dword v{{[0-9]+}}
; CHECK: global_store_dword v[{{[0-9:]+}}]
; CHECK: global_load_dword v{{[0-9]+}}
define i32 @store_between(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %next = getelementptr i32, ptr addrspace(1) %p, i64 1
  %x = load i32, ptr addrspace(1) %p
  store i32 0, ptr addrspace(1) %q
  %y = load i32, ptr addrspace(1) %next
  %r = add i32 %x, %y
  ret i32 %r
}

; A wide store would overwrite the dword in the gap.
; CHECK-LABEL: {{^}}gap:
; CHECK-COUNT-2: global_store_dword v[{{[0-9:]+}}]
define void @gap(ptr addrspace(1) %p, i32 %x) {
  %third = getelementptr i32, ptr addrspace(1) %p, i64 2
  store i32 %x, ptr addrspace(1) %p
  store i32 %x, ptr addrspace(1) %third
  ret void
}

; Volatile accesses stay apart.
; CHECK-LABEL: {{^}}volatile:
; CHECK-COUNT-2: global_store_dword v[{{[0-9:]+}}]
define void @volatile(ptr addrspace(1) %p, i32 %x) {
  %next = getelementptr i32, ptr addrspace(1) %p, i64 1
  store volatile i32 %x, ptr addrspace(1) %p
  store volatile i32 %x, ptr addrspace(1) %next
  ret void
}
