; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=simplify,dce %s | FileCheck %s

; (x + 3) - 1  =>  x + 2
define i32 @constants_meet(i32 %x) {
; CHECK-LABEL: define i32 @constants_meet(
; CHECK-SAME: i32 [[X:%.*]]) {
; CHECK-NEXT:    [[TMP1:%.*]] = add i32 [[X]], 2
; CHECK-NEXT:    ret i32 [[TMP1]]
; CHECK-NEXT:  }
;
  %more = add i32 %x, 3
  %less = sub i32 %more, 1
  ret i32 %less
}

; (x + y) - y  =>  x
define i32 @cancelled(i32 %x, i32 %y) {
; CHECK-LABEL: define i32 @cancelled(
; CHECK-SAME: i32 [[X:%.*]], i32 [[Y:%.*]]) {
; CHECK-NEXT:    ret i32 [[X]]
; CHECK-NEXT:  }
;
  %sum = add i32 %x, %y
  %difference = sub i32 %sum, %y
  ret i32 %difference
}

; !(x < y)  =>  x >= y
define i1 @inverted_compare(i32 %x, i32 %y) {
; CHECK-LABEL: define i1 @inverted_compare(
; CHECK-SAME: i32 [[X:%.*]], i32 [[Y:%.*]]) {
; CHECK-NEXT:    [[TMP1:%.*]] = icmp sge i32 [[X]], [[Y]]
; CHECK-NEXT:    ret i1 [[TMP1]]
; CHECK-NEXT:  }
;
  %less = icmp slt i32 %x, %y
  %not = xor i1 %less, true
  ret i1 %not
}

; trunc (zext x)  =>  x
define i8 @round_trip(i8 %x) {
; CHECK-LABEL: define i8 @round_trip(
; CHECK-SAME: i8 [[X:%.*]]) {
; CHECK-NEXT:    ret i8 [[X]]
; CHECK-NEXT:  }
;
  %wide = zext i8 %x to i32
  %narrow = trunc i32 %wide to i8
  ret i8 %narrow
}

; Equal values merge, so that their difference is zero.
define i32 @common_subexpression(i32 %x, i32 %y) {
; CHECK-LABEL: define i32 @common_subexpression(
; CHECK-SAME: i32 [[X:%.*]], i32 [[Y:%.*]]) {
; CHECK-NEXT:    ret i32 0
; CHECK-NEXT:  }
;
  %first = mul i32 %x, %y
  %second = mul i32 %x, %y
  %difference = sub i32 %first, %second
  ret i32 %difference
}

; An element is taken from where it was inserted.
define i32 @through_a_vector(<2 x i32> %vector, i32 %x) {
; CHECK-LABEL: define i32 @through_a_vector(
; CHECK-SAME: <2 x i32> [[VECTOR:%.*]], i32 [[X:%.*]]) {
; CHECK-NEXT:    ret i32 [[X]]
; CHECK-NEXT:  }
;
  %changed = insertelement <2 x i32> %vector, i32 %x, i32 1
  %element = extractelement <2 x i32> %changed, i32 1
  ret i32 %element
}
