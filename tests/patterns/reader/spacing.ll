; RUN: opt -S %s | FileCheck %s

; The lexer takes `, align 4` as one token, and passes over `, !tbaa !1`. With any other spacing they mean the same.

; CHECK: @usual = addrspace(1) global i32 7, align 8
; CHECK: @spread = addrspace(1) global i32 7, align 8
@usual = addrspace(1) global i32 7, align 8
@spread = addrspace(1) global i32 7 ,  align  8

; CHECK-LABEL: @as_printed(ptr addrspace(1) %p)
; CHECK: %a = load i32, ptr addrspace(1) %p, align 16, !range
define i32 @as_printed(ptr addrspace(1) %p) {
  %a = load i32, ptr addrspace(1) %p, align 16, !tbaa !1, !range !0, !noalias !1
  ret i32 %a
}

; CHECK-LABEL: @spread_out(ptr addrspace(1) %p)
; CHECK: %a = load i32, ptr addrspace(1) %p, align 16, !range
define i32 @spread_out(ptr addrspace(1) %p) {
  %a = load i32,ptr addrspace(1) %p,align 16,!tbaa !1, !range  !0, !noalias  !1
  ret i32 %a
}

!0 = !{i32 0, i32 5}
!1 = !{}
