; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=infer-address-spaces,dce %s | FileCheck %s

; An access through a cast and an offset goes straight to LDS.
define i32 @lds(ptr addrspace(3) %base, i32 %i) {
; CHECK-LABEL: define i32 @lds(
; CHECK-SAME: ptr addrspace(3) [[BASE:%.*]], i32 [[I:%.*]]) {
; CHECK-NEXT:    [[P:%.*]] = getelementptr i32, ptr addrspace(3) [[BASE]], i32 [[I]]
; CHECK-NEXT:    [[X:%.*]] = load i32, ptr addrspace(3) [[P]], align 4
; CHECK-NEXT:    ret i32 [[X]]
; CHECK-NEXT:  }
;
  %flat = addrspacecast ptr addrspace(3) %base to ptr
  %p = getelementptr i32, ptr %flat, i32 %i
  %x = load i32, ptr %p
  ret i32 %x
}
