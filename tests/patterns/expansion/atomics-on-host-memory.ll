; Without metadata the address may be fine-grained host memory, and PCIe has only add, swap and compare-and-swap.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s

; CHECK-LABEL: unknown:
; CHECK: global_atomic_cmpswap
define void @unknown(ptr addrspace(1) %p, i32 %v) {
  %r = atomicrmw or ptr addrspace(1) %p, i32 %v syncscope("agent") monotonic
  ret void
}

; CHECK-LABEL: narrow:
; CHECK: flat_atomic_cmpswap
define void @narrow(ptr %p, i8 %v) {
  %r = atomicrmw xor ptr %p, i8 %v monotonic
  ret void
}

; CHECK-LABEL: subtraction:
; CHECK: global_atomic_add
define void @subtraction(ptr addrspace(1) %p, i32 %v) {
  %r = atomicrmw sub ptr addrspace(1) %p, i32 %v monotonic
  ret void
}

; CHECK-LABEL: on_the_device:
; CHECK: global_atomic_or
; CHECK: global_atomic_umax
; CHECK: ds_and_b32
define void @on_the_device(ptr addrspace(1) %p, ptr addrspace(3) %lds, i32 %v) {
  %a = atomicrmw or ptr addrspace(1) %p, i32 %v monotonic, !amdgpu.no.remote.memory !{}
  %b = atomicrmw umax ptr addrspace(1) %p, i32 %v monotonic, !amdgpu.no.fine.grained.memory !{}
  %c = atomicrmw and ptr addrspace(3) %lds, i32 %v monotonic
  ret void
}
