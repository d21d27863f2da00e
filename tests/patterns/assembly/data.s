; RUN: gcnc %s -mcpu=gfx900 -mtriple=amdgcn-amd-amdhsa -o - | gcnc disassemble - | FileCheck %s

; Code is padded with `s_nop`, and a far label may be reached by a difference.
; CHECK:      .section .text.far,"axG",@progbits,far,comdat
; CHECK:      .weak far
; CHECK:      s_getpc_b64 s[0:1]
; CHECK-NEXT: [[FROM:.LBB[0-9]+]]:
; CHECK-NEXT: s_add_u32 s0, s0, ([[TO:.LBB[0-9]+]]-[[FROM]])&0xffffffff
; CHECK-NEXT: s_addc_u32 s1, s1, ([[TO]]-[[FROM]])>>32
; CHECK-NEXT: s_mov_b32 s2, outside@gotpcrel32@lo+4
; CHECK-NEXT: s_nop 0
; CHECK-NEXT: [[TO]]:
; CHECK-NEXT: s_endpgm
  .section .text.far, "axG", @progbits, far, comdat
  .weak far
far:
  s_getpc_b64 s[0:1]
.Lfrom:
  s_add_u32 s0, s0, (.Lto - .Lfrom) & 0xffffffff
  s_addc_u32 s1, s1, (.Lto - .Lfrom) >> 32
  s_mov_b32 s2, outside@gotpcrel32@lo+4
  .p2align 5
.Lto:
  s_endpgm

; CHECK:      integers:
; CHECK-NEXT: .long 0xfffe6101, 0x0000000c
; CHECK:      floats:
; CHECK-NEXT: .long 0x3fc00000
  .data
integers:
  .byte 1, 'a'
  .short -2
  .long floats - integers + 4
floats = .
  .float 1.5
; CHECK:      strings:
; CHECK-NEXT: .asciz "a;b // \"c\"\012"
strings:
  .ascii "a;b // "
  .asciz "\"\x63\"\n"
; CHECK:      padded:
; CHECK-NEXT: .long 0xee030201, 0x0000eeee, 0x7e02ac07
  .balign 4
padded:
  .byte 1, 2, 3
  .fill 3, 1, 0xee
  .zero 2
  .byte 7
  .uleb128 300
  .sleb128 -2
; CHECK:      placed:
; CHECK-NEXT: .long 0xdddddd01, 0x00000002
placed:
  .byte 1
  .org placed + 4, 0xdd
  .byte 2
  .org placed - integers + 8
; CHECK:      pointers:
; CHECK-NEXT: .quad strings
; CHECK-NEXT: .quad outside+8
; CHECK-NEXT: .long far-.
pointers:
  .quad strings, outside + 8
  .long far - .

; A symbol that is set again keeps its old value where it has been used.
; CHECK:      counted:
; CHECK-NEXT: .long 0x00000000, 0x00000001, 0x00000003, 0x00000009
counted:
  count = 0
  .rept 3
    .if count == 2
      .long 3
    .elseif count < 2
      .long count
    .else
      .error "not reached"
    .endif
    count = count + 1
  .endr
  .ifndef never_set
    .long totalnumvgprs(9, 2)
  .endif

; CHECK:      .section .bss,"aw",@nobits
; CHECK-NEXT: .p2align 4
; CHECK-NOT:  .weak own
; CHECK:      own:
; CHECK-NEXT: .zero 16
; CHECK:      .weak shared
; CHECK:      shared:
; CHECK-NEXT: .zero 1000000000
  .local own
  .comm own, 1, 0
  .comm shared, 1000000000, 4
