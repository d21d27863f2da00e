; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s | FileCheck %s --check-prefixes=CHECK,CDNA2
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s --check-prefixes=CHECK,CDNA3
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s --check-prefixes=CHECK,RDNA3
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1201 < %s | FileCheck %s --check-prefixes=CHECK,RDNA4

; CHECK-LABEL: any_memory:
; CHECK: global_atomic_cmpswap
define float @any_memory(ptr addrspace(1) %p, float %x) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic
  ret float %old
}

; CHECK-LABEL: device_scope:
; CDNA2: global_atomic_cmpswap
; CDNA3: global_atomic_add_f32
; RDNA3: global_atomic_cmpswap
; RDNA4: global_atomic_add_f32
define float @device_scope(ptr addrspace(1) %p, float %x) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %x syncscope("agent") monotonic
  ret float %old
}

; CHECK-LABEL: device_scope_integer:
; CDNA2: global_atomic_cmpswap
; CDNA3: global_atomic_and
; RDNA3: global_atomic_cmpswap
; RDNA4: global_atomic_and
define i32 @device_scope_integer(ptr addrspace(1) %p, i32 %x) {
  %old = atomicrmw and ptr addrspace(1) %p, i32 %x syncscope("agent") monotonic
  ret i32 %old
}

; CDNA 2's instruction would flush denormals.
; CHECK-LABEL: coarse_grained:
; CDNA2: global_atomic_cmpswap
; CDNA3: global_atomic_add_f32
; RDNA3: global_atomic_add_f32
; RDNA4: global_atomic_add_f32
define float @coarse_grained(ptr addrspace(1) %p, float %x) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic, !amdgpu.no.fine.grained.memory !0
  ret float %old
}

; CHECK-LABEL: may_flush:
; CHECK: global_atomic_add_f32
define float @may_flush(ptr addrspace(1) %p, float %x) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic, !amdgpu.no.fine.grained.memory !0, !amdgpu.ignore.denormal.mode !0
  ret float %old
}

; CHECK-LABEL: double:
; CDNA2: global_atomic_add_f64
; CDNA3: global_atomic_add_f64
; RDNA3: global_atomic_cmpswap
; RDNA4: global_atomic_cmpswap
define double @double(ptr addrspace(1) %p, double %x) {
  %old = atomicrmw fadd ptr addrspace(1) %p, double %x syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !0
  ret double %old
}

; CHECK-LABEL: minimum:
; CDNA2: global_atomic_cmpswap
; CDNA3: global_atomic_cmpswap
; RDNA3: global_atomic_min_f32
; RDNA4: global_atomic_min_num_f32
define float @minimum(ptr addrspace(1) %p, float %x) {
  %old = atomicrmw fmin ptr addrspace(1) %p, float %x syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !0
  ret float %old
}

; CHECK-LABEL: halves:
; CDNA2: ds_cmpst
; CDNA3: ds_pk_add_rtn_f16
; RDNA3: ds_cmpstore
; RDNA4: ds_pk_add_rtn_f16
define <2 x half> @halves(ptr addrspace(3) %p, <2 x half> %x) {
  %old = atomicrmw fadd ptr addrspace(3) %p, <2 x half> %x monotonic
  ret <2 x half> %old
}

; CHECK-LABEL: pair_of_floats:
; CHECK: global_atomic_cmpswap
define <2 x float> @pair_of_floats(ptr addrspace(1) %p, <2 x float> %x) {
  %old = atomicrmw fadd ptr addrspace(1) %p, <2 x float> %x syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !0
  ret <2 x float> %old
}

; CHECK-LABEL: lds_swap:
; CDNA3: ds_cmpst_rtn_b32 v0, v0, v1, v2
; RDNA3: ds_cmpstore_rtn_b32 v0, v0, v2, v1
define i32 @lds_swap(ptr addrspace(3) %p, i32 %expected, i32 %new) {
  %pair = cmpxchg ptr addrspace(3) %p, i32 %expected, i32 %new monotonic monotonic
  %old = extractvalue { i32, i1 } %pair, 0
  ret i32 %old
}

!0 = !{}
