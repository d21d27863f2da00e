; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s

; CHECK-LABEL: forms:
; CHECK: v_add_f32_e32 v0, 0x3fc00000, v1
; CHECK-NEXT: v_add_f32_e64 v0, -|v1|, s0 clamp
; CHECK-NEXT: v_mov_b32_e64 v0, 17
; CHECK-NEXT: v_mov_b32_sdwa v0, sext(v1) dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:BYTE_1
; CHECK-NEXT: v_pk_add_f16 v0, v1, v2 op_sel_hi:[0,1]
; CHECK-NEXT: .long 0xbf800000
define amdgpu_kernel void @forms() {
  call void asm sideeffect "
    v_add_f32 v0, 1.5, v1 ; short
    v_add_f32 v0, -|v1|, s0 clamp // long
    V_MOV_B32_e64 v0, 2*8+1
    v_mov_b32 v0, sext(v1) src0_sel:BYTE_1
    v_pk_add_f16 v0, v1, v2 op_sel_hi:[0,1]
    .long 0xbf800000", ""()
  ret void
}

; CHECK-LABEL: operands:
; CHECK: v_add3_u32 v7, s{{[0-9]+}}, -5, 5
define amdgpu_kernel void @operands(i32 %x) {
  %sum = call i32 asm sideeffect "v_add3_u32 $0, ${1}, $2, ${2:n}", "={v7},s,i"(i32 %x, i32 -5)
  ret void
}
