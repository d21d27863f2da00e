; RUN: opt -S -O2 -mcpu=gfx900 < %s | FileCheck %s

; The counter steps before its test, as tinygrad writes it. One counter is left, and it steps by 7.
; CHECK: phi i32
; CHECK-NEXT: phi float
; CHECK-NOT: phi
; CHECK-COUNT-7: load float
; CHECK-NOT: load
; CHECK: add {{.*}}i32 {{.*}}, 7
; CHECK: ret void
define amdgpu_kernel void @sum(ptr %out, ptr %in) {
entry:
  br label %test

test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %sum = phi float [ 0.0, %entry ], [ %more, %body ]
  %next = add i32 %i, 1
  %stays = icmp ult i32 %i, 70
  br i1 %stays, label %body, label %exit

body:
  %at = getelementptr inbounds float, ptr %in, i32 %i
  %x = load float, ptr %at
  %more = fadd float %sum, %x
  br label %test

exit:
  store float %sum, ptr %out
  ret void
}
