; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900:xnack- < %s | FileCheck %s

; CHECK-LABEL: in_order:
; CHECK: s_waitcnt vmcnt(2){{$}}
; CHECK-NEXT: v_mov_b32
define amdgpu_kernel void @in_order() {
  call void asm sideeffect "
    global_load_dword v0, v[2:3], off
    global_load_dword v1, v[2:3], off
    global_store_dword v[2:3], v4, off
    v_mov_b32 v5, v0", ""()
  ret void
}

; Scalar loads end in any order.
; CHECK-LABEL: scalar_loads:
; CHECK: s_waitcnt lgkmcnt(0){{$}}
; CHECK-NEXT: s_mov_b32
define amdgpu_kernel void @scalar_loads() {
  call void asm sideeffect "
    s_load_dword s0, s[4:5], 0
    s_load_dword s1, s[4:5], 4
    s_mov_b32 s2, s0", ""()
  ret void
}

; So do flat ones that may reach LDS.
; CHECK-LABEL: flat:
; CHECK: s_waitcnt vmcnt(0) lgkmcnt(0)
; CHECK-NEXT: v_mov_b32
define amdgpu_kernel void @flat() {
  call void asm sideeffect "
    flat_load_dword v0, v[2:3]
    flat_load_dword v1, v[2:3]
    v_mov_b32 v5, v0", ""()
  ret void
}

; CHECK-LABEL: overwrite:
; CHECK: ds_read_b32 v0, v1
; CHECK-NEXT: ds_read_b32 v0, v2
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
define amdgpu_kernel void @overwrite() {
  call void asm sideeffect "
    ds_read_b32 v0, v1
    ds_read_b32 v0, v2
    v_mov_b32 v0, 0", ""()
  ret void
}

; The path with the fewest later loads decides.
; CHECK-LABEL: join:
; CHECK: s_waitcnt lgkmcnt(1)
; CHECK-NEXT: v_mov_b32
define amdgpu_kernel void @join() {
  call void asm sideeffect "
    ds_read_b32 v0, v1
    s_cbranch_scc0 1f
    ds_read_b32 v2, v1
    1: ds_read_b32 v3, v1
    v_mov_b32 v4, v0", ""()
  ret void
}

; CHECK-LABEL: barrier_in_loop:
; CHECK: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: s_barrier
define amdgpu_kernel void @barrier_in_loop() {
  call void asm sideeffect "
    top: s_barrier
    ds_write_b32 v0, v1
    s_cbranch_scc0 top", ""()
  ret void
}

; CHECK-LABEL: merged:
; CHECK: s_waitcnt lgkmcnt(1)
; CHECK-NEXT: v_mov_b32
; CHECK-NEXT: v_mov_b32
define amdgpu_kernel void @merged() {
  call void asm sideeffect "
    ds_read_b32 v0, v4
    ds_read_b32 v1, v4
    ds_read_b32 v2, v4
    v_mov_b32 v5, v0
    v_mov_b32 v6, v1", ""()
  ret void
}

; CHECK-LABEL: store_after_scalar_load:
; CHECK: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: global_store_dword
define amdgpu_kernel void @store_after_scalar_load() {
  call void asm sideeffect "
    s_load_dword s0, s[4:5], 0
    global_store_dword v0, v1, s[4:5]", ""()
  ret void
}
