; NOTE: `gcnc test --update` wrote the check lines.
; With no operation across lanes, the markers only pass their values on.
; RUN: opt -S -passes=whole-wave,dce < %s | FileCheck %s

define i32 @own_lane(i32 %x) {
; CHECK-LABEL: define i32 @own_lane(
; CHECK-SAME: i32 [[X:%.*]]) {
; CHECK-NEXT:    [[SUM:%.*]] = add i32 [[X]], 1
; CHECK-NEXT:    ret i32 [[SUM]]
; CHECK-NEXT:  }
;
  %all = call i32 @llvm.amdgcn.set.inactive(i32 %x, i32 0)
  %sum = add i32 %all, 1
  %result = call i32 @llvm.amdgcn.strict.wwm(i32 %sum)
  ret i32 %result
}

; A lane that is read is chosen by its bit of exec.
define i32 @other_lane(i32 %x) {
; CHECK-LABEL: define i32 @other_lane(
; CHECK-SAME: i32 [[X:%.*]]) {
; CHECK-NEXT:    [[TMP1:%.*]] = call i32 @llvm.amdgcn.readlane.i32(i32 [[X]], i32 5)
; CHECK-NEXT:    [[TMP2:%.*]] = call i64 @llvm.amdgcn.ballot.i64(i1 true)
; CHECK-NEXT:    [[TMP3:%.*]] = and i64 [[TMP2]], 32
; CHECK-NEXT:    [[TMP4:%.*]] = icmp ne i64 [[TMP3]], 0
; CHECK-NEXT:    [[TMP5:%.*]] = select i1 [[TMP4]], i32 [[TMP1]], i32 7
; CHECK-NEXT:    ret i32 [[TMP5]]
; CHECK-NEXT:  }
;
  %all = call i32 @llvm.amdgcn.set.inactive(i32 %x, i32 7)
  %read = call i32 @llvm.amdgcn.readlane(i32 %all, i32 5)
  %result = call i32 @llvm.amdgcn.strict.wwm(i32 %read)
  ret i32 %result
}

; An operation that no `strict.wwm` depends on is left alone.
define i32 @outside_the_mode(i32 %x) {
; CHECK-LABEL: define i32 @outside_the_mode(
; CHECK-SAME: i32 [[X:%.*]]) {
; CHECK-NEXT:    [[READ:%.*]] = call i32 @llvm.amdgcn.readfirstlane.i32(i32 [[X]])
; CHECK-NEXT:    ret i32 [[READ]]
; CHECK-NEXT:  }
;
  %all = call i32 @llvm.amdgcn.set.inactive(i32 %x, i32 7)
  %read = call i32 @llvm.amdgcn.readfirstlane(i32 %all)
  ret i32 %read
}
