; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s | FileCheck %s --check-prefixes=CHECK,CDNA2
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s --check-prefixes=CHECK,CDNA3
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s | FileCheck %s --check-prefixes=CHECK,RDNA2
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -mattr=+cumode < %s | FileCheck %s --check-prefixes=CHECK,CU
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s --check-prefixes=CHECK,RDNA3
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1201 < %s | FileCheck %s --check-prefixes=CHECK,RDNA4

; CHECK-LABEL: group_acquire:
; CDNA2: global_load_dword v0, v[0:1], off{{$}}
; CDNA3: global_load_dword v0, v[0:1], off sc0{{$}}
; RDNA2: global_load_dword v0, v[0:1], off glc{{$}}
; RDNA2-NEXT: s_waitcnt vmcnt(0)
; RDNA2-NEXT: buffer_gl0_inv
; CU: global_load_dword v0, v[0:1], off{{$}}
; RDNA3: global_load_b32 v0, v[0:1], off glc{{$}}
; RDNA3-NEXT: s_waitcnt vmcnt(0)
; RDNA3-NEXT: buffer_gl0_inv
; RDNA4: global_load_b32 v0, v[0:1], off scope:SCOPE_SE
; RDNA4-NEXT: s_wait_loadcnt 0x0
; RDNA4-NEXT: global_inv scope:SCOPE_SE
; CHECK-NOT: inv
; CHECK: s_setpc_b64
define i32 @group_acquire(ptr addrspace(1) %p) {
  %x = load atomic i32, ptr addrspace(1) %p syncscope("workgroup") acquire, align 4
  ret i32 %x
}

; CHECK-LABEL: device_acquire:
; CDNA2: off glc{{$}}
; CDNA2-NEXT: s_waitcnt vmcnt(0)
; CDNA2-NEXT: buffer_wbinvl1_vol
; CDNA3: off sc1{{$}}
; CDNA3-NEXT: s_waitcnt vmcnt(0)
; CDNA3-NEXT: buffer_inv sc1
; RDNA2: off glc dlc{{$}}
; RDNA2-NEXT: s_waitcnt vmcnt(0)
; RDNA2-NEXT: buffer_gl1_inv
; RDNA2-NEXT: buffer_gl0_inv
; RDNA3: off glc{{$}}
; RDNA4: global_inv scope:SCOPE_DEV
define i32 @device_acquire(ptr addrspace(1) %p) {
  %x = load atomic i32, ptr addrspace(1) %p syncscope("agent") acquire, align 4
  ret i32 %x
}

; The caller may have left stores, and a write-back must finish too.
; CHECK-LABEL: system_update:
; CDNA2: buffer_wbl2{{$}}
; CDNA2-NEXT: s_waitcnt vmcnt(0)
; CDNA2-NEXT: global_atomic_add
; CDNA2-NEXT: s_waitcnt vmcnt(0)
; CDNA2-NEXT: buffer_invl2
; CDNA2-NEXT: buffer_wbinvl1_vol
; CDNA3: buffer_wbl2 sc0 sc1
; CDNA3-NEXT: s_waitcnt vmcnt(0)
; CDNA3-NEXT: global_atomic_add v[0:1], v2, off sc1
; CDNA3-NEXT: s_waitcnt vmcnt(0)
; CDNA3-NEXT: buffer_inv sc0 sc1
; RDNA3: s_waitcnt_vscnt null, 0x0
; RDNA3-NEXT: global_atomic_add_u32
; RDNA3-NEXT: s_waitcnt_vscnt null, 0x0
; RDNA3-NEXT: buffer_gl1_inv
; RDNA4: global_wb scope:SCOPE_SYS
; RDNA4-NEXT: s_wait_storecnt 0x0
; RDNA4-NEXT: global_atomic_add_u32 v[0:1], v2, off scope:SCOPE_SYS
; RDNA4-NEXT: s_wait_storecnt 0x0
; RDNA4-NEXT: global_inv scope:SCOPE_SYS
define void @system_update(ptr addrspace(1) %p, i32 %x) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 %x acq_rel
  ret void
}

; CHECK-LABEL: barrier:
; CHECK: ds_{{write|store}}_b32
; CDNA3-NEXT: s_waitcnt lgkmcnt(0)
; CDNA3-NEXT: s_barrier
; CU-NEXT: s_waitcnt lgkmcnt(0)
; CU-NEXT: s_waitcnt_vscnt null, 0x0
; CU-NEXT: s_barrier
; CU-NEXT: s_setpc_b64
; RDNA4-NEXT: s_wait_storecnt_dscnt 0x0
; RDNA4-NEXT: s_barrier_signal -1
; RDNA4-NEXT: s_barrier_wait -1
; RDNA4-NEXT: global_inv scope:SCOPE_SE
define void @barrier(ptr addrspace(3) %p, i32 %x) {
  store i32 %x, ptr addrspace(3) %p
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void
}
