; Each work-item reads what one of another wave wrote before its signal.
; CPUS: gfx1201
; LAUNCH: --check --global 96 --local 96 i32[96]
; EXPECT: 0=95,94,93

@shared = internal addrspace(3) global [96 x i32] poison

define amdgpu_kernel void @k(ptr addrspace(1) %read.out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(3) @shared, i32 %id
  store i32 %id, ptr addrspace(3) %own
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier.signal(i32 -1)
  %mirrored = sub i32 95, %id
  %other = getelementptr i32, ptr addrspace(3) @shared, i32 %mirrored
  call void @llvm.amdgcn.s.barrier.wait(i16 -1)
  fence syncscope("workgroup") acquire

  %read = load i32, ptr addrspace(3) %other
  %read.at = getelementptr i32, ptr addrspace(1) %read.out, i32 %id
  store i32 %read, ptr addrspace(1) %read.at
  ret void
}
