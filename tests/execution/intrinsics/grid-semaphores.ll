; The first three groups wait for the last, which stores a value and then lets them go: one, and then two more.
; CPUS: tahiti hawaii fiji gfx900 gfx90a gfx942 gfx1030 gfx1100
; LAUNCH: --check --global 4 --local 1 i32[4] i32:37
; EXPECT: 0=7,7,7,7

define amdgpu_kernel void @counted(ptr addrspace(1) %out, i32 %resource) {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %is.last = icmp eq i32 %group, 3
  br i1 %is.last, label %produce, label %consume
produce:
  call void @publish(ptr addrspace(1) %out)
  call void @llvm.amdgcn.ds.gws.init(i32 0, i32 %resource)
  call void @llvm.amdgcn.ds.gws.sema.v(i32 37)
  call void @llvm.amdgcn.ds.gws.sema.br(i32 2, i32 %resource)
  ret void
consume:
  call void @llvm.amdgcn.ds.gws.sema.p(i32 %resource)
  call void @receive(ptr addrspace(1) %out, i32 %group)
  ret void
}

define internal void @publish(ptr addrspace(1) %out) {
  %last = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 7, ptr addrspace(1) %last
  fence syncscope("agent") release
  ret void
}

define internal void @receive(ptr addrspace(1) %out, i32 %group) {
  fence syncscope("agent") acquire
  %last = getelementptr i32, ptr addrspace(1) %out, i32 3
  %value = load i32, ptr addrspace(1) %last
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %group
  store i32 %value, ptr addrspace(1) %own
  ret void
}
