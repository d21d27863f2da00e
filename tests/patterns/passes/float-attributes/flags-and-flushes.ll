; The attributes become flags and instructions of the function that has them, before anything is inlined.
; RUN: opt -S -passes=dce %s | FileCheck %s

; CHECK-LABEL: @unsafe(
; CHECK: fadd fast float
define float @unsafe(float %x) "unsafe-fp-math"="true" {
  %sum = fadd float %x, 1.0
  ret float %sum
}

; CHECK-LABEL: @flushing(
; CHECK: @llvm.is.fpclass
; CHECK-NEXT: select i1 {{.*}}, float 0.0{{.*}}, float %x
; CHECK: fadd float
define float @flushing(float %x) "denormal-fp-math"="positive-zero" {
  %sum = fadd float %x, 1.0
  ret float %sum
}

; CHECK-LABEL: @plain(
; CHECK-NOT: fpclass
; CHECK: fadd float %x
define float @plain(float %x) {
  %sum = fadd float %x, 1.0
  ret float %sum
}
