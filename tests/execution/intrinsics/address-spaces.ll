; Three lanes test a flat pointer each: to LDS, to the stack and to global memory. A result is 1 for `is.shared` and 2
; for `is.private`.
; CPUS: hawaii fiji gfx900
; LAUNCH: --check --global 3 i32[3]
; EXPECT: 0=1,2,0

@lds = internal addrspace(3) global i32 poison

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %slot = alloca i32, addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %local = addrspacecast ptr addrspace(3) @lds to ptr
  %private = addrspacecast ptr addrspace(5) %slot to ptr
  %global = addrspacecast ptr addrspace(1) %out to ptr
  %is_first = icmp eq i32 %id, 0
  %is_second = icmp eq i32 %id, 1
  %other = select i1 %is_second, ptr %private, ptr %global
  %pointer = select i1 %is_first, ptr %local, ptr %other

  %is_shared = call i1 @llvm.amdgcn.is.shared(ptr %pointer)
  %is_private = call i1 @llvm.amdgcn.is.private(ptr %pointer)
  %one = select i1 %is_shared, i32 1, i32 0
  %two = select i1 %is_private, i32 2, i32 0
  %result = or i32 %one, %two
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %at
  ret void
}
