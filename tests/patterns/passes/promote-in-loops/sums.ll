; RUN: opt -S -passes=promote-in-loops %s | FileCheck %s

; The loop works on registers. Only the element that it writes goes back to memory.
; CHECK-LABEL: @constant_indices(
; CHECK-COUNT-2: load i32
; CHECK: loop:
; CHECK-NOT: {{load|store}}
; CHECK: br i1
; CHECK: store i32 %sum
; CHECK-NOT: store
; CHECK-LABEL: @variable_index(
define i32 @constant_indices(i32 %i, i1 %again) {
entry:
  %array = alloca [64 x i32], addrspace(5)
  %chosen = getelementptr i32, ptr addrspace(5) %array, i32 %i
  %second = getelementptr i32, ptr addrspace(5) %array, i32 1
  store i32 1, ptr addrspace(5) %chosen
  br label %loop
loop:
  %a = load i32, ptr addrspace(5) %array
  %b = load i32, ptr addrspace(5) %second
  %sum = add i32 %a, %b
  store i32 %sum, ptr addrspace(5) %second
  br i1 %again, label %loop, label %exit
exit:
  %result = load i32, ptr addrspace(5) %chosen
  ret i32 %result
}

; CHECK: loop:
; CHECK-NEXT: load i32
; CHECK-NEXT: add i32
; CHECK-NEXT: store i32
define i32 @variable_index(i32 %i, i1 %again) {
entry:
  %array = alloca [64 x i32], addrspace(5)
  %chosen = getelementptr i32, ptr addrspace(5) %array, i32 %i
  br label %loop
loop:
  %a = load i32, ptr addrspace(5) %chosen
  %sum = add i32 %a, 1
  store i32 %sum, ptr addrspace(5) %array
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %sum
}
