; A stand-in for ROCm's library of this name.
source_filename = "rocm/hip.ll"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-n32:64-S32-A5"
target triple = "amdgcn-amd-amdhsa"

define linkonce_odr protected void @__atomic_work_item_fence(i32 %flags, i32 %order, i32 %scope) {
  fence seq_cst
  ret void
}
