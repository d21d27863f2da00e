; The first three groups wait until the last, which starts after them, has stored a value and released them all.
; CPUS: hawaii fiji gfx900
; LAUNCH: --check --global 4 --local 1 i32[4]
; EXPECT: 0=7,7,7,7

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %last = getelementptr i32, ptr addrspace(1) %out, i32 3
  %is.last = icmp eq i32 %group, 3
  br i1 %is.last, label %produce, label %consume
produce:
  store i32 7, ptr addrspace(1) %last
  fence syncscope("agent") release
  call void @llvm.amdgcn.ds.gws.sema.release.all(i32 5)
  ret void
consume:
  call void @llvm.amdgcn.ds.gws.sema.p(i32 5)
  fence syncscope("agent") acquire
  %value = load i32, ptr addrspace(1) %last
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %group
  store i32 %value, ptr addrspace(1) %own
  ret void
}
