; In WGP mode, a barrier's acquire invalidates the cache only if some wave can have released global memory.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s

; CHECK-LABEL: writes_last:
; CHECK: s_barrier
; CHECK-NOT: buffer_gl0_inv
; CHECK: s_endpgm
define amdgpu_kernel void @writes_last(ptr addrspace(1) %global, ptr addrspace(3) %shared, i1 %again) {
  store i32 1, ptr addrspace(3) %shared
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store i32 2, ptr addrspace(1) %global
  ret void
}

; CHECK-LABEL: writes_in_a_loop:
; CHECK: s_barrier
; CHECK: buffer_gl0_inv
define amdgpu_kernel void @writes_in_a_loop(ptr addrspace(1) %global, ptr addrspace(3) %shared, i1 %again) {
  br label %loop
loop:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store i32 2, ptr addrspace(1) %global
  br i1 %again, label %loop, label %end
end:
  ret void
}

; One wave passes on what it has acquired from another group.
; CHECK-LABEL: acquires_first:
; CHECK: s_barrier
; CHECK: buffer_gl0_inv
define amdgpu_kernel void @acquires_first(ptr addrspace(1) %global, ptr addrspace(3) %shared, i1 %again) {
  %flag = load atomic i32, ptr addrspace(1) %global syncscope("agent") acquire, align 4
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void
}
