; See first.ll.
source_filename = "second.ll"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-n32:64-S32-A5"
target triple = "amdgcn-amd-amdhsa"

$group = comdat any

; Alone it would replace first.ll's, but it goes with its comdat.
@grouped = addrspace(1) global i32 2, comdat($group)
@common = common addrspace(1) global [5 x i32] zeroinitializer
@hidden_elsewhere = external hidden addrspace(1) global i32
@declared = addrspace(1) global i32 2
@listed = internal addrspace(1) global ptr addrspace(1) @hidden_elsewhere
@unlisted = internal addrspace(1) global i32 2
@llvm.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @listed to ptr)], section "llvm.metadata"
@alias = alias i32 (), ptr @local

define i32 @weak_then_strong() {
  ret i32 2
}

define weak i32 @strong_then_weak() {
  ret i32 2
}

define weak i32 @both_weak() {
  ret i32 2
}

define weak i32 @linkonce_then_weak() {
  ret i32 2
}

define i32 @only_a_copy() {
  ret i32 2
}

define weak_odr i32 @in_group() comdat($group) {
  ret i32 2
}

define internal i32 @local() noinline {
  ret i32 2
}

define i32 @second_local() {
  %number = call i32 @local()
  ret i32 %number
}
