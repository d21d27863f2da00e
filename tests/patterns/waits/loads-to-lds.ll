; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s

; Two loads to LDS overlap, and a read of LDS waits for both.
; CHECK-LABEL: read_afterwards:
; CHECK: global_load_dword {{.*}} lds
; CHECK-NOT: vmcnt
; CHECK: global_load_dword {{.*}} offset:256 lds
; CHECK: s_waitcnt vmcnt(0)
; CHECK: ds_read_b32
define i32 @read_afterwards(ptr addrspace(1) %from, ptr addrspace(3) inreg %to) {
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %from, ptr addrspace(3) %to, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %from, ptr addrspace(3) %to, i32 4, i32 256, i32 0)
  %value = load i32, ptr addrspace(3) %to
  ret i32 %value
}

; A release within the group covers the write to LDS.
; CHECK-LABEL: released:
; CHECK: global_load_dword {{.*}} lds
; CHECK: s_waitcnt vmcnt(0)
; CHECK: global_store_dword
define void @released(ptr addrspace(1) %from, ptr addrspace(3) inreg %to, ptr addrspace(1) %flag) {
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %from, ptr addrspace(3) %to, i32 4, i32 0, i32 0)
  store atomic i32 1, ptr addrspace(1) %flag syncscope("workgroup") release, align 4
  ret void
}
