; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=sink %s | FileCheck %s

; The load would pass the store.
define void @load(i1 %c, ptr addrspace(1) %p, ptr addrspace(1) %q) {
; CHECK-LABEL: define void @load(
; CHECK-SAME: i1 [[C:%.*]], ptr addrspace(1) [[P:%.*]], ptr addrspace(1) [[Q:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    [[X:%.*]] = load i32, ptr addrspace(1) [[P]], align 4
; CHECK-NEXT:    store i32 0, ptr addrspace(1) [[Q]], align 4
; CHECK-NEXT:    br i1 [[C]], label %[[THEN:.*]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[THEN]]:
; CHECK-NEXT:    store i32 [[X]], ptr addrspace(1) [[Q]], align 4
; CHECK-NEXT:    br label %[[EXIT]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  %x = load i32, ptr addrspace(1) %p
  store i32 0, ptr addrspace(1) %q
  br i1 %c, label %then, label %exit
then:
  store i32 %x, ptr addrspace(1) %q
  br label %exit
exit:
  ret void
}

; In the loop, the product would be computed on every trip.
define void @into_a_loop(i1 %go, i32 %x, ptr addrspace(1) %p) {
; CHECK-LABEL: define void @into_a_loop(
; CHECK-SAME: i1 [[GO:%.*]], i32 [[X:%.*]], ptr addrspace(1) [[P:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    [[SQUARE:%.*]] = mul i32 [[X]], [[X]]
; CHECK-NEXT:    br label %[[TEST:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[TEST]]:
; CHECK-NEXT:    br i1 [[GO]], label %[[BODY:.*]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[BODY]]:
; CHECK-NEXT:    store i32 [[SQUARE]], ptr addrspace(1) [[P]], align 4
; CHECK-NEXT:    br label %[[TEST]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  %square = mul i32 %x, %x
  br label %test
test:
  br i1 %go, label %body, label %exit
body:
  store i32 %square, ptr addrspace(1) %p
  br label %test
exit:
  ret void
}

; In the branch, the ballot would see fewer lanes.
define void @convergent(i1 %c, ptr addrspace(1) %p) {
; CHECK-LABEL: define void @convergent(
; CHECK-SAME: i1 [[C:%.*]], ptr addrspace(1) [[P:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    [[LANES:%.*]] = call i64 @llvm.amdgcn.ballot.i64(i1 true)
; CHECK-NEXT:    br i1 [[C]], label %[[THEN:.*]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[THEN]]:
; CHECK-NEXT:    store i64 [[LANES]], ptr addrspace(1) [[P]], align 8
; CHECK-NEXT:    br label %[[EXIT]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  %lanes = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  br i1 %c, label %then, label %exit
then:
  store i64 %lanes, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}
