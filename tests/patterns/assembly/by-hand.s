; A kernel as a person writes it: with names for registers, a macro, a loop, a call and a table.
; RUN: gcnc run %s 'i32[4]' --global 4 | FileCheck %s
; RUN: gcnc %s -o %t.o && gcnc run %t.o 'i32[4]' --global 4 | FileCheck %s
; RUN: gcnc %s -filetype=hsaco -o - | gcnc disassemble - | gcnc run - 'i32[4]' --global 4 | FileCheck %s
; CHECK: argument 0: i32[4]: 16, 26, 36, 46

; With no `.loc`, an error names the line of this file.
; RUN: not gcnc run %s null 2>&1 | FileCheck %s --check-prefix=FAULT

; RUN: gcnc %s --report -filetype=null | FileCheck %s --check-prefix=REPORT
; REPORT: Kernel lookup
; REPORT-NEXT: VGPRs 4

; RUN: not gcnc %s -mcpu=gfx1030 -o %t.o 2>&1 | FileCheck %s --check-prefix=OTHER
; OTHER: the assembly is for amdgcn-amd-amdhsa--gfx906, and not for amdgcn-amd-amdhsa--gfx1030

  .amdgcn_target "amdgcn-amd-amdhsa--gfx906"

  .set out, 4
  value = 2

.macro address_of pair, symbol
  s_getpc_b64 s[\pair:\pair + 1]
  s_add_u32 s[\pair], s[\pair], \symbol@rel32@lo+4
  s_addc_u32 s[\pair + 1], s[\pair + 1], \symbol@rel32@hi+12
.endm

  .text
add_counter:
  v_add_u32 v[value], s8, v[value]
  s_setpc_b64 s[10:11]

  .globl lookup
  .p2align 8
lookup:
  s_load_dwordx2 s[out:out + 1], s[0:1], 0
  v_lshlrev_b32 v1, 2, v0 // The byte offset.
  address_of 6, table
  global_load_dword v[value], v1, s[6:7]
  s_waitcnt vmcnt(0) /* and */ lgkmcnt(0)
  s_mov_b32 s8, ROUNDS
  address_of 6, add_counter
1:
  s_swappc_b64 s[10:11], s[6:7]
  s_sub_u32 s8, s8, 1
  s_cmp_eq_u32 s8, 0
  s_cbranch_scc0 1b
; FAULT: by-hand.s:[[@LINE+1]]
  global_store_dword v1, v[value], s[out:out + 1]
  s_endpgm

ROUNDS = (table_end - table) / 4 - 1

  .rodata
table:
  .irp tens, 1, 2, 3, 4
  .long \tens * 10
  .endr
table_end:

  .p2align 6
  .amdhsa_kernel lookup
    .amdhsa_user_sgpr_kernarg_segment_ptr 1
    .amdhsa_next_free_vgpr .amdgcn.next_free_vgpr
    .amdhsa_next_free_sgpr max(.amdgcn.next_free_sgpr, 8)
  .end_amdhsa_kernel

  .amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: lookup
    .symbol: lookup.kd
    .args:
      - { .offset: 0, .size: 8, .value_kind: global_buffer }
    .kernarg_segment_size: 8
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .max_flat_workgroup_size: 64 ; One wave.
    .wavefront_size: 64
    .sgpr_count: 18
    .vgpr_count: 4
  .end_amdgpu_metadata
