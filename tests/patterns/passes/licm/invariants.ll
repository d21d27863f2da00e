; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=licm %s | FileCheck %s

; The product moves to the preheader, and so does the load, since a store to LDS cannot change global memory.
define void @product_and_load(ptr addrspace(1) %in, ptr addrspace(3) %out, i32 %a, i1 %again) {
; CHECK-LABEL: define void @product_and_load(
; CHECK-SAME: ptr addrspace(1) [[IN:%.*]], ptr addrspace(3) [[OUT:%.*]], i32 [[A:%.*]], i1 [[AGAIN:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    [[X:%.*]] = load i32, ptr addrspace(1) [[IN]], align 4
; CHECK-NEXT:    [[PRODUCT:%.*]] = mul i32 [[X]], [[A]]
; CHECK-NEXT:    br label %[[LOOP:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[LOOP]]:
; CHECK-NEXT:    store i32 [[PRODUCT]], ptr addrspace(3) [[OUT]], align 4
; CHECK-NEXT:    br i1 [[AGAIN]], label %[[LOOP]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  br label %loop
loop:
  %x = load i32, ptr addrspace(1) %in
  %product = mul i32 %x, %a
  store i32 %product, ptr addrspace(3) %out
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
