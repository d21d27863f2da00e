; With second.ll, one case of each rule for linkage. A definition gives the number of its file.
source_filename = "first.ll"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-n32:64-S32-A5"
target triple = "amdgcn-amd-amdhsa"

$group = comdat any

@grouped = linkonce_odr addrspace(1) global i32 1, comdat($group)
@common = common addrspace(1) global [1 x i32] zeroinitializer
@hidden_elsewhere = addrspace(1) global i32 1
@declared = external addrspace(1) global i32

define amdgpu_kernel void @choices(ptr addrspace(1) %out) {
  %weak_then_strong = call i32 @weak_then_strong()
  %at0 = getelementptr i32, ptr addrspace(1) %out, i32 0
  store i32 %weak_then_strong, ptr addrspace(1) %at0
  %strong_then_weak = call i32 @strong_then_weak()
  %at1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %strong_then_weak, ptr addrspace(1) %at1
  %both_weak = call i32 @both_weak()
  %at2 = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %both_weak, ptr addrspace(1) %at2
  %linkonce_then_weak = call i32 @linkonce_then_weak()
  %at3 = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 %linkonce_then_weak, ptr addrspace(1) %at3
  %only_a_copy = call i32 @only_a_copy()
  %at4 = getelementptr i32, ptr addrspace(1) %out, i32 4
  store i32 %only_a_copy, ptr addrspace(1) %at4
  %in_group = call i32 @in_group()
  %at5 = getelementptr i32, ptr addrspace(1) %out, i32 5
  store i32 %in_group, ptr addrspace(1) %at5
  %local = call i32 @local()
  %at6 = getelementptr i32, ptr addrspace(1) %out, i32 6
  store i32 %local, ptr addrspace(1) %at6
  %second_local = call i32 @second_local()
  %at7 = getelementptr i32, ptr addrspace(1) %out, i32 7
  store i32 %second_local, ptr addrspace(1) %at7
  %grouped = load i32, ptr addrspace(1) @grouped
  %at8 = getelementptr i32, ptr addrspace(1) %out, i32 8
  store i32 %grouped, ptr addrspace(1) %at8
  %declared = load i32, ptr addrspace(1) @declared
  %at9 = getelementptr i32, ptr addrspace(1) %out, i32 9
  store i32 %declared, ptr addrspace(1) %at9
  %aliased = call i32 @alias()
  %at10 = getelementptr i32, ptr addrspace(1) %out, i32 10
  store i32 %aliased, ptr addrspace(1) %at10
  ret void
}

define weak i32 @weak_then_strong() {
  ret i32 1
}

define i32 @strong_then_weak() {
  ret i32 1
}

define weak i32 @both_weak() {
  ret i32 1
}

define linkonce i32 @linkonce_then_weak() {
  ret i32 1
}

define available_externally i32 @only_a_copy() {
  ret i32 1
}

define linkonce_odr i32 @in_group() comdat($group) {
  ret i32 1
}

define internal i32 @local() noinline {
  ret i32 1
}

declare i32 @second_local()
declare i32 @alias()
