; Every wrong line is reported, with its column, and nothing is written.
; RUN: rm -f %t.o; not gcnc %s -mcpu=gfx900 -o %t.o 2>&1 | FileCheck %s; test ! -e %t.o
; RUN: not gcnc %s -o %t.o 2>&1 | FileCheck %s --check-prefix=NONE
; NONE: does not say which processor

; CHECK: error: a register has the wrong width
; CHECK-NEXT: wrong-lines.s:[[@LINE+1]]:29
  v_add_f64 v[0:1], v[2:3], v4
; CHECK: error: the directive .frobnicate is unknown
; CHECK-NEXT: :[[@LINE+1]]:8
twice: .frobnicate
; CHECK: error: 'twice' is defined twice
; CHECK-NEXT: :[[@LINE+1]]:1
twice:
; CHECK: error: 256 does not fit 8 bits
; CHECK-NEXT: :[[@LINE+1]]:12
  .byte 1, 256
; CHECK: error: this instruction does not start on a multiple of 4 bytes
  s_nop 0
; CHECK: error: 'later' is not defined before this line
  .fill later
; CHECK: error: .org cannot go back from the offset 1
; CHECK-NEXT: :[[@LINE+1]]:8
  .org 0
; CHECK: error: no .file before this line has the number 3
  .loc 3 1

  .amdhsa_kernel twice
; CHECK: error: a kernel for gfx900 has no .amdhsa_accum_offset
; CHECK-NEXT: :[[@LINE+1]]:5
    .amdhsa_accum_offset 4
  .end_amdhsa_kernel

  .amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.kernels:
; CHECK: error: this map lacks .symbol
; CHECK-NEXT: :[[@LINE+1]]:5
  - .name: twice
  .end_amdgpu_metadata

; CHECK: error: the section .bss can hold only zeros
  .bss
  .long 1
; CHECK: error: this has no .endif
; CHECK-NEXT: :[[@LINE+1]]:3
  .if 1
