; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=sroa,dce %s | FileCheck %s

; Stores on two paths become a phi.
define i32 @two_paths(i1 %c, i32 %x) {
; CHECK-LABEL: define i32 @two_paths(
; CHECK-SAME: i1 [[C:%.*]], i32 [[X:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br i1 [[C]], label %[[THEN:.*]], label %[[JOIN:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[THEN]]:
; CHECK-NEXT:    br label %[[JOIN]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[JOIN]]:
; CHECK-NEXT:    [[TMP0:%.*]] = phi i32 [ 0, %[[ENTRY]] ], [ [[X]], %[[THEN]] ]
; CHECK-NEXT:    ret i32 [[TMP0]]
; CHECK-NEXT:  }
;
entry:
  %slot = alloca i32, addrspace(5)
  store i32 0, ptr addrspace(5) %slot
  br i1 %c, label %then, label %join
then:
  store i32 %x, ptr addrspace(5) %slot
  br label %join
join:
  %result = load i32, ptr addrspace(5) %slot
  ret i32 %result
}

; Each field of a struct is a value of its own.
define float @fields(i32 %x, float %y) {
; CHECK-LABEL: define float @fields(
; CHECK-SAME: i32 [[X:%.*]], float [[Y:%.*]]) {
; CHECK-NEXT:    ret float [[Y]]
; CHECK-NEXT:  }
;
  %pair = alloca { i32, float }, addrspace(5)
  %second = getelementptr { i32, float }, ptr addrspace(5) %pair, i32 0, i32 1
  store float %y, ptr addrspace(5) %second
  store i32 %x, ptr addrspace(5) %pair
  %result = load float, ptr addrspace(5) %second
  ret float %result
}
