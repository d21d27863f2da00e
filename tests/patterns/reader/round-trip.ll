; What is printed says what was read, and reads back as the same.
; RUN: opt -S %s | FileCheck %s
; RUN: opt -S %s | opt -S | FileCheck %s

; CHECK: @"a \22name\22" = addrspace(1) global %struct.{{[0-9]+}} <{ i8 -1, i64 5, [2 x i8] [i8 97, i8 10] }>, align 1
@"a \22name\22" = addrspace(1) global <{ i8, i64, [2 x i8] }> <{ i8 255, i64 5, [2 x i8] c"a\0A" }>
; CHECK: @pointers = {{.*}} [ptr addrspacecast (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @bits, i64 8) to ptr), ptr @f]
@pointers = addrspace(1) global [2 x ptr] [ptr addrspacecast (ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @bits, i32 2) to ptr), ptr @other]
; CHECK: @bits = {{.*}} <3 x i3> <i3 1, i3 -2, i3 3>
@bits = addrspace(1) global <3 x i3> <i3 1, i3 6, i3 3>
; CHECK: @dynamic = internal addrspace(3) global [0 x i8] undef
@dynamic = internal addrspace(3) global [0 x i8] poison
@other = alias i32 (i32, ptr), ptr @f

; CHECK-LABEL: define i32 @f(i32 range(i32 0, 10) %x, ptr noalias align 16 %p) noinline "key"="value" {
define fastcc i32 @f(i32 noundef range(i32 0, 10) %x, ptr noalias align 16 captures(none) %p) #0 {
; CHECK-NEXT: %1 = add nuw nsw i200 -1, 340282366920938463463374607431768211456
; CHECK-NEXT: %2 = fdiv nnan arcp float 0x7FF4000000000000, -0.000000e+00, !fpmath !{float 2.5}
; CHECK-NEXT: %3 = fmul fast <2 x half> <half 0xH3C00, half 0xH3C00>, zeroinitializer
; CHECK-NEXT: %4 = cmpxchg volatile ptr %p, i32 0, i32 %x syncscope("workgroup-one-as") acq_rel acquire, align 4
; CHECK-NEXT: store i64 ptrtoint (ptr addrspace(1) @bits to i64), ptr %p, align 8, !nontemporal
  %1 = add nsw nuw i200 -1, 340282366920938463463374607431768211456
  %2 = fdiv arcp nnan float 0x7FF4000000000000, -0.0, !fpmath !0
    #dbg_value(float %2, !1, !DIExpression(), !1)
  fmul fast <2 x half> splat (half 1.0), zeroinitializer
  %7 = cmpxchg weak volatile ptr %p, i32 0, i32 %x syncscope("workgroup-one-as") release acquire
  store i64 ptrtoint (ptr addrspace(1) @bits to i64), ptr %p, !nontemporal !{i32 1}
  switch i32 %x, label %"the end" [ i32 1, label %loop
                                    i32 2, label %loop ]

; CHECK: loop:
; CHECK-NEXT: %i = phi i32 [ 0, %0 ], [ 0, %0 ], [ %next, %loop ]
; CHECK-NEXT: %next = call i32 @llvm.umin.i32(i32 %i, i32 %x), !range !{i32 0, i32 10}
loop:
  %i = phi i32 [ 0, %0 ], [ 0, %0 ], [ %next, %loop ]
  %next = tail call range(i32 0, 10) i32 @llvm.umin(i32 %i, i32 %x)
  br i1 true, label %loop, label %"the end"

; CHECK: "the end":
"the end":
  ret i32 %x
}

; CHECK: declare i32 @llvm.umin.i32(i32, i32)

attributes #0 = { noinline nounwind memory(argmem: readwrite) "key"="value" }
!0 = !{float 3.0}
!1 = !{}
