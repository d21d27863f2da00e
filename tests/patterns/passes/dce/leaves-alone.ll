; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=dce %s | FileCheck %s

declare i32 @unknown()

; Each of these has an effect, though nothing uses its result.
define void @effects(ptr addrspace(1) %p, i32 %x) {
; CHECK-LABEL: define void @effects(
; CHECK-SAME: ptr addrspace(1) [[P:%.*]], i32 [[X:%.*]]) {
; CHECK-NEXT:    [[VOLATILE:%.*]] = load volatile i32, ptr addrspace(1) [[P]], align 4
; CHECK-NEXT:    [[OPERAND:%.*]] = add i32 [[X]], 1
; CHECK-NEXT:    [[OLD:%.*]] = atomicrmw add ptr addrspace(1) [[P]], i32 [[OPERAND]] monotonic, align 4
; CHECK-NEXT:    [[CALLED:%.*]] = call i32 @unknown()
; CHECK-NEXT:    [[ASSEMBLED:%.*]] = call i32 asm sideeffect "s_nop 0", "=v"()
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
  %volatile = load volatile i32, ptr addrspace(1) %p
  %operand = add i32 %x, 1
  %old = atomicrmw add ptr addrspace(1) %p, i32 %operand monotonic
  %called = call i32 @unknown()
  %assembled = call i32 asm sideeffect "s_nop 0", "=v"()
  ret void
}
