; RUN: opt -passes='print<cost-model>' -disable-output -mcpu=verde %s 2>&1 | FileCheck %s --check-prefixes=ALL,SI
; RUN: opt -passes='print<cost-model>' -disable-output -mcpu=fiji -mattr=+half-rate-64-ops %s 2>&1 | FileCheck %s --check-prefixes=ALL,VI
; RUN: opt -passes='print<cost-model>' -cost-kind=code-size -disable-output -mcpu=fiji %s 2>&1 | FileCheck %s --check-prefix=SIZE
; RUN: opt -cost-model -analyze -mcpu=fiji %s | FileCheck %s --check-prefix=OLD

; ALL: cost of 14 {{.*}} %quotient
; SIZE: cost of 12 {{.*}} %quotient
; OLD: cost of 12 {{.*}} %quotient

; SI: cost of 41 {{.*}} %wide
; VI: cost of 24 {{.*}} %wide

; SI: cost of 4 {{.*}} %halves
; VI: cost of 2 {{.*}} %halves

; A vector past 256 bits pays for extra parts, and a product that fuses is free.
; ALL: cost of 27 {{.*}} %long
; ALL: cost of 0 {{.*}} %product
; ALL: cost of 4 {{.*}} %integer
; ALL: cost of 10 {{.*}} ret void
; SIZE: cost of 1 {{.*}} ret void
define void @f(float %f, double %d, <3 x half> %h, <9 x float> %v, i32 %i) {
  %quotient = fdiv float %f, %f
  %wide = fdiv double %d, %d
  %halves = fadd <3 x half> %h, %h
  %long = fsub <9 x float> %v, %v
  %product = fmul contract float %f, %f
  %sum = fadd contract float %product, %f
  %integer = mul i32 %i, %i
  ret void
}
