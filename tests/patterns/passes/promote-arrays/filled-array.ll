; RUN: opt -S -passes=prepare %s | FileCheck %s
; A small array with a variable index becomes a vector.

; CHECK-NOT: alloca
; CHECK: [[V:%.+]] = insertelement <4 x i32> {{.*}}, i32 7, i32 %i
; CHECK-NEXT: extractelement <4 x i32> [[V]], i32 %j
define i32 @table(i32 %i, i32 %j) {
  %a = alloca [4 x i32]
  call void @llvm.memset.p0.i32(ptr %a, i8 0, i32 16, i1 false)
  %p = getelementptr inbounds i32, ptr %a, i32 %i
  store i32 7, ptr %p
  %q = getelementptr inbounds i32, ptr %a, i32 %j
  %x = load i32, ptr %q
  ret i32 %x
}
