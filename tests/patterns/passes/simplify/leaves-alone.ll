; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=simplify %s | FileCheck %s

; -0.0 + 0.0 is +0.0, and infinity minus itself is a NaN.
define float @float_identities(float %x) {
; CHECK-LABEL: define float @float_identities(
; CHECK-SAME: float [[X:%.*]]) {
; CHECK-NEXT:    [[SUM:%.*]] = fadd float [[X]], 0.000000e+00
; CHECK-NEXT:    [[DIFFERENCE:%.*]] = fsub float [[SUM]], [[SUM]]
; CHECK-NEXT:    ret float [[DIFFERENCE]]
; CHECK-NEXT:  }
;
  %sum = fadd float %x, 0.0
  %difference = fsub float %sum, %sum
  ret float %difference
}

; A shift would round a negative number down, not towards zero.
define i32 @signed_division(i32 %x) {
; CHECK-LABEL: define i32 @signed_division(
; CHECK-SAME: i32 [[X:%.*]]) {
; CHECK-NEXT:    [[QUOTIENT:%.*]] = sdiv i32 [[X]], 4
; CHECK-NEXT:    ret i32 [[QUOTIENT]]
; CHECK-NEXT:  }
;
  %quotient = sdiv i32 %x, 4
  ret i32 %quotient
}

; The shifts do not add up to 32, so this is no rotation.
define i32 @almost_a_rotation(i32 %x) {
; CHECK-LABEL: define i32 @almost_a_rotation(
; CHECK-SAME: i32 [[X:%.*]]) {
; CHECK-NEXT:    [[UP:%.*]] = shl i32 [[X]], 8
; CHECK-NEXT:    [[DOWN:%.*]] = lshr i32 [[X]], 23
; CHECK-NEXT:    [[BOTH:%.*]] = or i32 [[UP]], [[DOWN]]
; CHECK-NEXT:    ret i32 [[BOTH]]
; CHECK-NEXT:  }
;
  %up = shl i32 %x, 8
  %down = lshr i32 %x, 23
  %both = or i32 %up, %down
  ret i32 %both
}

; Volatile accesses are neither merged nor dropped.
define i32 @volatile(ptr addrspace(1) %p) {
; CHECK-LABEL: define i32 @volatile(
; CHECK-SAME: ptr addrspace(1) [[P:%.*]]) {
; CHECK-NEXT:    store volatile i32 1, ptr addrspace(1) [[P]], align 4
; CHECK-NEXT:    store volatile i32 2, ptr addrspace(1) [[P]], align 4
; CHECK-NEXT:    [[X:%.*]] = load volatile i32, ptr addrspace(1) [[P]], align 4
; CHECK-NEXT:    ret i32 [[X]]
; CHECK-NEXT:  }
;
  store volatile i32 1, ptr addrspace(1) %p
  store volatile i32 2, ptr addrspace(1) %p
  %x = load volatile i32, ptr addrspace(1) %p
  ret i32 %x
}

; The function flushes denormals, so the folder's exact product would not be the hardware's.
define float @flushed_denormal() "denormal-fp-math"="preserve-sign" {
; CHECK-LABEL: define float @flushed_denormal(
; CHECK-SAME: ) "denormal-fp-math"="preserve-sign" {
; CHECK-NEXT:    [[PRODUCT:%.*]] = fmul float 0x36A0000000000000, 2.000000e+00
; CHECK-NEXT:    ret float [[PRODUCT]]
; CHECK-NEXT:  }
;
  %product = fmul float 0x36A0000000000000, 2.0
  ret float %product
}
