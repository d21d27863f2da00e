; RUN: opt -S -passes=define-frozen < %s | FileCheck %s

; CHECK-LABEL: @frozen(
; CHECK: phi i32 [ %x, %entry ], [ 0, %other ]
; CHECK: add <2 x i32> {{.*}}, <i32 1, i32 0>
define <2 x i32> @frozen(i1 %which, i32 %x, <2 x i32> %v) {
entry:
  br i1 %which, label %join, label %other
other:
  br label %join
join:
  %maybe = phi i32 [ %x, %entry ], [ poison, %other ]
  %with = insertelement <2 x i32> %v, i32 %maybe, i32 0
  %sum = add <2 x i32> %with, <i32 1, i32 undef>
  %frozen = freeze <2 x i32> %sum
  ret <2 x i32> %frozen
}

; CHECK-LABEL: @not_frozen(
; CHECK: insertelement <2 x i32> poison
define <2 x i32> @not_frozen(i32 %x) {
  %frozen = freeze i32 %x
  %with = insertelement <2 x i32> poison, i32 %frozen, i32 0
  ret <2 x i32> %with
}
