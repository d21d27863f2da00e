; The text of a linked code object still runs after an edit that moves its code and data.
; RUN: gcnc %S/by-hand.s -filetype=hsaco -o - | gcnc disassemble - \
; RUN:   | sed 's/^\ts_load_dwordx2.*/&\n\t.fill 300, 4, 0xbf800000/; s/^table:/.zero 64\n&/; s/0x0000000a/100/' \
; RUN:   | gcnc run - 'i32[2]' --global 2 | FileCheck %s --check-prefix=EDITED
; EDITED: argument 0: i32[2]: 106, 26

; What no directive or instruction gives stays data: here a reserved bit of a descriptor, and an image load.
; RUN: gcnc %s -filetype=hsaco -o - | gcnc disassemble - | FileCheck %s
; CHECK:      odd:
; CHECK-NEXT: .long 0xf0000100
; CHECK:      odd.kd:
; CHECK-NEXT: .long 0x00000000, 0x00000000, 0x00000000, 0x00000001
; CHECK-NEXT: .quad odd@rel64+16

  .amdgcn_target "amdgcn-amd-amdhsa--gfx900"
odd:
  .long 0xf0000100, 0xbf810000

  .rodata
odd.kd:
  .long 0, 0, 0, 1
  .quad odd - odd.kd
  .zero 40
