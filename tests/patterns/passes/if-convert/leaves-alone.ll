; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=if-convert %s | FileCheck %s

; The pointer may be valid only under the condition.
define i32 @guarded_load(i1 %c, ptr addrspace(1) %p) {
; CHECK-LABEL: define i32 @guarded_load(
; CHECK-SAME: i1 [[C:%.*]], ptr addrspace(1) [[P:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br i1 [[C]], label %[[THEN:.*]], label %[[JOIN:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[THEN]]:
; CHECK-NEXT:    [[X:%.*]] = load i32, ptr addrspace(1) [[P]], align 4
; CHECK-NEXT:    br label %[[JOIN]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[JOIN]]:
; CHECK-NEXT:    [[RESULT:%.*]] = phi i32 [ [[X]], %[[THEN]] ], [ 0, %[[ENTRY]] ]
; CHECK-NEXT:    ret i32 [[RESULT]]
; CHECK-NEXT:  }
;
entry:
  br i1 %c, label %then, label %join
then:
  %x = load i32, ptr addrspace(1) %p
  br label %join
join:
  %result = phi i32 [ %x, %then ], [ 0, %entry ]
  ret i32 %result
}

; A ballot would see the lanes that skip it.
define i64 @convergent(i1 %c) {
; CHECK-LABEL: define i64 @convergent(
; CHECK-SAME: i1 [[C:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br i1 [[C]], label %[[THEN:.*]], label %[[JOIN:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[THEN]]:
; CHECK-NEXT:    [[LANES:%.*]] = call i64 @llvm.amdgcn.ballot.i64(i1 true)
; CHECK-NEXT:    br label %[[JOIN]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[JOIN]]:
; CHECK-NEXT:    [[RESULT:%.*]] = phi i64 [ [[LANES]], %[[THEN]] ], [ 0, %[[ENTRY]] ]
; CHECK-NEXT:    ret i64 [[RESULT]]
; CHECK-NEXT:  }
;
entry:
  br i1 %c, label %then, label %join
then:
  %lanes = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  br label %join
join:
  %result = phi i64 [ %lanes, %then ], [ 0, %entry ]
  ret i64 %result
}

; A float division is safe, but worth skipping.
define float @costly(i1 %c, float %x, float %y) {
; CHECK-LABEL: define float @costly(
; CHECK-SAME: i1 [[C:%.*]], float [[X:%.*]], float [[Y:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br i1 [[C]], label %[[THEN:.*]], label %[[JOIN:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[THEN]]:
; CHECK-NEXT:    [[QUOTIENT:%.*]] = fdiv float [[X]], [[Y]]
; CHECK-NEXT:    br label %[[JOIN]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[JOIN]]:
; CHECK-NEXT:    [[RESULT:%.*]] = phi float [ [[QUOTIENT]], %[[THEN]] ], [ 0.000000e+00, %[[ENTRY]] ]
; CHECK-NEXT:    ret float [[RESULT]]
; CHECK-NEXT:  }
;
entry:
  br i1 %c, label %then, label %join
then:
  %quotient = fdiv float %x, %y
  br label %join
join:
  %result = phi float [ %quotient, %then ], [ 0.0, %entry ]
  ret float %result
}
