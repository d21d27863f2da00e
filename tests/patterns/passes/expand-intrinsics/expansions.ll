; NOTE: `gcnc test --update` wrote the check lines.
; RUN: opt -S -passes=expand-intrinsics,simplify,dce %s | FileCheck %s

; ucmp(x, y)  =>  x < y ? -1 : zext(x > y)
define i32 @three_way_compare(i32 %x, i32 %y) {
; CHECK-LABEL: define i32 @three_way_compare(
; CHECK-SAME: i32 [[X:%.*]], i32 [[Y:%.*]]) {
; CHECK-NEXT:    [[TMP1:%.*]] = icmp ugt i32 [[X]], [[Y]]
; CHECK-NEXT:    [[TMP2:%.*]] = icmp ult i32 [[X]], [[Y]]
; CHECK-NEXT:    [[TMP3:%.*]] = zext i1 [[TMP1]] to i32
; CHECK-NEXT:    [[TMP4:%.*]] = select i1 [[TMP2]], i32 -1, i32 [[TMP3]]
; CHECK-NEXT:    ret i32 [[TMP4]]
; CHECK-NEXT:  }
;
  %order = call i32 @llvm.ucmp.i32.i32(i32 %x, i32 %y)
  ret i32 %order
}

; A short copy is a load and a store.
define void @short_copy(ptr addrspace(1) %to, ptr addrspace(1) %from) {
; CHECK-LABEL: define void @short_copy(
; CHECK-SAME: ptr addrspace(1) [[TO:%.*]], ptr addrspace(1) [[FROM:%.*]]) {
; CHECK-NEXT:    [[TMP1:%.*]] = load <4 x i32>, ptr addrspace(1) [[FROM]], align 16
; CHECK-NEXT:    store <4 x i32> [[TMP1]], ptr addrspace(1) [[TO]], align 16
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
;
  call void @llvm.memcpy.p1.p1.i32(ptr addrspace(1) align 16 %to, ptr addrspace(1) align 16 %from, i32 16, i1 false)
  ret void
}

; No other lane sees private memory, so an atomic there is a plain load and store.
define i32 @private_atomic(ptr addrspace(5) %p) {
; CHECK-LABEL: define i32 @private_atomic(
; CHECK-SAME: ptr addrspace(5) [[P:%.*]]) {
; CHECK-NEXT:    [[TMP1:%.*]] = load i32, ptr addrspace(5) [[P]], align 4
; CHECK-NEXT:    [[TMP2:%.*]] = add i32 [[TMP1]], 1
; CHECK-NEXT:    store i32 [[TMP2]], ptr addrspace(5) [[P]], align 4
; CHECK-NEXT:    ret i32 [[TMP1]]
; CHECK-NEXT:  }
;
  %old = atomicrmw add ptr addrspace(5) %p, i32 1 seq_cst
  ret i32 %old
}

; The hardware has no atomic nand, so it becomes a compare-and-swap loop.
define i32 @atomic_nand(ptr addrspace(3) %p, i32 %x) {
; CHECK-LABEL: define i32 @atomic_nand(
; CHECK-SAME: ptr addrspace(3) [[P:%.*]], i32 [[X:%.*]]) {
; CHECK-NEXT:    [[TMP1:%.*]] = load atomic i32, ptr addrspace(3) [[P]] unordered, align 4
; CHECK-NEXT:    br label %[[TMP2:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[TMP2]]:
; CHECK-NEXT:    [[TMP3:%.*]] = phi i32 [ [[TMP1]], [[TMP0:%.*]] ], [ [[TMP7:%.*]], %[[TMP2]] ]
; CHECK-NEXT:    [[TMP4:%.*]] = and i32 [[TMP3]], [[X]]
; CHECK-NEXT:    [[TMP5:%.*]] = xor i32 [[TMP4]], -1
; CHECK-NEXT:    [[TMP6:%.*]] = cmpxchg ptr addrspace(3) [[P]], i32 [[TMP3]], i32 [[TMP5]] monotonic monotonic, align 4
; CHECK-NEXT:    [[TMP7]] = extractvalue { i32, i1 } [[TMP6]], 0
; CHECK-NEXT:    [[TMP8:%.*]] = icmp ne i32 [[TMP7]], [[TMP3]]
; CHECK-NEXT:    br i1 [[TMP8]], label %[[TMP2]], label %[[TMP9:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[TMP9]]:
; CHECK-NEXT:    ret i32 [[TMP7]]
; CHECK-NEXT:  }
;
  %old = atomicrmw nand ptr addrspace(3) %p, i32 %x monotonic
  ret i32 %old
}
