; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -passes=load-combine,dce %s | FileCheck %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=tahiti -passes=load-combine,dce %s | FileCheck %s --check-prefix=ALIGNED

; The later load has the lower address. Only some processors take a dword that is not aligned.
; CHECK-LABEL: @halves(
; CHECK: load i32, {{.*}} align 2
; CHECK-NOT: load
; ALIGNED-LABEL: @halves(
; ALIGNED-COUNT-2: load half
define half @halves(ptr addrspace(1) %p) {
  %next = getelementptr i8, ptr addrspace(1) %p, i64 2
  %high = load half, ptr addrspace(1) %next, align 2
  %low = load half, ptr addrspace(1) %p, align 2
  %difference = fsub half %high, %low
  ret half %difference
}

; CHECK-LABEL: @indexed(
; CHECK: load i16
; CHECK-NOT: load
define i8 @indexed(ptr addrspace(1) %p, i32 %i) {
  %j = add nsw i32 %i, 1
  %first = getelementptr i8, ptr addrspace(1) %p, i32 %i
  %second = getelementptr i8, ptr addrspace(1) %p, i32 %j
  %a = load i8, ptr addrspace(1) %first
  %b = load i8, ptr addrspace(1) %second
  %difference = sub i8 %a, %b
  ret i8 %difference
}

; CHECK-LABEL: @index_may_wrap(
; CHECK-COUNT-2: load i8
define i8 @index_may_wrap(ptr addrspace(1) %p, i32 %i) {
  %j = add i32 %i, 1
  %first = getelementptr i8, ptr addrspace(1) %p, i32 %i
  %second = getelementptr i8, ptr addrspace(1) %p, i32 %j
  %a = load i8, ptr addrspace(1) %first
  %b = load i8, ptr addrspace(1) %second
  %difference = sub i8 %a, %b
  ret i8 %difference
}

; CHECK-LABEL: @store_between(
; CHECK-COUNT-2: load i8
define i8 @store_between(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %next = getelementptr i8, ptr addrspace(1) %p, i64 1
  %a = load i8, ptr addrspace(1) %p
  store i8 0, ptr addrspace(1) %q
  %b = load i8, ptr addrspace(1) %next
  %difference = sub i8 %a, %b
  ret i8 %difference
}
