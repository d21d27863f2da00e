; RUN: opt -S -passes=slsr,dce %s | FileCheck %s

; CHECK-LABEL: @twice(
; CHECK: entry:
; CHECK-NEXT: %first = mul i32 %row, %stride
; CHECK-NOT: mul
; CHECK: store i32 %first, ptr %p
; CHECK-NOT: mul
; CHECK: store i32 %first, ptr %q
define void @twice(ptr %p, ptr %q, i32 %row, i32 %stride, i1 %a, i1 %b) {
entry:
  br i1 %a, label %one, label %between
one:
  %first = mul nsw i32 %row, %stride
  store i32 %first, ptr %p
  br label %between
between:
  br i1 %b, label %two, label %done
two:
  %second = mul i32 %stride, %row
  store i32 %second, ptr %q
  br label %done
done:
  ret void
}

; Only one of the two sides runs.
; CHECK-LABEL: @either(
; CHECK: one:
; CHECK-NEXT: mul
; CHECK: two:
; CHECK-NEXT: mul
define void @either(ptr %p, ptr %q, i32 %row, i32 %stride, i1 %a) {
entry:
  br i1 %a, label %one, label %two
one:
  %first = mul i32 %row, %stride
  store i32 %first, ptr %p
  br label %done
two:
  %second = mul i32 %row, %stride
  store i32 %second, ptr %q
  br label %done
done:
  ret void
}
