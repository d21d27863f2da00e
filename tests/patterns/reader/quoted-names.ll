; Quotes and escapes do not change what a name means.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=fiji < %s | FileCheck %s --implicit-check-not=llvm.used

; CHECK: kept:
@kept = internal addrspace(1) global i32 7
@"llvm.\75sed" = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @"kept" to ptr)]
