; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=place-allocas %s | FileCheck %s

; A flat alloca becomes a private one and a cast.
define void @flat() {
; CHECK-LABEL: define void @flat(
; CHECK-SAME: ) {
; CHECK-NEXT:    [[SLOT:%.*]] = alloca i32, align 4, addrspace(5)
; CHECK-NEXT:    [[SLOT_1:%.*]] = addrspacecast ptr addrspace(5) [[SLOT]] to ptr
; CHECK-NEXT:    store i32 1, ptr [[SLOT_1]], align 4
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
  %slot = alloca i32
  store i32 1, ptr %slot
  ret void
}

; An alloca that runs at most once goes to the entry block, where it has a fixed offset in the frame.
define void @conditional(i1 %c) {
; CHECK-LABEL: define void @conditional(
; CHECK-SAME: i1 [[C:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    [[SLOT:%.*]] = alloca i32, align 4, addrspace(5)
; CHECK-NEXT:    br i1 [[C]], label %[[THEN:.*]], label %[[EXIT:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[THEN]]:
; CHECK-NEXT:    store i32 1, ptr addrspace(5) [[SLOT]], align 4
; CHECK-NEXT:    br label %[[EXIT]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[EXIT]]:
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
entry:
  br i1 %c, label %then, label %exit
then:
  %slot = alloca i32, addrspace(5)
  store i32 1, ptr addrspace(5) %slot
  br label %exit
exit:
  ret void
}
