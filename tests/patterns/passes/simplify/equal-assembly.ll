; RUN: opt -S -passes=simplify %s | FileCheck %s
; Equal statements with no effect merge within a block.

; CHECK: %first = call i32 asm "v_not_b32 $0, $1"
; CHECK-NEXT: %other = call i32 asm "v_bfrev_b32 $0, $1"
; CHECK-NEXT: %kept = call i32 asm sideeffect
; CHECK-NEXT: %a = mul i32 %first, %first
; CHECK: %later = call i32 asm "v_not_b32 $0, $1"
define i32 @statements(i32 %x, i1 %some) {
  %first = call i32 asm "v_not_b32 $0, $1", "=v,v"(i32 %x) memory(none)
  %second = call i32 asm "v_not_b32 $0, $1", "=v,v"(i32 %x) memory(none)
  %other = call i32 asm "v_bfrev_b32 $0, $1", "=v,v"(i32 %x) memory(none)
  %kept = call i32 asm sideeffect "v_not_b32 $0, $1", "=v,v"(i32 %x) memory(none)
  %a = mul i32 %first, %second
  %b = mul i32 %other, %kept
  %c = sub i32 %a, %b
  br i1 %some, label %then, label %done
then:
  %later = call i32 asm "v_not_b32 $0, $1", "=v,v"(i32 %x) memory(none)
  ret i32 %later
done:
  ret i32 %c
}
