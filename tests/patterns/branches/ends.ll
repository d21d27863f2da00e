; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=fiji < %s | FileCheck %s

; Both paths share one end, with no jump to it.
; CHECK: s_cbranch_scc{{[01]}} [[END:.LBB0_[0-9]+]]
; CHECK: flat_store_dword
; CHECK-NEXT: [[END]]:
; CHECK-NEXT: s_endpgm
define amdgpu_kernel void @guarded(ptr addrspace(1) %out, i32 %count) {
  %empty = icmp eq i32 %count, 0
  br i1 %empty, label %done, label %work
work:
  store i32 %count, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
