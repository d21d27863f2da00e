; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=define-frozen %s | FileCheck %s

; No frozen value depends on the poison, so its register need not be written.
define <2 x i32> @not_frozen(i32 %x) {
; CHECK-LABEL: define <2 x i32> @not_frozen(
; CHECK-SAME: i32 [[X:%.*]]) {
; CHECK-NEXT:    [[FROZEN:%.*]] = freeze i32 [[X]]
; CHECK-NEXT:    [[VECTOR:%.*]] = insertelement <2 x i32> poison, i32 [[FROZEN]], i32 0
; CHECK-NEXT:    ret <2 x i32> [[VECTOR]]
; CHECK-NEXT:  }
;
  %frozen = freeze i32 %x
  %vector = insertelement <2 x i32> poison, i32 %frozen, i32 0
  ret <2 x i32> %vector
}
