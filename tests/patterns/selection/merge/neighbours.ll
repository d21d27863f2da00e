; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s

; Two neighbouring stores become one, in whatever order they come.
; CHECK-LABEL: {{^}}stores:
; CHECK-NOT: global_store_dword{{ }}
; CHECK: global_store_dwordx2
; CHECK-NOT: global_store_dword{{ }}
; CHECK: s_setpc_b64
define void @stores(ptr addrspace(1) %p, i32 %x, i32 %y) {
  %next = getelementptr i32, ptr addrspace(1) %p, i64 1
  store i32 %y, ptr addrspace(1) %next
  store i32 %x, ptr addrspace(1) %p
  ret void
}

; Two LDS stores need not be neighbours, since ds_write2 has an offset for each.
; CHECK-LABEL: {{^}}lds_pair:
; CHECK: ds_write2_b32 v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}} offset1:5
define void @lds_pair(ptr addrspace(3) %p, i32 %x, i32 %y) {
  %far = getelementptr i32, ptr addrspace(3) %p, i32 5
  store i32 %x, ptr addrspace(3) %p
  store i32 %y, ptr addrspace(3) %far
  ret void
}

; Neighbouring scalar loads become one.
; CHECK-LABEL: {{^}}scalar_loads:
; CHECK-NOT: s_load_dword{{ }}
; CHECK: s_load_dwordx2
; CHECK-NOT: s_load_dword{{ }}
; CHECK: s_setpc_b64
define i32 @scalar_loads(ptr addrspace(4) inreg %p) {
  %next = getelementptr i32, ptr addrspace(4) %p, i64 1
  %x = load i32, ptr addrspace(4) %p
  %y = load i32, ptr addrspace(4) %next
  %r = add i32 %x, %y
  ret i32 %r
}
