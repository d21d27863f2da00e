; RUN: opt -S -passes=prepare %s | FileCheck %s
@table = addrspace(4) constant [4 x i32] [i32 1, i32 20, i32 300, i32 4000]

; CHECK-LABEL: @unrolled(
; CHECK-NEXT: entry:
; CHECK-NEXT: ret i32 4321
define i32 @unrolled() {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %sum = phi i32 [ 0, %entry ], [ %more, %body ]
  %go = icmp slt i32 %i, 4
  br i1 %go, label %body, label %exit
body:
  %p = getelementptr i32, ptr addrspace(4) @table, i32 %i
  %x = load i32, ptr addrspace(4) %p
  %more = add i32 %sum, %x
  %next = add i32 %i, 1
  br label %test
exit:
  ret i32 %sum
}

; The test moves to the loop's end, and the product before its start.
; CHECK-LABEL: @rotated(
; CHECK: icmp sgt i32 %n, 0
; CHECK: mul i32 %a, %a
; CHECK: phi
; CHECK: store
; CHECK-NOT: br label
; CHECK: icmp slt i32 %next, %n
define void @rotated(ptr addrspace(1) %out, i32 %n, i32 %a) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %go = icmp slt i32 %i, %n
  br i1 %go, label %body, label %exit
body:
  %square = mul i32 %a, %a
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %square, ptr addrspace(1) %p
  %next = add i32 %i, 1
  br label %test
exit:
  ret void
}
