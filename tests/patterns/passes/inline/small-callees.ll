; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=inline,simplifycfg %s | FileCheck %s

; A cheap callee is inlined at each call, and stays because it is exported.
define i32 @square(i32 %x) {
; CHECK-LABEL: define i32 @square(
; CHECK-SAME: i32 [[X:%.*]]) {
; CHECK-NEXT:    [[PRODUCT:%.*]] = mul i32 [[X]], [[X]]
; CHECK-NEXT:    ret i32 [[PRODUCT]]
; CHECK-NEXT:  }
;
  %product = mul i32 %x, %x
  ret i32 %product
}

define i32 @fourth_power(i32 %x) {
; CHECK-LABEL: define i32 @fourth_power(
; CHECK-SAME: i32 [[X:%.*]]) {
; CHECK-NEXT:    [[PRODUCT:%.*]] = mul i32 [[X]], [[X]]
; CHECK-NEXT:    [[PRODUCT_1:%.*]] = mul i32 [[PRODUCT]], [[PRODUCT]]
; CHECK-NEXT:    ret i32 [[PRODUCT_1]]
; CHECK-NEXT:  }
;
  %second = call i32 @square(i32 %x)
  %fourth = call i32 @square(i32 %second)
  ret i32 %fourth
}
