; The dispatch packet has the grid's width at byte 12. The second argument is at byte 8 of the segment. The hidden
; arguments start with the number of groups. The queue has the aperture of LDS at byte 64.
; CPUS: hawaii fiji gfx900
; LAUNCH: --check --global 6 --local 2 i32[6] i32:77
; EXPECT: 0=6,77,3,0,0,24

@lds = internal addrspace(3) global [6 x i32] poison

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %argument) {
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %width.in = getelementptr i8, ptr addrspace(4) %packet, i32 12
  %width = load i32, ptr addrspace(4) %width.in

  %segment = call ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr()
  %second.in = getelementptr i8, ptr addrspace(4) %segment, i32 8
  %second = load i32, ptr addrspace(4) %second.in

  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %groups = load i32, ptr addrspace(4) %hidden

  %queue = call ptr addrspace(4) @llvm.amdgcn.queue.ptr()
  %aperture.in = getelementptr i8, ptr addrspace(4) %queue, i32 64
  %aperture = load i32, ptr addrspace(4) %aperture.in
  %flat = addrspacecast ptr addrspace(3) @lds to ptr
  %address = ptrtoint ptr %flat to i64
  %shifted = lshr i64 %address, 32
  %high = trunc i64 %shifted to i32
  %difference = sub i32 %aperture, %high

  %wide_dispatch = call i64 @llvm.amdgcn.dispatch.id()
  %dispatch = trunc i64 %wide_dispatch to i32

  store volatile i32 0, ptr addrspace(3) @lds
  %lds_bytes = call i32 @llvm.amdgcn.groupstaticsize()

  %width.at = getelementptr i32, ptr addrspace(1) %out, i32 0
  store i32 %width, ptr addrspace(1) %width.at
  %second.at = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %second, ptr addrspace(1) %second.at
  %groups.at = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %groups, ptr addrspace(1) %groups.at
  %difference.at = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 %difference, ptr addrspace(1) %difference.at
  %dispatch.at = getelementptr i32, ptr addrspace(1) %out, i32 4
  store i32 %dispatch, ptr addrspace(1) %dispatch.at
  %lds_bytes.at = getelementptr i32, ptr addrspace(1) %out, i32 5
  store i32 %lds_bytes, ptr addrspace(1) %lds_bytes.at
  ret void
}
