; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s

; A statement that recurs is assembled once, and gets each occurrence's registers. A register in its text stays.
; CHECK-LABEL: registers:
; CHECK: v_add3_u32 v10, v11, v2, v11
; CHECK: v_add3_u32 v12, v13, v2, v13
; CHECK: v_add3_u32 v2, v2, v2, v2
; CHECK: v_add3_u32 v14, s9, v2, s9
define amdgpu_kernel void @registers(i32 %x) {
  call i32 asm sideeffect "v_add3_u32 $0, $1, v2, $1", "={v10},{v11}"(i32 %x)
  call i32 asm sideeffect "v_add3_u32 $0, $1, v2, $1", "={v12},{v13}"(i32 %x)
  call i32 asm sideeffect "v_add3_u32 $0, $1, v2, $1", "={v2},{v2}"(i32 %x)
  call i32 asm sideeffect "v_add3_u32 $0, $1, v2, $1", "={v14},{s9}"(i32 %x)
  ret void
}

; The short form cannot reach the half of v200.
; CHECK-LABEL: forms:
; CHECK: v_sqrt_f16_e32 v10.l, v10.l
; CHECK: v_sqrt_f16_e32 v11.l, v11.l
; CHECK: v_sqrt_f16_e64 v200.l, v200.l
; CHECK: v_sqrt_f16_e32 v12.l, v12.l
define amdgpu_kernel void @forms() "amdgpu-flat-work-group-size"="1,64" {
  call i32 asm sideeffect "v_sqrt_f16 $0, $0", "={v10}"()
  call i32 asm sideeffect "v_sqrt_f16 $0, $0", "={v11}"()
  call i32 asm sideeffect "v_sqrt_f16 $0, $0", "={v200}"()
  call i32 asm sideeffect "v_sqrt_f16 $0, $0", "={v12}"()
  ret void
}

; An operand's name may be part of another.
; CHECK-LABEL: pasted:
; CHECK: v_mov_b32_e32 v1, v10
; CHECK: v_mov_b32_e32 v2, v20
; CHECK: v_mov_b32_e32 v3, v30
define amdgpu_kernel void @pasted() {
  call i32 asm sideeffect "v_mov_b32 $0, ${0}0", "={v1}"()
  call i32 asm sideeffect "v_mov_b32 $0, ${0}0", "={v2}"()
  call i32 asm sideeffect "v_mov_b32 $0, ${0}0", "={v3}"()
  ret void
}
