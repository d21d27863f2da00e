; RUN: opt -S -passes=partial-unroll %s | FileCheck %s

; No number of copies up to 8 divides 37 trips.
; CHECK-LABEL: @prime_trips(
; CHECK: load
; CHECK-NOT: load
define float @prime_trips(ptr addrspace(1) %in) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %p = getelementptr float, ptr addrspace(1) %in, i32 %i
  %x = load float, ptr addrspace(1) %p
  %more = fadd float %sum, %x
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 37
  br i1 %again, label %loop, label %exit
exit:
  ret float %more
}

; A load of the next trip could not pass the store.
; CHECK-LABEL: @with_a_store(
; CHECK: load
; CHECK-NOT: load
define float @with_a_store(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %p = getelementptr float, ptr addrspace(1) %in, i32 %i
  %x = load float, ptr addrspace(1) %p
  %more = fadd float %sum, %x
  store float %more, ptr addrspace(1) %out
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 32
  br i1 %again, label %loop, label %exit
exit:
  ret float %more
}

; LDS is too near for overlapping to pay.
; CHECK-LABEL: @from_lds(
; CHECK: load
; CHECK-NOT: load
define float @from_lds(ptr addrspace(3) %in) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %p = getelementptr float, ptr addrspace(3) %in, i32 %i
  %x = load float, ptr addrspace(3) %p
  %more = fadd float %sum, %x
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 32
  br i1 %again, label %loop, label %exit
exit:
  ret float %more
}
