; A member that nothing needs. Its kernel shows whether it was linked.
source_filename = "members/spare.ll"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-n32:64-S32-A5"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @spare() {
  ret void
}
