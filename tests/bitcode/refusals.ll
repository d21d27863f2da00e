; One kernel that compiles, among others that the reader or a pass refuses.
source_filename = "refusals.ll"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-n32:64-S32-A5"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @good(ptr addrspace(1) %out) {
  store i32 42, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @_Z5jumpsPv(ptr %target) {
  indirectbr ptr %target, [label %end]
end:
  ret void
}

define amdgpu_kernel void @extended(ptr addrspace(1) %out) {
  store x86_fp80 0xK0, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @_Z5drawsv() {
  call void @llvm.amdgcn.kill(i1 false)
  ret void
}

define amdgpu_kernel void @_Z5callsv() {
  call void @_Z7missingi(i32 1)
  ret void
}

declare void @_Z7missingi(i32)
