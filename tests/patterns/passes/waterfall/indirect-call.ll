; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=waterfall %s | FileCheck %s

; Each trip calls the first remaining lane's target, for all the lanes that have that target.
define i32 @indirect(ptr %target, i32 %x) {
; CHECK-LABEL: define i32 @indirect(
; CHECK-SAME: ptr [[TARGET:%.*]], i32 [[X:%.*]]) {
; CHECK-NEXT:    br label %[[TMP1:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[TMP1]]:
; CHECK-NEXT:    [[TMP2:%.*]] = call ptr @llvm.amdgcn.readfirstlane.p0(ptr [[TARGET]])
; CHECK-NEXT:    [[TMP3:%.*]] = icmp eq ptr [[TMP2]], [[TARGET]]
; CHECK-NEXT:    br i1 [[TMP3]], label %[[TMP4:.*]], label %[[TMP5:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[TMP4]]:
; CHECK-NEXT:    [[RESULT:%.*]] = call addrspace(0) i32 [[TMP2]](i32 [[X]])
; CHECK-NEXT:    br label %[[TMP5]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[TMP5]]:
; CHECK-NEXT:    [[RESULT_1:%.*]] = phi i32 [ [[RESULT]], %[[TMP4]] ], [ undef, %[[TMP1]] ]
; CHECK-NEXT:    br i1 [[TMP3]], label %[[TMP6:.*]], label %[[TMP1]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[TMP6]]:
; CHECK-NEXT:    ret i32 [[RESULT_1]]
; CHECK-NEXT:  }
;
  %result = call i32 %target(i32 %x)
  ret i32 %result
}
