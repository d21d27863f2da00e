; The first address stays where it dominates the second, which then costs only an offset.
; RUN: opt -S -passes=sink %s | FileCheck %s
; CHECK: %first = getelementptr
; CHECK: store_first:
; CHECK: store_second:
; CHECK: %second = getelementptr

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %count) {
entry:
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %j = add nsw i32 %i, 4
  %first = getelementptr i32, ptr addrspace(1) %out, i32 %i
  %wide = sext i32 %j to i64
  %second = getelementptr i32, ptr addrspace(1) %out, i64 %wide
  %has_first = icmp ne i32 %i, 1
  br i1 %has_first, label %store_first, label %between

store_first:
  store i32 1, ptr addrspace(1) %first
  br label %between

between:
  %has_second = icmp slt i32 %j, %count
  br i1 %has_second, label %store_second, label %end

store_second:
  store i32 2, ptr addrspace(1) %second
  br label %end

end:
  ret void
}
