; A compiler's assembly brings its own unit of debug information, which names sections as symbols and files by number.
; RUN: gcnc %s -filetype=hsaco -o %t && gcnc disassemble %t | FileCheck %s
; CHECK:      .file 1 "/work/kernel.hip"
; CHECK-NEXT: .loc 1 7 3
; CHECK-NEXT: s_nop 1
; CHECK-NEXT: .file 2 "/usr/include/math.h"
; CHECK-NEXT: .loc 2 90 0
; CHECK-NEXT: s_endpgm

  .amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
  .file 0 "/work" "kernel.hip" md5 0x00112233445566778899aabbccddeeff
  .file 1 "/work" "kernel.hip"
  .file 3 "/usr/include/math.h"
  .section .text.f,"ax",@progbits
f:
  .cfi_startproc
  .loc 1 7 3 prologue_end
  s_nop 1
  .loc 3 90 is_stmt 0
  s_endpgm
  .cfi_endproc

  .section .debug_abbrev,"",@progbits
  .byte 1, 0x11, 0 ; A unit with no children,
  .byte 0x10, 0x17 ; and with a line program.
  .byte 0, 0, 0
  .section .debug_info,"",@progbits
  .long .Lend-.Lstart
.Lstart:
  .short 5
  .byte 1, 8
  .long .debug_abbrev
  .byte 1
  .long .Lline_table_start
.Lend:

  .amdgpu_metadata
amdhsa.kernels: []
amdhsa.version: [1, 2]
  .end_amdgpu_metadata
  .section .debug_line,"",@progbits
.Lline_table_start:
