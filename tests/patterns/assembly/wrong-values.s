; What is wrong with a value shows once all lines are read.
; RUN: not gcnc %s -mcpu=gfx900 -o %t.o 2>&1 | FileCheck %s

kernel:
; CHECK: error: '.Lnowhere' is not defined
; CHECK-NEXT: :[[@LINE+1]]:12
  s_branch .Lnowhere
; CHECK: error: '2' is not defined
  s_branch 2f
; CHECK: error: a branch must go to an instruction in its own section
  s_branch variable
; CHECK: error: this is beyond the 128 KiB that a branch can reach
  s_branch far
  .fill 40000, 4, 0
far:

  .rodata
variable:
; CHECK: error: an address can only have a number added
  .long variable * 2
; CHECK: error: 'circle' is defined by means of itself
circle = circle + 1

  .amdhsa_kernel kernel
    .amdhsa_next_free_sgpr 8
; CHECK: error: .amdhsa_next_free_vgpr can be 256 at most
; CHECK-NEXT: :[[@LINE+1]]:28
    .amdhsa_next_free_vgpr vgprs
  .end_amdhsa_kernel
vgprs = 300
